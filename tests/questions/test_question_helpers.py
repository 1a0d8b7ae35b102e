"""The wording and the simulations that questions share, as an author imports them."""

import numpy as np
import pytest
from quizsmith.question_bank.regression import _claims, _models

import quizsmith
from quizsmith import (
    Draw,
    Measure,
    changes_by,
    compared,
    linear,
    named,
    opposites,
    polynomial_fits,
    residual_cloud,
)

AGE = Measure("age", "age", "years", 20, 80, effect=1)
PAY = Measure("pay", "pay", "dollars", 100, 900)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (compared(3, "hours", "more", "less"), "3 hours more"),
        (compared(-1, "hours", "more", "less"), "1 hour less"),
        (compared(-2.345, "kg", "above", "below", 1), "2.3 kg below"),
        (changes_by(-2.5, "dollars", 2), "falls by 2.50 dollars"),
        (changes_by(4.12, "%", 1), "rises by 4.1%"),
        (linear([3, -2, 1], "x", "x^2"), "3 - 2x + x^2"),
        (AGE.at(1), "the age is 1 year"),
        (named([AGE, PAY]), "the age and the pay"),
    ],
)
def test_wording_follows_the_numbers(text, expected):
    assert text == expected


def test_a_story_fills_its_own_fields_unless_one_is_given():
    story = Draw(1).story()
    problem = story.problem("{{ owner }}: {{ response.name }}, {{ subjects }}", subjects="cats")
    assert problem.prompt == f"{story.owner}: {story.response.name}, cats"


def test_opposites_put_the_true_statement_first():
    pair = opposites("Yes", "why so", "No", "why not")
    assert [(s.text, s.true, s.why) for s in pair] == [
        ("Yes", True, "why so"),
        ("No", False, "why not"),
    ]


@pytest.mark.parametrize("shape", ["even", "curve", "funnel", "outlier"])
def test_a_residual_cloud_has_a_flat_least_squares_line(shape):
    marked, others = residual_cloud(Draw(1), shape, 10)
    assert np.polyfit(*zip(marked, *others, strict=True), 1) == pytest.approx([0, 0], abs=1e-9)


def test_a_polynomial_fit_reports_its_training_error():
    points, (line,) = polynomial_fits(Draw(1), AGE, PAY, degrees=[1], n=9)
    _, (rss,), *_ = np.polyfit(*zip(*points, strict=True), 1, full=True)
    assert (len(points), line.turns) == (9, 0)
    assert float(line.training) == pytest.approx(rss / 9, abs=0.05)


def test_the_banks_general_helpers_are_public():
    assert quizsmith.statements is _claims.statements
    assert quizsmith.fitted_model is _models.fitted_model
    assert all(hasattr(quizsmith.api, name) for name in quizsmith.api.__all__)
