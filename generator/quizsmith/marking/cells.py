"""Recognises what a spreadsheet makes of a typed answer or mark."""

import re

# In English; and as German, French, Spanish, Italian and Dutch spreadsheets shorten them.
MONTH = (
    r"(?:jan(?:uary?|v)?|feb(?:ruary?)?|mar(?:ch|s)?|april|apr|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|o[ck]t(?:ober)?|nov(?:ember)?|d[eé][cz](?:ember)?|jän|märz?|mrz|mai"
    r"|ju[nl]i|f[eé]vr?|avr(?:il)?|juin|juil|août|ene|abr|ago|dic|gen|mag|giu|lug|set|ott|mrt|mei)\.?"
)
_TIME = r"\d{1,4}:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\.?)?(?:z|[-+]\d\d:?\d\d)?"
_DATES = (
    r"\d{1,4}(?P<mark>[-/.]) ?\d{1,2}(?P=mark) ?\d{1,4}\.?",
    r"\d{1,2}\.\d{1,2}\.",
    rf"\d{{1,4}}(?:st|nd|rd|th)?[-/. ]*(?:de |of )?{MONTH}(?:[-/, ]*(?:de )?\d{{1,4}})?",
    rf"{MONTH}[-/ ]*\d{{1,4}}(?:st|nd|rd|th)?(?:[-/, ]+\d{{2,4}})?",
    r"(?:\d+ ?[年月日년월일] ?){2,3}",
)
_RETYPE = "Format the column as text, and type it again"
_SPOILT = {
    rf"(?:[^\W\d]{{2,10}},? )?(?:{'|'.join(_DATES)})(?:,?[ t]{_TIME})?": "a date",
    rf"(?:-?\d+ days?, )?{_TIME}": "a time",
    r"#+|#[^\W\d].*|err:\d+": "an error",
}
_SUSPECT = {
    r"0\d/\d\d?|\d\d?/0\d|\d\d?-\d\d?|\d\d?[-/]20\d\d|20\d\d[-/]\d\d?": "a date",
    r"true|false|wahr|falsch|vrai|faux|verdadero|falso": "a truth value",
    r"\([\d.,]+%?\)": "a negative number in brackets",
    r"=.*": "a formula that has no result",
}


def spoilt(cell: str) -> str:
    """Why the cell cannot be what was written; empty if it can."""
    found = _first(_SPOILT, cell)
    return found and f"the spreadsheet has made it {found}. {_RETYPE}"


def suspect(cell: str, expected: object = 0) -> str:
    """Why the cell may not be what was written, which matters unless it is right as it stands."""
    found = _first(_SUSPECT, cell)
    # Without its format, a date of these years shows as a count of days from 1900.
    is_small = isinstance(expected, int | float) and abs(expected) < 10_000
    if is_small and re.fullmatch(r"4[5-9]\d{3}", cell):
        found = "a date"
    return found and f"the spreadsheet may have made it {found}. {_RETYPE}"


def _first(kinds: dict[str, str], cell: str) -> str:
    return next((kind for form, kind in kinds.items() if re.fullmatch(form, cell, re.I)), "")
