"""Turns working into the lines of a key, each true as printed."""
