"""Looking at questions, and writing them."""
