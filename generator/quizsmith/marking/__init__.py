"""Reads what a student typed and judges it, from the record alone."""
