"""Reads a question as a student does: from what is printed, and nothing else."""

import re

import pytest

from quizsmith.questions.bank import built_in

DRAWS = 40
NUMBER = re.compile(r"(?<![\w.^{])[−-]?\d+(?:\.\d+)?")


def draws(id, count=DRAWS, options=None):
    question = built_in().question(id)
    return [
        question.sample("test", number, options=options or {}).record() for number in range(count)
    ]


def numbers(text):
    """Every number in the text, apart from subscripts and powers."""
    return [float(found.replace("−", "-")) for found in NUMBER.findall(text)]


def tables(text):
    """Each table as rows of cells, the header first. Cells that are numbers become floats."""
    found = []
    for block in re.findall(r"(?m)(?:^\|.*\|$\n?)+", text):
        rows = [re.split(r"(?<!\\)\|", line)[1:-1] for line in block.splitlines()]
        found.append([[_cell(cell.strip()) for cell in row] for row in [rows[0], *rows[2:]]])
    return found


def _cell(text):
    return numbers(text)[0] if NUMBER.fullmatch(text) else text


def picked(part):
    """The text of the right choice, or of each right choice."""
    if isinstance(part.answer, tuple):
        return [part.choices[index] for index in part.answer]
    return part.choices[part.answer]


def assert_answer(part, expected):
    """The key is `expected`, rounded as the part asks, and accepts it unrounded."""
    assert part.kind == "number"
    half_unit = 0 if part.decimals is None else 0.5 * 10**-part.decimals
    assert part.answer == pytest.approx(expected, abs=half_unit + 1e-9)
    assert part.accept[0] - 1e-9 <= expected <= part.accept[1] + 1e-9
