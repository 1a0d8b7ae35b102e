"""The most that one exam may have."""

MOST_VERSIONS = 2000
MOST_QUESTIONS = 200
MOST_MINUTES = 1440
FONT_SIZES = (8, 24)
