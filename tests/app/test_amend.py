"""Rulings on faulty parts: where they apply, taking them back, and making two at once."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pdfs
from quizsmith.exam.rulings import rule, undo
from quizsmith.marking.amendments import amended, count_rulings
from quizsmith.record.question import CHOICE_LETTERS, indexes
from quizsmith.record.storage import read_record
from quizsmith.runtime.errors import InputError

OWN = """
[[question]]
id = "own.choice"
prompt = "Which is robust?"
choices = ["Mean", "Median", "The $x$ mode", "Range"]
answer = "Median"
[[question]]
id = "own.multi"
prompt = "Which measure spread?"
choices = ["Mean", "Variance", "Range", "Mode"]
answer = ["Variance", "Range"]
[[question]]
id = "own.order"
prompt = "Put these in order."
answer = ["Clean", "Split", "Fit"]
[[question]]
id = "own.match"
[[question.part]]
kind = "match"
prompt = "Match them."
count = 3
item = [{text="Cat", answer="Purr"}, {text="Dog", answer="Bark"}, {text="Cow", answer="Moo"}]
"""
IDS = ["scaling.z-score", "own.choice", "own.multi", "own.order", "own.match"]


@pytest.fixture(scope="module")
def built(run, tmp_path_factory):
    home = tmp_path_factory.mktemp("amend")
    (home / "bank").mkdir()
    (home / "bank" / "own.toml").write_text(OWN)
    (home / "spec.toml").write_text("".join(f'[[question]]\nid = "{id}"\n' for id in IDS))
    words = ["--bank", home / "bank", "--versions", 3, "--seed", 5, "--jobs", 1]
    done = run("build", home / "spec.toml", "--out", home / "out", *words)
    assert done.exit_code == 0, done.output
    return home


@pytest.fixture
def exam(built):
    return read_record(built / "out")


@pytest.fixture
def here(built, tmp_path, monkeypatch):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def accept(exam, part, typed, label=None, only=False):
    return rule(exam, part, label, "accept", typed, only=only).exam


def parts(exam, number):
    return [amended(exam, version).questions[number - 1].parts[0] for version in exam.versions]


def meaning(part, answer):
    texts = [part.choices[index] for index in indexes(answer)]
    if part.kind == "match":
        return sorted(zip(part.items, texts, strict=True))
    return sorted(texts) if part.kind == "multi" else texts


@pytest.mark.parametrize(
    ("number", "typed", "texts"),
    [
        (2, " mean. ", ["Mean"]),
        (2, "the x mode", ["The $x$ mode"]),
        (3, "Variance", ["Variance"]),
        (3, "Range; mode", ["Mode", "Range"]),
        (4, "Split, Clean, Fit", ["Split", "Clean", "Fit"]),
    ],
)
def test_a_choices_text_is_accepted_under_each_versions_letter(exam, number, typed, texts):
    for part in parts(accept(exam, str(number), typed), number):
        assert [meaning(part, answer) for answer in part.also] == [texts]


@pytest.mark.parametrize("number", [2, 3, 4, 5])
def test_letters_on_one_paper_mean_the_same_on_the_others(exam, number):
    own = parts(exam, number)[1]
    wrong = [(index + 1) % len(own.choices) for index in indexes(own.answer)]
    letters = ", ".join(CHOICE_LETTERS[index] for index in wrong)
    for part in parts(accept(exam, str(number), letters, "B"), number):
        assert [meaning(part, answer) for answer in part.also] == [meaning(own, tuple(wrong))]
    confined = parts(accept(exam, str(number), letters, "B", only=True), number)
    assert [bool(part.also) for part in confined] == [False, True, False]


@pytest.mark.parametrize(
    ("part", "typed"), [("1a", "99.5"), ("2", "A"), ("2", "(b)"), ("3", "A, C"), ("4", "BAC")]
)
def test_a_bare_letter_or_number_needs_its_paper(exam, part, typed):
    with pytest.raises(InputError, match="version='A'"):
        accept(exam, part, typed)


@pytest.mark.parametrize("ruling", ["drop", "full-marks"])
def test_a_ruling_for_everyone_is_not_lifted_for_one_version(exam, ruling):
    exam = rule(exam, "1a", None, ruling, None, only=False).exam
    with pytest.raises(InputError, match="undo=True"):
        accept(exam, "1a", "99.5", "B")


def test_undo_takes_back_a_whole_ruling_and_no_other(exam):
    first = accept(exam, "2", "Mean")
    second = accept(first, "1a", "99.5", "B")
    assert len(first.amendments) > 1
    assert undo(second, None, None).exam == first
    assert undo(second, "2a", None).exam.amendments == second.amendments[-1:]
    assert undo(first, None, None).exam == exam
    with pytest.raises(InputError, match="nothing to undo"):
        undo(first, "3", None)


@pytest.mark.parametrize(
    "ruling",
    [
        ("1a", None, "drop", None),
        ("1a", "B", "full-marks", None),
        ("1a", "B", "accept", "99.5"),
        ("2", None, "accept", "Mean"),
    ],
)
def test_a_ruling_that_already_stands_is_not_stored_again(exam, ruling):
    once = rule(exam, *ruling, only=False).exam
    assert rule(once, *ruling, only=False).exam == once != exam
    assert count_rulings(once) == 1


def test_a_ruling_on_each_version_can_still_be_made_general(exam):
    for label in ("A", "B", "C", None):
        exam = rule(exam, "1a", label, "drop", None, only=False).exam
    assert count_rulings(exam) == 4
    assert "changes no mark" in undo(exam, None, None).warnings[0]


def test_uneven_totals_are_pointed_out_and_undo_rewrites_the_keys(run, here):
    before = Path("out/exam.json").read_bytes()
    done = run("amend", "out", "1a", "--version", "B", "--drop", "--jobs", 1)
    assert "different totals" in done.stderr
    assert "dropped" in pdfs.text("out/keys/B.pdf")
    assert "already stands" in run("amend", "out", "1a", "--version", "B", "--drop").stdout
    assert "dropped" in run("amend", "out", "--undo", "--jobs", 1).stdout
    assert "dropped" not in pdfs.text("out/keys/B.pdf")
    assert Path("out/exam.json").read_bytes() == before


def test_two_amendments_at_once_both_stand_and_force_does_not_wipe_them(run, here):
    command = [sys.executable, "-m", "quizsmith", "amend", "out", "--drop", "--jobs", "1"]
    children = [subprocess.Popen([*command, part]) for part in ("1a", "2a")]
    assert [child.wait() for child in children] == [0, 0]
    assert {change.question[0] for change in read_record(Path("out")).amendments} == {*IDS[:2]}
    done = run("build", "spec.toml", "--bank", "bank", "--out", "out", "--force")
    assert (done.exit_code, "--from" in done.stderr) == (2, True)
