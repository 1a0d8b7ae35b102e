"""Writes a build to disk: in parallel, and whole or not at all."""
