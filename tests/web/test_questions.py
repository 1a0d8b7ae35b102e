import re
import tomllib
from dataclasses import replace
from html import unescape

import pytest

from quizsmith.app.course import question_draft
from quizsmith.app.course.question_form import filled_in, form_of
from quizsmith.app.course.search import uses
from quizsmith.app.course.shelf import shelf_of
from quizsmith.exam.approvals import approve, is_approved

HEADING = {"source": "", "topic": "Week 1", "title": "Mine", "prompt": "Is <b>it</b> $\\beta$?"}
CHOICES = {"choices.a.text": "B", "choices.b.text": "A", "choices.c.text": "3"}
CALCULATION = {
    "kind": "calculation",
    "prompt": "There are {{ n }} {{ things }}.",
    "draw.a.name": "n",
    "draw.a.value": "20 to 80",
    "draw.b.name": "things",
    "draw.b.value": "pies, buns",
    "steps.a.name": "half",
    "steps.a.formula": "n / 2",
    "mistakes.a.name": "half",
    "mistakes.a.mistake": "doubled it",
    "mistakes.a.formula": "n * 2",
    "ask.a.name": "half",
    "ask.a.prompt": "Halve it.",
    "ask.a.decimals": "1",
}
OWN = 'id = "mine.one"\nprompt = "Two and two?"\nanswer = 4\n'
CALCULATIONS = [name for name in question_draft.examples() if name != "concept"]


@pytest.fixture
def own(scanned):
    (scanned.parent / "questions").mkdir()
    return scanned.parent / "questions"


def post(client, path, data):
    return client.post(f"/write/{path}", data=data, headers={"Accept": "application/json"})


def listed(client, query):
    page = client.get(f"/questions?{query}").text
    return set(re.findall(r'<li><a data-shows href="/questions\?id=([\w.-]+)', page))


@pytest.mark.parametrize(
    ("query", "kept", "left_out"),
    [
        ("words=Z-SCORE", "scaling.z-score", "distance.euclidean"),
        ("topic=distance", "distance.euclidean", "scaling.z-score"),
        ("used=yes", "scaling.z-score", "distance.euclidean"),
        ("used=no", "distance.euclidean", "scaling.z-score"),
        ("own=yes", "mine.one", "scaling.z-score"),
        ("minutes=2", "mine.one", "scaling.z-score"),
        ("level=core", "mine.one", "distance.euclidean"),
        ("kind=number", "mine.one", "foundations.supervised"),
    ],
)
def test_filters(client, own, query, kept, left_out):
    (own / "one.toml").write_text(OWN)
    assert listed(client, query) & {kept, left_out} == {kept}


def test_a_record_laid_out_otherwise_still_tells_what_was_used(scanned):
    before, record = uses([scanned]), scanned / "exam.json"
    record.write_text(record.read_text("utf-8").replace("\n", ""), "utf-8")
    assert uses([scanned]) == before
    assert set(before) == {"scaling.z-score", "distance.outlier"}


def test_a_broken_file_hides_no_other_and_can_be_opened(client, own):
    (own / "one.toml").write_text(OWN)
    (own / "broken.toml").write_text("id = oops")
    assert listed(client, "own=yes") == {"mine.one"}
    link = re.search(r'href="([^"]+)">Open it', client.get("/write").text)[1]
    assert "id = oops" in client.get(link).text


def test_python_runs_only_once_approved(client, own):
    ran = own.parent / "ran"
    (own / "code.py").write_text(f"open({str(ran)!r}, 'w').close()")
    assert "Python questions in this folder are left out" in client.get("/questions").text
    post(client, "save", {"source": OWN})
    assert not ran.exists()
    assert not is_approved(own)
    approve([own])
    assert "are left out" not in client.get("/questions").text
    assert ran.exists()


