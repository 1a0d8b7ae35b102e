"""The most that students' material and exports may be asked for."""

MOST_QUESTIONS = 500
MOST_PAGES = 20
MOST_PAGE_VARIANTS = 200
MOST_EXPORT_VARIANTS = 250
