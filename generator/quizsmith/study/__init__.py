"""What is made for students: which questions it covers, practice sets and crib sheets."""
