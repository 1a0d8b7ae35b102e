"""Files that release 0.1.0 wrote still open whole, and still work."""

import csv
import json
import shutil
import signal
import subprocess
import sys
import tarfile
import tracemalloc
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import pdfs
from quizsmith.questions.bank import built_in, with_folders
from quizsmith.questions.contract import promises
from quizsmith.record.storage import read_record, to_json
from quizsmith.study.history import History
from quizsmith.study.progress import progress

STORED = Path(__file__).parent / "format-1"
RECORD = STORED / "exam.json"
DRILLED = ["scaling.z-score", "foundations.flexibility", "distance.outlier"]
ANSWERS = [
    ("scaling.z-score", "a", "wrong", "divided by n, not n − 1", 2, 0),
    ("scaling.z-score", "b", "follow-through", None, 1, 0),
    ("foundations.flexibility", "a", "right", None, 1, 0),
    ("foundations.flexibility", "b", "right", None, 1, 0),
    ("distance.outlier", "a", "right", None, 1, 1),
    ("distance.outlier", "b", "right", None, 1, 0),
    ("distance.outlier", "c", "right", None, 1, 0),
]
# Robin's 1a is no listed mistake, so only the stored steps can follow it through: 7 / 10 = 0.70.
RESPONSES = """\
id,1a,1b,2a,2b,3a,3b,3c,4a,4b,4c,5a,5b,5c marks
00417,4.18,0.48,ABAA,C,DFCABE,B,E,10,2,F,26.91,15,2
00982,10,0.70,AABA,A,AFBCDE,A,A,18,5,EFG,17.73,,1
"""


def cut_to(stored, opened):
    """`opened`, without the fields that were added after `stored` was written."""
    if isinstance(stored, dict):
        return {name: cut_to(value, opened[name]) for name, value in stored.items()}
    if isinstance(stored, list):
        return [cut_to(*pair) for pair in zip(stored, opened, strict=True)]
    return opened


def test_the_record_opens_with_every_value_that_it_stores():
    stored, exam = json.loads(RECORD.read_bytes()), read_record(RECORD)
    assert stored.pop("format") == 1
    assert cut_to(stored, json.loads(to_json(exam))) == stored
    questions = exam.versions[0].questions
    kinds = {part.kind for question in questions for part in question.parts}
    assert kinds == {"number", "choice", "multi", "order", "match", "text"}
    steps = {step.kind for question in questions for step in question.steps}
    assert steps >= {"formula", "finding", "decision", "table", "figure"}
    assert questions[3].figures


def test_responses_are_marked_against_the_record_and_its_amendment(run, tmp_path):
    (tmp_path / "responses.csv").write_text(RESPONSES)
    out = tmp_path / "marked"
    done = run("mark", RECORD, tmp_path / "responses.csv", "--out", out, "--jobs", 1)
    assert done.exit_code == 0, done.output
    _, *rows = csv.reader((out / "grades.csv").read_text("utf-8-sig").splitlines())
    assert [(id, name, *map(float, marks)) for id, name, *marks in rows] == [
        ("00417", "José Álvarez", 2, 1, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 16),
        ("00982", "Robin Keller", 0, 1, 2, 0, 1, 0, 1, 1, 0, 1, 1, 0, 1, 9),
    ]


def test_the_record_prints_again(run, tmp_path):
    # A reprint notes its layout beside the record.
    done = run("reprint", shutil.copy(RECORD, tmp_path), "--out", tmp_path / "again", "--only", "A")
    assert done.exit_code == 0, done.output
    paper, key = (pdfs.text(tmp_path / "again" / kind / "A.pdf") for kind in ("papers", "keys"))
    for text in ("José Álvarez", "DP9XQV", "85 78 84 86 77", "P Q R U T W S V", "Formula sheet"):
        assert text in paper
    assert "4.18 (4.175 to 4.188)" in key
    assert "If you see 3.74: divided by n" in key


@pytest.fixture
def history(home):
    shutil.copy(STORED / "history.sqlite", home)
    return History()


def test_the_history_opens_with_every_answer(history):
    answers = history.answers()
    assert [
        (a.question, a.part, a.outcome, a.mistake, a.tries, a.hints) for a in answers
    ] == ANSWERS
    assert len({answer.attempt for answer in answers}) == 3
    assert answers[0].time == 1798703597.2874057


def test_progress_and_reviews_follow_from_the_history(run, history):
    shown = json.loads(run("progress", "--json").stdout)
    assert (shown["answered"], shown["right"]) == (7, 6)
    assert shown["mistakes"] == [{"name": ANSWERS[0][3], "question": DRILLED[0], "count": 1}]
    answers = history.answers()
    then = datetime.fromtimestamp(answers[-1].time, UTC)
    assert progress(answers, built_in(), then).due == DRILLED[:1]
    assert set(progress(answers, built_in(), then + timedelta(days=60)).due) == set(DRILLED)


def test_a_drill_reviews_the_missed_question_and_a_kill_loses_nothing(history, tmp_path):
    before = history.answers()
    (tmp_path / "three.toml").write_text("".join(f'[[question]]\nid="{id}"\n' for id in DRILLED))
    words = ["drill", tmp_path / "three.toml", "--exact", "--seed", "2"]
    with subprocess.Popen(
        [sys.executable, "-m", "quizsmith", *words],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    ) as child:
        child.stdin.write("77777\n")
        child.stdin.flush()
        next(line for line in child.stdout if line.startswith(("✗", "✓", "?")))
        child.kill()
    assert child.returncode == -signal.SIGKILL
    after = history.answers()
    assert [answer for answer in after if answer in before] == before
    assert [(a.question, a.outcome) for a in after if a not in before] == [(DRILLED[0], "wrong")]


def test_a_small_record_opens_in_little_memory():
    tracemalloc.start()
    try:
        read_record(RECORD)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 200 * 10**6


def test_what_a_stored_key_says_follows_through_is_marked_so():
    questions = [q for version in read_record(RECORD).versions for q in version.questions]
    assert any(m.then for q in questions for part in q.parts for m in part.mistakes)
    assert [fault for q in questions for fault in promises.faults(q, promises_only=True)] == []


def test_the_copies_of_questions_load_and_draw(tmp_path):
    with tarfile.open(STORED / "copies.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    copies = with_folders([tmp_path]).own_questions
    assert len(copies) == 108
    assert all(copy.sample("1").record().parts for copy in copies)


def test_a_styled_spec_builds_with_its_style(run, tmp_path):
    out = tmp_path / "built"
    done = run("build", STORED / "styled/styled.toml", "--versions", 1, "--out", out, "--jobs", 1)
    assert done.exit_code == 0, done.output
    paper = out / "papers/A.pdf"
    assert "2718" in pdfs.text(paper)  # From the stylesheet.
    assert "I have done this paper unaided." in pdfs.text(paper)
    assert b"/Image" in paper.read_bytes()
