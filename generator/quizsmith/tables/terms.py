"""Reads a model's terms, such as `wt,hp^2,wt:am`, into the columns of a design matrix.

A text column becomes dummies, with its alphabetically first level as the baseline. As in R, it
keeps every level in `a:text` if `a` is not itself a term, so that each level has its own slope.
"""

import math
import re
from dataclasses import dataclass
from itertools import product

import numpy as np

from quizsmith.runtime.errors import InputError
from quizsmith.tables.table import Listed, Table, as_read
from quizsmith.working.arrays import Array
from quizsmith.working.text import plain

MOST_COLUMNS = 200

_FEW_LEVELS = 10
_POWER = re.compile(r"(.+?)\s*\^\s*([0-9]{1,9})")
_FORMS = "Write terms as a, a^2 or a:b, with commas between."

Factor = tuple[str, int]
"""A column's name, and the power to which it is raised."""


@dataclass(frozen=True)
class Design:
    """The predictors, without the intercept. Every name here is escaped for Markdown."""

    terms: dict[str, dict[str, Array]]
    """Each term's columns, in the order given: one for a number, several for a text column."""
    baselines: dict[str, str]
    """For each text column, the level that has no dummy."""

    @property
    def columns(self) -> dict[str, Array]:
        return {name: values for term in self.terms.values() for name, values in term.items()}

    def account(self) -> str:
        """How the text columns were coded."""
        return " ".join(
            f'"{name}" is coded as dummies, with "{level}" as the baseline.'
            for name, level in self.baselines.items()
        )


def read_design(table: Table, typed: Listed | None, *, response: str) -> Design:
    """The design for a list of terms; without one, for every variable but `response`."""
    terms = _terms(table, typed, table.name(response))
    names = dict.fromkeys(name for term in terms for name, _ in term)
    table.require_room(len(names))
    numbers = {n: np.array(table.numbers(n), dtype=float) for n in names if table.is_numeric(n)}
    levels = {name: _levels(table, name) for name in names if name not in numbers}
    present = {frozenset(), *map(frozenset, terms)}
    design = Design({}, {})
    for term in terms:
        parts = []
        for name, power in term:
            if name in numbers:
                with np.errstate(over="ignore"):
                    parts.append({_label([(name, power)]): numbers[name] ** float(power)})
                continue
            if power > 1:
                raise InputError(f'"{name}" holds text, so it has no powers.', file=table.source)
            kept = levels[name]
            if frozenset(term) - {(name, power)} in present:
                design.baselines[plain(name)], kept = plain(kept[0]), kept[1:]
            cells = np.array(table.levels(name), dtype=object)
            parts.append({plain(f"{name}={level}"): 1.0 * (cells == level) for level in kept})
        width = len(design.columns) + math.prod(map(len, parts))
        if width > MOST_COLUMNS:
            raise InputError(f"the terms make over {MOST_COLUMNS} columns.", "Use fewer.")
        table.require_room(width)
        columns = _products(parts)
        _check(table, columns, design)
        design.terms[_label(term)] = columns
    return design


def _terms(table: Table, typed: Listed | None, response: str) -> list[list[Factor]]:
    if typed is None:
        return [[(name, 1)] for name in table.columns(None, numeric=False, besides=[response])]
    terms: list[list[Factor]] = []
    for text in _split(table, typed, ",") if isinstance(typed, str) else typed:
        term = [_factor(table, piece) for piece in _split(table, text, ":")]
        names = [name for name, _ in term]
        if response in names:
            raise InputError(f'"{response}" is the response, so it cannot also be a predictor.')
        if len(set(names)) < len(names):
            raise InputError(f'the term "{text}" repeats a column.', "Write a square as a^2.")
        if set(term) in map(set, terms):
            raise InputError(f'the term "{text}" is given twice.', "Leave one out.")
        terms.append(term)
    return terms


def _split(table: Table, text: str, mark: str) -> list[str]:
    pieces = [text] if _is_column(table, text) else [piece.strip() for piece in text.split(mark)]
    if not all(pieces):
        raise InputError(f'a column is missing from "{text}".', _FORMS)
    return pieces


def _factor(table: Table, text: str) -> Factor:
    if not _is_column(table, text):
        if (match := _POWER.fullmatch(text)) and int(match[2]):
            return table.name(match[1]), int(match[2])
        if "^" in text:
            raise InputError(f'the power in "{text}" must be a whole number from 1, as in a^2.')
        if re.search(r"[*+~]", text):
            raise InputError(f'"{text}" is not a column or a term.', _FORMS)
    return table.name(text), 1


def _is_column(table: Table, text: str) -> bool:
    return as_read(text).casefold() in map(str.casefold, table.names)


def _levels(table: Table, name: str) -> list[str]:
    levels = sorted(set(table.levels(name)), key=str.casefold)
    count = len(levels)
    if count == 1:
        raise InputError(
            f'"{name}" is "{levels[0]}" in every row.', "Leave it out.", file=table.source
        )
    if count == len(table) or count > max(_FEW_LEVELS, min(len(table) / 2, MOST_COLUMNS)):
        raise InputError(
            f'"{name}" has {count:,} levels in {len(table):,} rows, so it is more like an id than '
            "a category.",
            "Leave it out, or merge its levels.",
            file=table.source,
        )
    return levels


def _products(parts: list[dict[str, Array]]) -> dict[str, Array]:
    """Each way to multiply one column from every part, the first part changing fastest."""
    columns = {}
    for backwards in product(*(part.items() for part in reversed(parts))):
        names, factors = zip(*reversed(backwards), strict=True)
        with np.errstate(over="ignore", invalid="ignore"):
            columns[":".join(names)] = np.prod(factors, axis=0)
    return columns


def _check(table: Table, columns: dict[str, Array], design: Design) -> None:
    for name, values in columns.items():
        if not np.isfinite(values).all():
            raise InputError(f'"{name}" is too large to compute.', "Rescale it.", file=table.source)
        if name in design.columns:
            raise InputError(f'two terms make a column "{name}".', "Rename one.", file=table.source)


def _label(term: list[Factor]) -> str:
    return plain(":".join(name if power == 1 else f"{name}^{power}" for name, power in term))
