"""Formulas in TOML questions, against Python's own arithmetic."""

import json
import math
import statistics

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizsmith.working.expression import FUNCTIONS, ExpressionError, evaluate, parse
from quizsmith.working.numbers import Degenerate

QUESTION = """
id = "own.formula"
prompt = "Take {{ a }}, {{ lambda }} and {{ x }}."
draw = { a = 3, lambda = 0.5, x = { values = [2, 7, 4] } }
steps.y = FORMULA
ask.y = "Find y."
"""
X = [2, 7, 4]
ATOMS = {
    "a": 3,
    "lambda": 0.5,
    "2": 2,
    "1.25": 1.25,
    "a^2": 9,
    "a²": 9,
    "2^-1": 0.5,
    "a^2^0": 3,
    "pi": math.pi,
    "sqrt(a)": math.sqrt(3),
    "log(a)": math.log(3),
    "sum(x^2)": 69,
    "mean(x)": statistics.mean(X),
    "sd(x)": statistics.stdev(X),
    "median(x)": 4,
    "choose(5, a)": 10,
    "pnorm(lambda)": statistics.NormalDist().cdf(0.5),
}
TOKENS = [*"ax019.,+-*/^()[]=<'\"#_\\ \0é²", "lambda", "1e308", "1j", "if", "sum(", "sqrt(", "{{"]


@st.composite
def sums(draw, depth=1):
    """A text with no needless brackets, and its value, worked left to right."""
    text, total = "", 0
    for _ in range(draw(st.integers(1, 3))):
        sign = draw(st.sampled_from("+-−"))
        written, term = draw(st.sampled_from(list(ATOMS.items())))
        for mark in draw(st.lists(st.sampled_from("*×/÷"), max_size=2)):
            factor, value = draw(st.sampled_from(list(ATOMS.items())))
            if depth and mark == "*":
                inner, value = draw(sums(depth - 1))
                factor = f"({inner})"
            written += f" {mark} {factor}"
            term = term * value if mark in "*×" else term / value
        text, total = f"{text} {sign}{written}", total + (term if sign == "+" else -term)
    return text, total


def calls(operands):
    arguments = st.lists(operands, min_size=1, max_size=2).map(", ".join)
    return st.builds("{}({})".format, st.sampled_from(FUNCTIONS), arguments) | st.builds(
        "({} {} {})".format, operands, st.sampled_from("+-*/^"), operands
    )


EXTREMES = ["0", "1", "(-1)", "0.5", "(-2.5)", "1000", "1e308", "1e-308"]
junk = st.lists(st.sampled_from(TOKENS), max_size=8).map("".join) | st.text(max_size=10)


@pytest.fixture(scope="module")
def show(run, tmp_path_factory):
    def shown(formula):
        bank = tmp_path_factory.mktemp("bank")
        text = QUESTION.replace("FORMULA", json.dumps(formula, ensure_ascii=False))
        (bank / "own.toml").write_text(text, encoding="utf-8")
        return run("show", "own.formula", "--bank", bank, "--seed", 1, "--json")

    return shown


@given(sums())
def test_a_questions_formula_has_the_value_that_python_gives(show, case):
    text, value = case
    done = show(text)
    assert done.exit_code == 0, done.output
    assert json.loads(done.stdout)["steps"][-1]["value"] == pytest.approx(value, abs=1e-9)


@given(junk | st.recursive(st.sampled_from([*EXTREMES, "a", "x"]), calls, max_leaves=4))
def test_any_formula_is_worked_or_refused_with_its_place(show, text):
    done = show(text)
    assert done.exit_code in (0, 2)
    assert done.exit_code == 0 or "own." in done.stderr


@given(junk)
def test_junk_is_a_tree_or_the_parsers_own_error(text):
    try:
        tree = parse(text)
    except ExpressionError:
        return
    assert isinstance(tree, str | int | tuple)


@given(st.recursive(st.sampled_from(EXTREMES), calls, max_leaves=5))
def test_extreme_arithmetic_is_finite_or_called_degenerate(text):
    try:
        value = evaluate(parse(text), {})
    except (ExpressionError, Degenerate):
        return
    assert math.isfinite(value)
