"""The first value that went astray is named, alike in the terminal and the page."""

import json
import random
from dataclasses import asdict

import pytest

from browsers import open_scripts
from quizsmith.output.html.judging_data import judging_data
from quizsmith.output.text.trail import checkpoints
from quizsmith.questions.bank import built_in
from quizsmith.record.storage import to_json
from quizsmith.study.slips import Slip, find_slip
from quizsmith.working.recompute import recompute

# Its values are 37, 35, 48, 39 and 36: the mean is 39, and the squares add up to 110.
Z = built_in().question("scaling.z-score").sample("0").record()
MEAN, SQUARES = (step.name for step in checkpoints(Z, Z.parts[0]))


@pytest.mark.parametrize(
    ("mean", "squares", "slip"),
    [
        ("", " ", Slip("empty")),
        ("39", "110", Slip("sound", SQUARES)),
        ("195/5", "", Slip("sound", MEAN)),
        ("x̄ = 39,0", "101", Slip("astray", SQUARES)),
        ("38", "115", Slip("astray", MEAN)),
        ("", "115", Slip("astray", SQUARES)),
        ("lots", "110", Slip("unreadable", MEAN)),
    ],
)
def test_the_first_value_astray_is_found(mean, squares, slip):
    assert find_slip(Z, Z.parts[0], {MEAN: mean, SQUARES: squares}, {}) == slip


@pytest.fixture(scope="module")
def bank():
    return [question.sample("0").record() for question in built_in().questions[::3]]


def workings(question):
    """Right, with each known mistake, and going on from a wrong earlier answer."""
    ids = sorted({m.id for step in question.steps for m in getattr(step, "mistakes", ())})
    for part in (part for part in question.parts if checkpoints(question, part)):
        for made in ([], *([id] for id in ids[:3])):
            yield part, {}, made, recompute(question.steps, {}, made)
        for earlier in question.parts:
            if earlier.label in part.follows and earlier.kind == "number":
                wrong = round(earlier.answer * 0.7 + 0.03, 2)
                values = recompute(question.steps, {earlier.step: (wrong, wrong)})
                yield part, {earlier.label: wrong}, [], values


def test_sound_working_is_never_blamed_and_known_mistakes_are_named(bank):
    named = 0
    for question in bank:
        for part, given, made, values in workings(question):
            typed = {name: f"{ends[0]:.6f}" for name, ends in values.items()}
            slip = find_slip(question, part, typed, given)
            assert slip.outcome in ("sound", "empty") or (made and slip.mistake), question.id
            named += bool(slip.mistake)
    assert named > 5


def test_the_page_finds_the_same_slips(bank):
    chance, cases, expected = random.Random(0), [], []
    for number, question in enumerate(bank):
        for part, given, _, values in workings(question):
            typed = {
                name: chance.choice([f"{x:.4g}", f"{x:.2f}", f"{x:.0f}", f"{x * 1.2:.3f}", "", ""])
                for name, (x, _) in values.items()
            }
            cases.append([number, question.parts.index(part), typed, given])
            expected.append(asdict(find_slip(question, part, typed, given)))
    script = "([qs, cases]) => cases.map(([q, p, t, g]) => findSlip(qs[q], qs[q].parts[p], t, g))"
    with open_scripts("arithmetic", "typed", "judge", "slip") as page:
        sent = json.loads(to_json([list(map(judging_data, bank)), cases]))
        assert page.evaluate(script, sent) == expected
    assert {slip["outcome"] for slip in expected} == {"sound", "astray", "rounded", "empty"}
