"""What any part may need: errors, files read and written whole, and worker processes."""
