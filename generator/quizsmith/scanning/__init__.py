"""Reads scanned pages: which page each is, and what is written in its boxes."""
