import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from quizsmith.cli import figure_viewer as viewer
from quizsmith.questions.bank import built_in

SD, Z = built_in().question("scaling.z-score").sample("1").record().parts


@pytest.fixture
def words(tmp_path):
    """The command that drills the z-score question above."""

    def make(id="scaling.z-score", count=1):
        (tmp_path / "one.toml").write_text(f'[[question]]\nid = "{id}"')
        return [
            "drill",
            str(tmp_path / "one.toml"),
            "--exact",
            "--seed",
            "1",
            "--count",
            str(count),
        ]

    return make


@pytest.fixture
def progress(run):
    return lambda: json.loads(run("progress", "--json").stdout)


def started(words):
    command = [sys.executable, "-m", "quizsmith", *words]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(
        command,
        encoding="utf-8",
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    )


def test_a_mistake_is_named_and_followed_through(run, words, progress):
    slip = SD.mistakes[0]
    typed = ["987", slip.shown, slip.then[0].shown.split()[0]]
    said = run(*words(), input="\n".join(typed)).stdout
    asking, _, working = said.partition("Working:")
    assert "divided by n, not n − 1" in asking
    assert "follows from your earlier answer" in asking
    assert SD.shown not in asking
    assert SD.shown in working
    assert progress()["answered"] == 2
    assert progress()["mistakes"][0]["name"] == slip.name
    assert progress()["due"] == ["scaling.z-score"]


def test_an_unreadable_or_ambiguous_answer_costs_no_try(run, words, progress):
    said = run(*words(), input=f"abc\n\n1,234\n1/0\n{SD.shown}\n{Z.shown}\n").stdout
    assert "2 of 2 parts right" in said
    topic = progress()["topics"][0]
    assert topic["mastery"] == round(1 / topic["questions"], 3)


def test_hints_come_one_at_a_time_and_skipping_is_not_answering(run, words, progress):
    said = run(*words(), input="hint\nskip\nquit\n").stdout
    assert "Sample standard deviation:" in said
    assert "Hint 2" not in said
    assert progress()["answered"] == 0


def test_a_written_answer_is_marked_by_the_student(run, words, progress):
    said = run(*words("distance.outlier"), input="skip\nskip\nmy words\nmaybe\ny\n").stdout
    assert said.index("my words") < said.index("• Names") < said.index("Working:")
    assert progress()["right"] == 1


def test_a_figure_opens_in_the_browser_or_its_question_is_left_out(run, words, monkeypatch):
    monkeypatch.setattr(viewer, "has_viewer", lambda: False)
    done = run(*words("knn.classify"), input="quit\n")
    assert "left out" in done.stdout
    assert "Question 1" not in done.stdout
    opened = []
    monkeypatch.setattr(viewer, "has_viewer", lambda: True)
    monkeypatch.setattr(viewer.webbrowser, "open", opened.append)
    assert "Question 1" in run(*words("knn.classify"), input="quit\n").stdout
    assert opened[0].endswith("figure-1.html")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_drill_keeps_its_finished_answers(words, progress, stop):
    with started(words()) as child:
        child.stdin.write(f"{SD.shown}\n")
        child.stdin.flush()
        next(line for line in child.stdout if "Right." in line)
        child.send_signal(stop)
        assert "Traceback" not in child.stderr.read()
    assert progress()["answered"] == 1


def test_two_drills_at_once_lose_nothing(words, progress):
    children = [started(words(count=10)) for _ in range(2)]
    for child in children:
        child.stdin.write("77777\n88888\n" * 20)
        child.stdin.flush()
    assert [child.communicate()[1] for child in children] == ["", ""]
    assert progress()["answered"] == 40


@pytest.mark.parametrize("damage", ["noise", "cut", "newer", "foreign"])
def test_a_damaged_or_newer_history_is_reported_and_left_alone(run, words, home, damage):
    run(*words(), input="1\n")
    path = home / "history.sqlite"
    if damage in ("noise", "cut"):
        path.write_bytes(b"noise" * 500 if damage == "noise" else path.read_bytes()[:5000])
    else:
        with closing(sqlite3.connect(path)) as database:
            database.execute(
                f"PRAGMA {'user_version' if damage == 'newer' else 'application_id'} = 2"
            )
    before = path.read_bytes()
    for command in (words(), ["progress"]):
        done = run(*command, input="1\n")
        assert done.exit_code == 2
        assert ("newer" if damage == "newer" else "damaged") in done.stderr
    assert path.read_bytes() == before


def test_a_past_exam_date_is_refused(run):
    assert "has passed" in run("drill", "--exam-date", "2020-01-01").stderr
