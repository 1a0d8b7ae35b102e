import json
import re
from pathlib import Path

import pikepdf
import pytest

import pdfs
from quizsmith.questions.bank import built_in


def test_list_gives_json_for_one_topic(run):
    listed = json.loads(run("list", "--topic", "scaling", "--json").stdout)
    assert {item["topic"] for item in listed} == {"scaling"}
    assert {"id", "topic", "title", "minutes"} <= set(listed[0])


def test_show_gives_one_question_a_line_and_repeats_with_a_seed(run):
    words = ["show", "scaling.z-score", "distance.euclidean", "--draws", 2, "--seed", 5, "--json"]
    lines = run(*words).stdout.splitlines()
    assert len({json.loads(line)["prompt"] for line in lines}) == 4
    assert run(*words).stdout.splitlines() == lines


@pytest.mark.parametrize("topic", built_in().topics)
def test_show_prints_no_latex(run, topic):
    shown = run("show", *(q.id for q in built_in().in_topic(topic)), "--seed", 1).stdout
    assert "Answer:" in shown
    assert not any(mark in shown for mark in ("\\frac", "\\text", "^{", "_{", "\\sqrt"))


def test_check_reports_each_question(run):
    done = run("check", "scaling.z-score", "--draws", 5)
    assert (done.exit_code, done.stdout.split()[:2]) == (0, ["ok", "scaling.z-score"])


def test_a_mistyped_command_gets_a_suggestion(run):
    assert 'Did you mean "build"?' in run("biuld").stderr


def test_the_docs_list_the_bank_as_it_is(run):
    docs = (Path(__file__).parents[2] / "docs" / "bank.md").read_text(encoding="utf-8")
    assert docs.endswith(run("list", "--markdown").stdout), "run: make docs"


def test_the_catalog_has_each_question_where_its_contents_and_bookmarks_say(run, tmp_path):
    path = tmp_path / "catalog.pdf"
    run("catalog", "--topic", "scaling", "--topic", "knn", "--out", path)
    contents, *_ = pages = pdfs.pages(path)
    ids = [q.id for topic in ("scaling", "knn") for q in built_in().in_topic(topic)]
    for id in ids:
        assert id in pages[int(re.search(rf"{id}[ .]+(\d+)", contents)[1]) - 1]
    with pikepdf.open(path) as document, document.open_outline() as outline:
        assert [item.title for topic in outline.root for item in topic.children] == ids


def test_init_suggests_a_name_that_is_free(run, tmp_path):
    for name in ("quiz2.toml", "quiz3.toml"):
        assert run("init", tmp_path / name).exit_code == 0
    assert "quiz4.toml" in run("init", tmp_path / "quiz2.toml").stderr
