"""Numbers as spreadsheets write them: `1,234.5`, `1.234,5`, `$12`, `(3)`, `45%`."""

import re
from collections.abc import Iterable
from functools import lru_cache

MISSING = frozenset(("", "na", "n/a", "#n/a", "<na>", "nan", "null", ".", "-", "--", "–", "—", "?"))
YES = frozenset(("yes", "y", "true", "t", "1", "1.0", "wahr", "ja"))
NO = frozenset(("no", "n", "false", "f", "0", "0.0", "falsch", "nein"))

_MONEY = r"(?:[$€£¥₹]|USD|EUR|GBP|CHF)"
_DRESSED = re.compile(
    rf"'?(?P<open>\()?(?P<sign>[-+−–]?) ?{_MONEY}? ?(?P<inner>[-−]?)"
    rf"(?P<digits>[.,]?\d[\d.,'’ ]*?)(?P<power>[eE][-+]?\d{{1,2}})?"
    rf"(?P<tail>-)? ?(?:(?P<percent>%)|{_MONEY})?(?(open)\))"
)
_FORMS = {
    mark: re.compile(
        rf"(\d*|[1-9]\d{{0,2}}([{other}'’ ]\d{{2,3}})*[{other}'’ ]\d{{3}})([{mark}]\d*)?"
    )
    for mark, other in (".,", ",.")
}
_SPOILT = re.compile(
    r"[-+−]?(inf(inity)?|∞)|#(\S+[!?]|#+)|err:\d+|((about|approx|ca)\b)?[\W\d]*\d[a-z]?[\W\d]*",
    re.IGNORECASE,
)
_PLAIN = re.compile(r"-?\d{1,40}(\.\d{1,40})?([eE][-+]?\d\d?)?")


@lru_cache(maxsize=65536)
def plain_numeral(cell: str, mark: str) -> str | None:
    """`cell` as Python would write it, if it is a number whose decimal mark is `mark`."""
    if mark == "." and _PLAIN.fullmatch(cell):
        return cell
    found = _DRESSED.fullmatch(cell) if len(cell) <= 60 else None
    if not found or not _FORMS[mark].fullmatch(found["digits"]):
        return None
    digits = re.sub(rf"[^\d{mark}]", "", found["digits"]).replace(",", ".")
    is_negative = found["open"] or found["inner"] or found["tail"] or found["sign"].strip("+")
    power = int((found["power"] or "e0")[1:]) - 2 * bool(found["percent"])
    return f"{'-' if is_negative else ''}{digits}e{power}"


def are_plain(cells: Iterable[str]) -> bool:
    """A quick test for the usual column, which Python can read as it stands."""
    return all(map(_PLAIN.fullmatch, cells))


def is_numeral(cell: str) -> bool:
    return any(plain_numeral(cell, mark) for mark in ".,")


def is_spoilt(cell: str) -> bool:
    """Whether it stands where a number was meant: `inf`, `#DIV/0!`, `<5`, `12o`."""
    return len(cell) <= 60 and bool(_SPOILT.fullmatch(cell))


def marks_shown(cells: Iterable[str]) -> set[str]:
    """The decimal marks of those cells that can be read in only one way."""
    marks: set[str] = set()
    for cell in set(cells):
        if "." in cell or "," in cell:
            fits = [mark for mark in ".," if plain_numeral(cell, mark)]
            marks.update(fits if len(fits) == 1 else ())
    return marks
