"""Shortens the notes on a table, in which many lines may have the same trouble."""

import re
from collections.abc import Iterable

_OF_A_LINE = re.compile(r"(Line|Left out line) (\d+): (.*)", re.S)


def gathered(notes: Iterable[str]) -> list[str]:
    """Each note once, with all the lines that it is about."""
    lines: dict[tuple[str, str], list[int]] = {}
    for note in notes:
        if found := _OF_A_LINE.fullmatch(note):
            lines.setdefault((found[1], re.sub(r"\?\.$", "?", found[3])), []).append(int(found[2]))
        else:
            lines["", note] = []
    return [
        f"{lead}{'s' * (len(numbers) > 1)} {_runs(numbers)}: {said}" if numbers else said
        for (lead, said), numbers in lines.items()
    ]


def _runs(numbers: list[int]) -> str:
    firsts = sorted(n for n in set(numbers) if n - 1 not in numbers)
    lasts = sorted(n for n in set(numbers) if n + 1 not in numbers)
    runs = zip(firsts, lasts, strict=True)
    return ", ".join(f"{first} to {last}" if first < last else str(first) for first, last in runs)
