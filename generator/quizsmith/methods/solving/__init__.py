"""What the entries of `solve` share: their form, and the reading of common options."""
