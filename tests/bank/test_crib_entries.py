"""A student can work from an entry of a crib sheet alone."""

import re
import runpy
from pathlib import Path

import pytest

from quizsmith import Crib, Example, Formula
from quizsmith.questions.crib import WORD
from quizsmith.record.crib import CribEntry, SheetFormula
from quizsmith.working.writeup.latex import symbol

WITH_FORMULAS = [
    crib
    for file in sorted((Path(__file__).parents[2] / "question_bank").glob("*/crib.py"))
    for crib in runpy.run_path(str(file)).values()
    if isinstance(crib, Crib) and crib.formulas
]


def unexplained(crib):
    """Symbols that have no meaning listed, are no word, and are not a titled formula's result."""
    printed = crib.record("Topic").formulas
    known = {said for formula in printed for said, _ in formula.where}
    known |= {formula.latex.partition(" = ")[0].strip() for formula in printed if formula.title}
    used = {
        symbol(name, formula.symbols).strip()
        for formula in crib.formulas
        for name in re.findall(r"\b[A-Za-z]\w*\b(?!\()", formula.equation)
    }
    return {each for each in used - known if not WORD.match(each)}


@pytest.mark.parametrize("crib", WITH_FORMULAS, ids=lambda crib: crib.title)
def test_an_entry_with_a_formula_explains_every_symbol_and_has_an_example_and_a_trap(crib):
    entry = crib.record("Topic")
    assert unexplained(crib) == set()
    assert entry.trap
    assert entry.steps
    assert re.search("[A-Za-z]{4}", re.sub(r"\$.*?\$", "", entry.given)), "bare arithmetic"


def test_a_symbol_with_no_meaning_is_noticed():
    speed = Formula("Speed", "v = distance / t", where={"v": "speed"})
    assert unexplained(Crib("Speed", questions=[], formulas=[speed])) == {"t"}


def test_symbols_that_share_a_meaning_are_listed_together_and_once():
    formula = SheetFormula(title="", latex="", where=(("a", "sides"), ("b", "sides")))
    entry = CribEntry(topic="", title="", formulas=(formula, formula))
    assert entry.symbols == "$a$, $b$:\u00a0sides"


def test_an_example_goes_from_its_numbers_straight_to_its_result():
    mean = Formula("Mean", "m = (a + b) / 2")
    example = Example("Ages 4 and 10.", lambda work: work.step(mean, a=4, b=10))
    (step,) = Crib("Mean", questions=[], formulas=[mean], example=example).record("Topic").steps
    assert step.line == ("m", r"= \frac{4 + 10}{2}", "= 7")
