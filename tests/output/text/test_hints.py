"""Hints climb towards an answer and stop short of it, and `check` holds questions to that."""

import pytest

from quizsmith import Problem, question
from quizsmith.output.terminal.questions import inline, working
from quizsmith.output.text.giveaways import gives_away
from quizsmith.output.text.hints import ladder
from quizsmith.questions.bank import built_in
from quizsmith.questions.contract import check
from quizsmith.record.question import TextStep


def drawn(id):
    return built_in().question(id).sample("0").record()


def shown(id, index):
    one = drawn(id)
    hints = ladder(one, one.parts[index])
    return [
        (inline(hint.text) if hint.kind == "note" else next(working([hint]))).plain.strip()
        for hint in hints
    ]


def test_the_formula_comes_first_and_then_the_numbers_and_one_result():
    assert shown("scaling.z-score", 0) == [
        "Sample standard deviation: s = √(SS / (n − 1))",
        "Mean: x̄ = (∑ xᵢ) / n",
        "Mean: x̄ = (37 + 35 + 48 + 39 + 36) / 5",
        "Mean: x̄ = (37 + 35 + 48 + 39 + 36) / 5 = 195 / 5 = 39",
        "Sample standard deviation: s = √(110 / (5 − 1))",
    ]


@pytest.mark.parametrize(
    ("id", "index", "wanted", "unwanted"),
    [
        ("r.loops", 0, "keep a table of", "35"),
        ("r.loops", 1, "before a pass", "Pass 4"),
        ("knn.classify", 0, "distances are the smallest", "Snack"),
        ("knn.classify", 2, "Compare “Vote share” with 0.5", "Dropped"),
        ("regression.extrapolation", 1, "Set out a table", "learner 2"),
        ("selection.criteria", 1, "BIC is the lowest", "M₂"),
        ("kmeans.converge", 1, "Update centre", "55"),
        ("hierarchical.merge-order", 0, "Merge the closest", "24.5"),
        ("hierarchical.merge-order", 1, "Merge the closest", "29.5"),
        ("kmeans.step", 2, "Centre of a cluster", "Horror"),
        ("trees.partition", 1, "in the box", "First split"),
        ("knn.classify", 3, "Squared distance", "Snack 6"),
        ("svm.hyperplane", 2, "f(x)", "P; Q"),
        ("regression.interaction", 2, "18 + 1 × 37", "b₁ + b₃ x₂"),
        ("assessment.bias-variance", 2, "Var(ε) = 9²", "Mean of"),
        ("assessment.mse", 0, "Set out a table", "118.6"),
        ("selection.count-models", 1, "13 choose 4", "715"),
        ("inference.t-test", 2, "critical value backwards", "variance of the slope"),
        ("inference.f-overall", 2, "Compare", "Ignore the signs"),
    ],
)
def test_hints_are_about_their_part_and_keep_answers_back(id, index, wanted, unwanted):
    text = " ".join(shown(id, index))
    assert wanted in text
    assert unwanted not in text


@pytest.mark.parametrize(
    ("index", "text", "gives"),
    [
        (1, "It comes to 0.4.", True),
        (0, "The share is 0.40.", True),
        (0, "Most are Dropped.", True),
        (2, "The share is 0.40.", False),
        (2, "Count Launched and Dropped.", False),
    ],
)
def test_a_hint_may_not_show_this_answer_or_a_later_one(index, text, gives):
    one = drawn("knn.classify")
    hint = TextStep(kind="note", text=text)
    assert gives_away(one, one.parts[index], hint) == gives


def counting(draw, how, has_table):
    count = draw.integer(100, 9000)

    def solver(work):
        if has_table:
            work.table(["Shelf", "Side", f"Share of the {count}"], [["Top", "Left", "all"]])
        work.find("count", count, label="Count", how=how)

    problem = Problem(f"Books are numbered from 0 to {count - 1}.")
    problem.ask("How many are there?", problem.solve(solver)["count"])
    return problem


@pytest.mark.parametrize(
    ("how", "has_table", "faults"),
    [
        ("", False, ["part a has no hint"]),
        ("", True, ["every hint for part a shows an answer"]),
        ("Count both ends. In all", False, []),
    ],
)
def test_check_reports_a_part_left_without_a_safe_hint(how, has_table, faults):
    broken = question("test.broken", title="", minutes=1)(lambda d: counting(d, how, has_table))
    assert [f.split(".")[0] for f in check(broken, 5).faults if "hint" in f] == faults
