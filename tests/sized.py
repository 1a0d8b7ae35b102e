"""Draws of a question under options."""

from printed import DRAWS, draws

WORDS = {4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine", 10: "ten"}


def draws_with(id, **options):
    """An option that is None is left unset."""
    asked = {name: value for name, value in options.items() if value is not None}
    count = DRAWS // 2 if asked else DRAWS
    return draws(id, count, asked)
