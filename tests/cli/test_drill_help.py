"""What the terminal drill says after a wrong answer."""

from datetime import UTC, datetime

import pytest

from quizsmith.questions.bank import built_in
from quizsmith.record.question import CHOICE_LETTERS
from quizsmith.study.history import History
from quizsmith.study.schedule import Schedule


def parts(id):
    return built_in().question(id).sample("1").record().parts


@pytest.fixture
def drill(run, tmp_path):
    def play(id, *typed):
        (tmp_path / "one.toml").write_text(f'[[question]]\nid = "{id}"')
        words = ["drill", str(tmp_path / "one.toml"), "--exact", "--seed", "1", "--count", "1"]
        return " ".join(run(*words, input="\n".join([*typed, "quit"])).stdout.split())

    return play


def test_the_same_answer_twice_costs_no_try(drill):
    said = drill("scaling.z-score", "987", "987.0", parts("scaling.z-score")[0].shown)
    assert "tried that answer already" in said
    assert "✓ Right." in said


def test_a_slip_is_found_without_the_answer(drill):
    said = drill("scaling.z-score", "987", "slip", "lots", "", "5")
    assert "Type a number for “Mean" in said
    assert "The first value that went astray is “Sum" in said
    assert parts("scaling.z-score")[0].shown not in said


def test_the_answer_comes_when_asked_for_and_counts_as_a_miss(drill):
    said = drill("scaling.z-score", "answer")
    assert f"Answer: {parts('scaling.z-score')[0].shown}" in said
    assert "0 of 1" in said


def test_wrong_rows_are_counted_and_named_only_after_the_last_try(drill):
    part = parts("regression.extrapolation")[2]

    def flipping(*rows):
        return " ".join(CHOICE_LETTERS[n] for n in sorted({*part.answer} ^ {*rows})) or "none"

    said = drill("regression.extrapolation", "skip", "skip", flipping(0, 1), flipping(2))
    first, _, last = said.partition(f"1 of the {len(part.choices)} rows is wrong.")
    assert f"2 of the {len(part.choices)} rows are wrong." in first
    assert part.reasons[2] not in first
    verb = "applies" if 2 in part.answer else "does not apply"
    assert last.startswith(f" C {verb}. {part.reasons[2]}")


def test_a_question_with_a_skipped_part_is_not_mastered(drill):
    drill("scaling.z-score", parts("scaling.z-score")[0].shown, "skip")
    standing = Schedule(History().answers(), datetime.now(UTC)).standings["scaling.z-score"]
    assert (standing.mastery, standing.is_weak) == (0.5, True)
