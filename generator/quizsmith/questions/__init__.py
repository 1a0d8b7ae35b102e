"""What a question is, how it is drawn, where banks come from, and the contract."""
