"""A user's question wins over a built-in one with the same id."""

import json
from pathlib import Path

import pytest

from quizsmith.questions.bank import built_in, with_folders

OWN = """id = "scaling.z-score"
title = "My own sum"
prompt = "Take {{ a }} and {{ b }}."
[draw]
a = "2 to 90"
b = "2 to 90"
[steps]
total = "a + b"
[ask]
total = "Add them."
"""
NOTE = '"scaling.z-score" is your own question'


@pytest.fixture(autouse=True)
def bank(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bank").mkdir()
    Path("bank/one.toml").write_text(OWN)


@pytest.mark.parametrize("command", ["show", "preview", "check"])
def test_a_command_uses_it_and_says_so(run, command):
    result = run(command, "scaling.z-score", "--bank", "bank")
    assert result.exit_code == 0
    assert NOTE in result.stderr
    assert "standard deviation" not in result.stdout


def test_the_list_has_it_once_and_stays_json(run):
    result = run("list", "--json", "--bank", "bank")
    titles = [q["title"] for q in json.loads(result.stdout) if q["id"] == "scaling.z-score"]
    assert (titles, NOTE in result.stderr) == (["My own sum"], True)


def test_a_build_prints_it_and_says_so(run):
    Path("q.toml").write_text('title = "Q"\nbanks = ["bank"]\n[[question]]\nid = "scaling.z-score"')
    assert NOTE in run("build", "q.toml", "--out", "out", "--versions", "1").output
    assert "Add them." in Path("out/exam.json").read_text()


def test_it_gets_a_crib_entry_of_its_own_and_the_built_in_bank_is_unchanged():
    assert "My own sum" in [e.title for e in with_folders([Path("bank")]).crib(["scaling"])]
    assert built_in().question("scaling.z-score").title != "My own sum"


def test_two_of_the_users_own_still_clash(run):
    Path("bank/two.toml").write_text(OWN)
    result = run("list", "--bank", "bank")
    assert result.exit_code == 2
    assert 'both define "scaling.z-score"' in result.stderr


def test_a_users_title_for_a_topic_wins_and_the_topic_keeps_its_place():
    Path("bank/scaling").mkdir()
    Path("bank/scaling/topic.toml").write_text('title = "Rescaling"')
    topics = with_folders([Path("bank")]).topics
    assert (topics["scaling"].title, list(topics)) == ("Rescaling", list(built_in().topics))
