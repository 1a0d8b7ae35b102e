"""One module a statistical method. Each writes its working and prints nothing."""
