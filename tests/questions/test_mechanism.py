"""The expected values here were worked by hand, for the sample 4, 7, 9, 12, 8."""

import json
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizsmith import Formula, Mistake, Problem, question
from quizsmith.methods import scaling
from quizsmith.output.text import phrases
from quizsmith.questions.marks import divide
from quizsmith.record.storage import to_json
from quizsmith.runtime.errors import InputError
from quizsmith.working.recompute import recompute

DOUBLE = Formula(
    "Double",
    "d = 2 * x",
    mistakes=[Mistake("squared", "x^2"), Mistake("added 2", "x + 2"), Mistake("halved", "x / 2")],
)
INVERSE = Formula("Inverse", "v = 1 / d")


def posed(pose, seed="1"):
    return question("test.sample", title="Sample", minutes=1)(pose).draw(seed)


def z_score(draw):
    problem = Problem("The values are 4, 7, 9, 12 and 8.")
    work = problem.solve(scaling.z_score, [4, 7, 9, 12, 8], 12)
    problem.ask("Find s.", work["s"], decimals=2)
    problem.ask("Find z.", work["z"], decimals=2)
    return problem


def test_answers_and_intervals_come_from_the_working():
    sd, z = posed(z_score).record().parts
    assert (sd.answer, z.answer) == (2.92, 1.37)
    assert phrases.bounds(sd) == ("2.910", "2.925")
    assert z.accept[0] == pytest.approx(4 / 2.92 - 0.005, abs=2e-4)


def test_a_mistake_gives_a_wrong_value_and_its_follow_through():
    sd, z = posed(z_score).record().parts
    line = "2.61: divided by n, not n − 1. Then 1.53 in (b) follows through."
    assert line in phrases.wrong_answers(sd)
    assert [(m.answer, m.follows) for m in z.mistakes] == [
        (1.53, True),
        (0.47, True),
        (-1.37, False),
    ]


def test_the_stored_steps_follow_a_students_own_value_through():
    drawn = posed(z_score).record()
    assert drawn.parts[1].follows == ("a",)
    assert recompute(drawn.steps, {"s": (2.5, 2.5)})["z"] == pytest.approx((1.6, 1.6))
    assert "z" not in recompute(drawn.steps, {"s": (0, 0)})


def test_an_answer_carried_forward_as_rounded_is_accepted():
    def pose(draw):
        def solver(work):
            root = work.step(Formula("Root", "r = sqrt(x)"), x=10)
            work.step(Formula("Scaled", "y = 30 * r"), r=work.step(DOUBLE, x=root))

        problem = Problem("")
        work = problem.solve(solver)
        problem.ask("Find r.", work["r"], decimals=2)
        problem.ask("Find y.", work["y"], decimals=2)
        return problem

    low, high = posed(pose).record().parts[1].accept
    assert (low, high) == pytest.approx((60 * 3.16 - 0.005, 30 * 6.325 + 0.005))


def test_a_dependence_that_no_step_shows_is_not_followed_through():
    def pose(draw):
        def solver(work):
            first = work.step(DOUBLE, x=5)
            work.step(DOUBLE, of="again", x=first + 1)

        problem = Problem("")
        work = problem.solve(solver)
        problem.ask("First.", work["d"])
        problem.ask("Second.", work["d:again"])
        return problem

    second = posed(pose).record().parts[1]
    assert (second.follows, second.cannot_follow) == ((), ("a",))
    # Squaring at both steps gives (5² + 1)², which is a fresh mistake and no follow-through.
    assert (676, False) in [(m.answer, m.follows) for m in second.mistakes]


@pytest.mark.parametrize(
    ("x", "mistakes"),
    [
        (-1, {"squared; or added 2": 1, "halved": -0.5}),
        (3, {"squared": 9, "added 2": 5, "halved": 1.5}),
    ],
)
def test_mistakes_that_share_a_value_are_named_together(x, mistakes):
    def pose(draw):
        problem = Problem("")
        problem.ask("Double it.", problem.solve(lambda work: work.step(DOUBLE, x=x))["d"])
        return problem

    (part,) = posed(pose).record().parts
    assert part.accept == (2 * x, 2 * x)
    assert {m.name: m.answer for m in part.mistakes} == mistakes


def test_a_draw_whose_mistakes_give_the_right_answer_is_rejected():
    def pose(draw):
        problem = Problem("")
        problem.ask("Double it.", problem.solve(lambda work: work.step(DOUBLE, x=2))["d"])
        return problem

    with pytest.raises(InputError, match="named mistakes give"):
        posed(pose)


def test_a_tie_is_never_drawn():
    def pose(draw):
        def solver(work, xs):
            scores = {name: work.step(DOUBLE, of=name, x=x) for name, x in xs.items()}
            work.best("least", scores, min, label="Least", because="it is smallest")

        xs = {"P": draw.integer(5, 6), "Q": draw.integer(5, 6)}
        problem = Problem("{{ P }} {{ Q }}", **xs)
        work = problem.solve(solver, xs)
        problem.ask("Double P.", work["d:P"])
        problem.ask_which("Which is least?", work.decision("least"))
        return problem

    assert {posed(pose, str(seed)).record().prompt for seed in range(30)} == {"5 6", "6 5"}


def test_an_impossible_constraint_stops_at_the_cap_and_is_named():
    def pose(draw):
        draw.require(draw.integer(1, 3) > 3, "the count is over 3")

    with pytest.raises(InputError, match=r"test\.sample.*the count is over 3"):
        posed(pose)


def test_as_a_choice_the_answer_takes_every_rank_about_equally():
    parts = [posed(z_score, str(seed)).record(as_choices=True).parts[0] for seed in range(200)]
    assert {part.choices[part.answer] for part in parts} == {"2.92"}
    assert all(len(set(part.choices)) == 4 for part in parts)
    assert all(30 < times < 70 for times in Counter(part.answer for part in parts).values())


def test_a_part_asked_alone_keeps_the_working_that_it_needs():
    drawn = posed(z_score).record(["b"])
    (part,) = drawn.parts
    assert (part.label, part.answer) == ("a", 1.37)
    assert {"mean", "s", "z"} <= {getattr(step, "name", "") for step in drawn.steps_of(part)}


def test_json_has_the_documented_fields():
    part = json.loads(to_json(posed(z_score).record()))["parts"][0]
    assert {"label", "prompt", "kind", "points", "answer", "accept", "mistakes"} <= set(part)
    assert part["mistakes"][0]["answer"] == 2.61


@given(st.decimals("0.1", 50, places=2), st.lists(st.integers(1, 4), min_size=1, max_size=8))
def test_parts_share_their_marks_exactly(total, weights):
    shares = divide(float(total), weights)
    assert sum(shares) == total
    assert min(shares) > 0


def test_a_mistake_has_as_many_significant_figures_as_are_asked_for():
    def pose(draw):
        problem = Problem("Double 0.0234567.")
        work = problem.solve(
            lambda work: work.step(INVERSE, d=work.step(DOUBLE, x=Fraction("0.0234567")))
        )
        problem.ask("Find it.", work["d"], figures=3)
        problem.ask("Invert it.", work["v"], decimals=0)
        return problem

    part, _ = posed(pose).record().parts
    assert part.shown == "0.0469"
    assert part.mistakes[0].then[0].shown == f"{1 / 0.0234567**2:.0f} or {1 / 0.00055:.0f}"
    assert [m.shown for m in part.mistakes] == ["0.000550", "2.02", "0.0117"]
    assert all(m.accept[0] < m.answer < m.accept[1] for m in part.mistakes)
