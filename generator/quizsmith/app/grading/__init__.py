"""From responses to grades."""
