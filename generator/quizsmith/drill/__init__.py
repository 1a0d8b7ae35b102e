"""A student's history, what it says they should practise, and the terminal drill."""
