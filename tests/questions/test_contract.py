"""Each check can fail: a question that is broken in one way is reported for it."""

import random
from dataclasses import replace

import pytest

from quizsmith import Formula, Mistake, Problem, question
from quizsmith.questions.bank import built_in
from quizsmith.questions.contract import check, one_draw
from quizsmith.questions.contract.retype import false_claim
from quizsmith.record.question import WrongAnswer

TRIPLE = Formula(
    "Triple", "t = 3 * x", mistakes=[Mistake("cubed", "x^3"), Mistake("added", "x + 3")]
)


def tripling(x, *, note="", meaning="It is three times as large.", prompt="Triple it.", extra=0):
    def solver(work):
        work.say(note)
        work.step(TRIPLE, x=x)

    problem = Problem(f"Take {x}, and ignore {extra}.")
    problem.ask(prompt, problem.solve(solver)["t"], meaning=meaning)
    return problem


def some(draw):
    return draw.integer(10, 9000)


def choosing(draw, right, wrong, **options):
    problem = Problem(f"Case {some(draw)}.")
    problem.choose("Which?", right, dict.fromkeys(wrong, "erred"), why="So.", **options)
    return problem


def mostly_rejected(draw):
    draw.require(draw.chance(0.08), "the coin lands on its edge")
    return tripling(some(draw))


def faults(pose, draws=60):
    return " | ".join(check(question("test.broken", title="", minutes=1)(pose), draws).faults)


@pytest.mark.parametrize(
    ("line", "holds"),
    [
        ("90112 ≈ 90100", True),
        ("90112 ≈ 90000", True),
        ("−90162.5 ≈ −90200", True),
        ("99960 ≈ 100000", True),
        (r"88 \times 1024 \approx 90100", True),
        ("90112 = 90100", False),
        ("90112 ≈ 90200", False),
        ("90151 ≈ 90100", False),
        ("90112 ≈ 90120", False),
        ("90112 ≈ −90100", False),
        ("90112 ≈ 90100.0", False),
        ("91112 ≈ 90000", False),
        ("96000 ≈ 100000", False),
        ("94 ≈ 90", False),
    ],
)
def test_a_whole_number_may_be_rounded_to_two_or_more_figures(line, holds):
    assert (false_claim(line) is None) == holds


def test_two_signs_in_a_line_of_working_are_found_as_the_key_prints_it(monkeypatch):
    monkeypatch.setattr("quizsmith.output.text.phrases.on_one_line", lambda line: f"1 + -{line}")
    assert "two signs in a row in the line for t" in faults(lambda draw: tripling(some(draw)))


def test_a_sound_question_passes():
    assert faults(lambda draw: tripling(some(draw))) == ""


@pytest.mark.parametrize(
    ("pose", "fault"),
    [
        (lambda draw: tripling(random.randint(10, 9000)), "same seed gives different"),
        (lambda draw: tripling(draw.integer(10, 30)), "draws differ"),
        (lambda draw: tripling(50, extra=some(draw)), "has the answer 150 in 100%"),
        (mostly_rejected, "the coin lands on its edge"),
        (lambda draw: tripling(some(draw), note=r"$\frac{1}{3} = 0.33$"), "false as printed"),
        (lambda draw: tripling(some(draw), note=r"$\sqrt{2} \approx 1.43$"), "false as printed"),
        (lambda draw: tripling(some(draw), note=r"$\nosuch{x}$"), r"\nosuch is not known"),
        (lambda draw: tripling(some(draw), note=r"\alpha"), "would print as it is typed"),
        (lambda draw: tripling(some(draw), note="$3 + -2x$"), "two signs"),
        (lambda draw: tripling(some(draw), note=f"{0.1 + 0.2}"), "raw float"),
        (lambda draw: tripling(some(draw), note="It is −0.00."), "negative zero"),
        (lambda draw: tripling(some(draw), note="In 1 hours."), "plural"),
        (lambda draw: tripling(some(draw), prompt="Use (a)."), "by its letter"),
        (lambda draw: tripling(some(draw) // 0), "ZeroDivisionError"),
        (lambda draw: choosing(draw, "a b", ["a  b"]), "print alike"),
        (lambda draw: choosing(draw, f"long {some(draw)}", ["p", "q"]), "the longest choice"),
        (lambda draw: choosing(draw, "yes", ["nay"], order=["yes", "nay"]), "choice 1 is right"),
        (lambda draw: choosing(draw, "yes", ["nay", "meh"]), '"yes" is right'),
        (lambda draw: choosing(draw, str(draw.integer(20, 80)), ["10", "90"]), "rank 2"),
        (lambda d: tripling(some(d)) if d.chance() else choosing(d, "p", ["q"]), "parts change"),
    ],
)
def test_a_broken_question_is_reported(pose, fault):
    assert fault in faults(pose)


@pytest.mark.parametrize(
    ("part_change", "step_change", "fault"),
    [
        ({"answer": float("inf")}, {}, "not finite"),
        ({"answer": 31}, {}, "outside its own interval"),
        ({"mistakes": (WrongAnswer(name="erred", answer=30),)}, {}, "gives an accepted answer"),
        ({}, {"line": ("t", "= 3x", r"= 3 \times 11")}, "false as printed"),
    ],
)
def test_a_record_that_the_mechanism_got_wrong_is_reported(part_change, step_change, fault):
    sound = question("test.sound", title="", minutes=1)(lambda _: tripling(10)).draw().record()
    part, step = replace(sound.parts[0], **part_change), replace(sound.steps[1], **step_change)
    broken = replace(sound, parts=(part,), steps=(step,))
    assert not list(one_draw.faults(sound, sound))
    assert fault in str(list(one_draw.faults(broken, broken)))


@pytest.mark.parametrize("item", built_in().questions, ids=lambda item: item.id)
def test_the_bank_meets_the_contract(item):
    assert check(item, 20).faults == []
    assert item.form != "concept" or item.space >= 12


@pytest.mark.parametrize("item", built_in().questions, ids=lambda item: item.id)
def test_a_built_in_question_names_two_mistakes_and_says_what_its_answer_means(item):
    for drawn in (item.sample(seed).record() for seed in "123"):
        assert not drawn.steps or len({m.name for p in drawn.parts for m in p.mistakes}) >= 2
        assert not drawn.steps or any(part.meaning or part.marking for part in drawn.parts)
