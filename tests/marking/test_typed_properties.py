"""Typed answers, against Python's own formatting and fractions."""

import math
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizsmith.marking.typed import read_letters, read_number
from quizsmith.record.question import Part

NUMBER = Part(kind="number", prompt="", points=1, answer=1, accept=(1, 1), decimals=2, unit="hours")
TOKENS = [*"0179.,'-+*/^()%e x=$√²−٣\0", "sqrt(", "ln(", "exp(", "**", "999", "e99", "hours"]


def lettered(kind, answer):
    choices, items = ("one", "two", "three", "four"), ("x", "y", "z")
    return Part(kind=kind, prompt="", points=1, answer=answer, choices=choices, items=items)


def values(typed):
    return [reading.value for reading in read_number(typed, NUMBER)]


@given(
    st.decimals(-(10**9), 10**9, places=2),
    st.sampled_from([(g, m) for g in ("", " ", "\u00a0", "'", ",", ".") for m in ".," if g != m]),
    st.sampled_from("-−–"),
    st.sampled_from(["{}", " {} ", "t = {}", "≈{}", "{} hours", "{} Hour", "${}"]),
)
def test_a_number_reads_back_in_any_convention(value, marks, minus, frame):
    typed = f"{value:,}".translate(str.maketrans({",": marks[0], ".": marks[1], "-": minus}))
    (reading,) = read_number(frame.format(typed), NUMBER)
    assert (reading.value, reading.places) == (float(value), 2)


@given(st.decimals(-1000, 1000, places=4), st.sampled_from(["e", "E", "%", "f"]))
def test_exponents_and_percentages_read_back(value, style):
    assert values(format(value, style)) == [float(value)]


@given(*[st.integers(1, 999)] * 4, st.sampled_from(["*", "×", " x ", "·", ""]))
def test_arithmetic_agrees_with_fractions(a, b, c, d, times):
    assert values(f"-{a}^2 + {b}{times}({c} − {a})/{d}") == [
        float(-(a**2) + Fraction(b * (c - a), d))
    ]
    assert values(f"{a}√{b}") == [pytest.approx(a * math.sqrt(b))]


@given(st.permutations(range(4)), st.sampled_from(["", " ", ", ", "; ", " and "]), st.booleans())
def test_letters_read_back(picks, gap, is_upper):
    letters = [("ABCD" if is_upper else "abcd")[pick] for pick in picks]
    three, pairs = gap.join(letters[:3]), [f"{n}-{x}" for n, x in enumerate(letters[:3], start=1)]
    assert read_letters(f"({letters[0]})", lettered("choice", 0)) == picks[0]
    assert read_letters(gap.join(letters), lettered("order", ())) == tuple(picks)
    assert read_letters(three, lettered("multi", ())) == tuple(sorted(picks[:3]))
    assert read_letters(" ".join(pairs[::-1]), lettered("match", ())) == tuple(picks[:3])


@given(st.lists(st.sampled_from(TOKENS), max_size=12).map("".join) | st.text(max_size=130))
def test_junk_is_unreadable_or_a_finite_number(typed):
    assert all(map(math.isfinite, values(typed)))
