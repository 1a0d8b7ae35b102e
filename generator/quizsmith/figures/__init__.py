"""Builds figures as plain data, with labels placed where they collide with nothing."""