@pytest.mark.parametrize(
    ("typed", "kind", "right"),
    [
        ({"kind": "choice", **CHOICES, "right": "b"}, "choice", "A"),
        ({"kind": "multi", **CHOICES, "right": ["a", "c"]}, "multi", ["B", "3"]),
        ({"kind": "truth", "answer": "false"}, "choice", False),
        ({"kind": "number", "answer": "−2.5"}, "number", -2.5),
        ({"kind": "text", "answer": "42", "marking": "One\r\nTwo"}, "text", "42"),
        (CALCULATION, "number", None),
    ],
)
def test_each_kind_is_saved_and_reopens_in_its_form(client, own, typed, kind, right):
    assert "<b>it" not in post(client, "preview", HEADING | typed).text
    assert "no fault found" in post(client, "check", HEADING | typed).text
    page = client.get(post(client, "save", HEADING | typed).json["go"]).text
    assert f'name="kind" value="{typed["kind"]}"' in page
    assert tomllib.loads((own / "week_1_mine.toml").read_text("utf-8")).get("answer") == right
    assert shelf_of(own.parent).entry("week-1.mine").sample.parts[0].kind == kind


@pytest.mark.parametrize(
    ("typed", "field"),
    [
        ({"kind": "choice", **CHOICES}, "choices"),
        ({"kind": "multi", **CHOICES, "choices.d.text": "", "right": ["a", "d"]}, "choices"),
        ({"kind": "truth"}, "answer"),
        ({"kind": "number", "answer": "1,500"}, "answer"),
        ({"kind": "number", "answer": "1", "points": "0"}, "points"),
        ({"kind": "number", "answer": "1", "topic": "scaling", "title": "Z score"}, "title"),
        (CALCULATION | {"steps.a.formula": "m / 2"}, "steps"),
        (CALCULATION | {"draw.b.name": "n"}, "draw"),
        (CALCULATION | {"draw.a.value": "1,000 to 2,000"}, "draw"),
    ],
)
def test_a_fault_names_its_box_and_saves_nothing(client, own, typed, field):
    assert post(client, "save", HEADING | typed).json["field"] == field
    assert not list(own.iterdir())
    page = unescape(post(client, "restore", HEADING | typed).text)
    assert all(value in page for value in typed.values() if isinstance(value, str))


def test_saving_never_replaces_another_file_or_an_outside_edit(client, own):
    (own / "mine_one.toml").write_text("# notes")
    file = post(client, "save", {"source": OWN}).json["go"].partition("=")[2]
    assert (own / "mine_one.toml").read_text() == "# notes"
    opened = question_draft.reopened(shelf_of(own.parent), file)
    (own / "mine_one-2.toml").write_text(OWN + "# theirs")
    sent = {"source": OWN.replace("4", "5"), "file": file, "version": opened.version}
    assert "changed elsewhere" in post(client, "save", sent).json["error"]
    assert (own / "mine_one-2.toml").read_text() == OWN + "# theirs"


@pytest.mark.parametrize("name", CALCULATIONS)
def test_a_form_changes_only_what_was_retyped(name):
    text = question_draft.examples()[name][1]
    form, wanted = form_of(text), tomllib.loads(text)
    assert filled_in(text, form, {}, is_new=True) == text
    steps = form.tables["steps"]
    steps = {"new": {"name": "first", "formula": "1"}} | steps
    form.tables["ask"]["0"]["points"] = "7"
    changed = filled_in(text, replace(form, tables=form.tables | {"steps": steps}), {}, is_new=True)
    found = tomllib.loads(changed)
    assert list(found["steps"]) == ["first", *wanted["steps"]]
    assert next(iter(found["ask"].values()))["points"] == 7
    assert found | {"steps": 0, "ask": 0} == wanted | {"steps": 0, "ask": 0}
    assert all(comment in changed for comment in re.findall("# .*", text))


def test_an_answer_given_by_letter_follows_its_choice_when_rows_move():
    text = (
        'id = "a.b"\nprompt = "?"\nchoices = [\n"x", # odd\n"y"]\nanswer = "B"\nshuffle = false\n'
    )
    form = form_of(text)
    moved = replace(form, tables={"choices": dict(reversed(form.tables["choices"].items()))})
    changed = filled_in(text, moved, {}, is_new=False)
    assert tomllib.loads(changed) == tomllib.loads(text) | {"choices": ["y", "x"], "answer": "y"}
    assert "# odd" in changed


@pytest.mark.parametrize("name", question_draft.examples())
def test_an_example_can_be_saved_twice(tmp_path, name):
    for _ in range(2):
        question_draft.save(tmp_path, question_draft.from_example(shelf_of(tmp_path), name))
    assert len(shelf_of(tmp_path).files) == 2
