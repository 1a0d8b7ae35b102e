"""Doubts answers that stand under the wrong heading: swapped columns, or cells shifted along."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace

from quizsmith.marking.fit import ODDS, Clue, Keys, best_fit
from quizsmith.marking.scripts import Response


def with_displaced_doubted(
    responses: Sequence[Response], keys: Keys, vouched: Collection[str]
) -> list[Response]:
    """The `vouched` columns are known to stand where they should."""
    rows = [response for response in responses if response.version and not response.is_held]
    columns = {
        column: f"the column's answers fit {other} far better than {column}. Move them, or head "
        f'it "{column} answers" if they belong there'
        for column, other in _displaced_columns(rows, keys)
    }
    checked = []
    for response in responses:
        why = "the row's answers seem to have slipped by one column. Move them, or give marks"
        found = dict.fromkeys(_slipped_cells(response, keys, len(rows)), why) | columns
        doubts = {name: text for name, text in found.items() if name not in vouched}
        checked.append(replace(response, doubts=doubts | dict(response.doubts)))
    return checked


def _displaced_columns(rows: Sequence[Response], keys: Keys) -> Iterator[tuple[str, str]]:
    """Each column that mostly scores wrong, with the part whose key it fits."""
    names = list(dict.fromkeys(name for parts in keys.parts.values() for name in parts))
    own = {name: _tried(keys, ((row, name, name) for row in rows)) for name in names}
    failing = [name for name in names if _right(own[name]) <= len(own[name]) / 2]
    lettered = {name for parts in keys.parts.values() for name in parts if parts[name][1].choices}
    for column in failing:
        # A popular wrong letter is often another part's key, so that part must be failing too.
        others = [name for name in names if name in failing or name not in lettered]
        tried = {name: _tried(keys, ((row, column, name) for row in rows)) for name in others}
        best = max(tried, key=lambda name: best_fit(tried[name]))
        lead = best_fit(tried[best]) - max(0, best_fit(own[column]))
        if _right(tried[best]) > 2 * _right(own[column]) and lead >= math.log(ODDS * len(names)):
            yield column, best


def _slipped_cells(row: Response, keys: Keys, class_size: int) -> list[str]:
    """The cells that are not right, if several of them fit the part to their left or right."""
    if row.is_held or not row.version:
        return []
    right = {clue.name for clue in keys.clues(row, row.version.variant) if clue.is_right}
    names = list(row.answers)
    for sources, targets in ((names, names[1:]), (names[1:], names)):
        pairs = zip(sources, targets, strict=False)
        clues = _tried(keys, ((row, cell, name) for cell, name in pairs if cell not in right))
        if _right(clues) > 1 and best_fit(clues) >= math.log(ODDS * 2 * class_size):
            return [name for name in names if name not in right]
    return []


def _tried(keys: Keys, cells: Iterable[tuple[Response, str, str]]) -> list[Clue]:
    """Each row's cell against a part's key. Only the right answer counts, and no named mistake."""
    found = (keys.clue(r, cell, r.version.variant, name) for r, cell, name in cells if r.version)
    return [replace(clue, matches=clue.is_right) for clue in found if clue]


def _right(clues: Iterable[Clue]) -> int:
    return sum(clue.is_right for clue in clues)
