"""What students practise on, their history, and what it says they should do next."""
