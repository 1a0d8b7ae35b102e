"""A key shows the working that its parts rest on."""

import pytest

from quizsmith.output.text.needed import needed_steps
from quizsmith.questions.bank import built_in


@pytest.mark.parametrize(
    ("id", "parts", "shown", "left_out"),
    [
        ("assessment.mse", ["c"], "Mean absolute error", "Root mean squared error"),
        ("distance.compare", ["d"], "Manhattan, P to R", "Euclidean, P to R"),
        ("trees.impurity", ["c"], "Error rate", "Entropy"),
        ("scaling.z-score", ["a"], "Mean", "z-score"),
    ],
)
def test_working_for_parts_that_are_not_asked_is_left_out(id, parts, shown, left_out):
    question = built_in().question(id).sample("1").record(parts)
    labels = [getattr(step, "label", "") for step in needed_steps(question, question.parts[0])]
    assert shown in labels
    assert left_out not in labels


@pytest.mark.parametrize(
    ("id", "parts"),
    [
        ("scaling.z-score", ["b"]),
        ("selection.forward", ["b"]),
        ("numerical.bisection", []),
        ("kmeans.converge", []),
    ],
)
def test_working_that_an_answer_rests_on_is_all_kept(id, parts):
    question = built_in().question(id).sample("1").record(parts)
    kept = [step for part in question.parts for step in needed_steps(question, part)]
    asked = max(n for n, s in enumerate(question.steps) if getattr(s, "answer", ""))
    assert kept[:asked] == list(question.steps[:asked])


@pytest.mark.parametrize(
    ("id", "parts", "name"),
    [
        ("preparation.binning", ["b"], "width"),
        ("inference.many-tests", ["b"], "cutoff"),
        ("hierarchical.merge-order", ["a"], "d:1:0"),
    ],
)
def test_a_line_that_feeds_only_a_finding_or_a_table_is_kept(id, parts, name):
    question = built_in().question(id).sample("1").record(parts)
    assert name in [getattr(s, "name", "") for s in needed_steps(question, question.parts[0])]
