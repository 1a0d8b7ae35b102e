import csv
import io
import os
import re
import shutil
import zipfile

import pytest

from quizsmith.app.course.charts import bands, missed
from quizsmith.app.course.exams import course_exams, id_of
from quizsmith.app.course.grades import gradebook_columns
from quizsmith.app.course.row_notes import gathered
from quizsmith.app.grading.desk import Desk
from quizsmith.app.studying.practice import practice
from quizsmith.marking.analysis import Item
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import Upload

GRADEBOOK = (
    "Student,ID,SIS User ID,Section,Test 1 (7),Test 2 (8)\n"
    "    Points Possible,,,,100,50\n"
    '"Chen, Bo",92,2,A,,\n'
    '"Roe, Di",94,4,A,,\n'
)


@pytest.fixture
def home(scanned, scanned_once):
    """The address of the exam, which has its spec."""
    shutil.copy(scanned_once.parent / "quiz.toml", scanned.parent)
    return f"/exam/{course_exams(scanned.parent)[0].id}"


@pytest.fixture
def step(home, scanned):
    return f"{home}/mark/{id_of(scanned)}"


@pytest.fixture
def desk(scanned):
    """All is right but question 1."""
    desk = Desk(scanned, "Ada")
    answers = [one for booklet in desk.booklets() for one in desk.answers(booklet.id)]
    desk.set_right(one.id for one in answers)
    desk.set_wrong(one.id for one in answers if one.part.startswith("1"))
    desk.set_aside(["stray"])
    return desk


def finish(client, address, **data):
    assert client.post(address, data=data).status_code == 303
    for job in client.application.extensions["jobs"].values():
        job.ended.wait()


def rows(reply):
    return list(csv.reader(io.StringIO(reply.data.decode("utf-8-sig"))))


@pytest.mark.parametrize(
    ("totals", "out_of", "expected"),
    [
        ([0, 0.5, 1, 3], 3, [(0, 1, 2), (1, 2, 1), (2, 3, 1)]),
        ([2.5], 2.5, [(0, 1, 0), (1, 2, 0), (2, 2.5, 1)]),
        ([], 10, []),
    ],
)
def test_each_total_is_in_one_band(totals, out_of, expected):
    assert bands(totals, out_of) == expected


@pytest.mark.parametrize(
    ("shares", "expected"),
    [({"a": 0.7, "b": 0.2, "c": 0.9}, ["b", "a"]), ({"a": 1, "b": 0.9}, ["b"]), ({"a": 1}, [])],
)
def test_the_worst_questions_are_practised(shares, expected):
    assert missed([Item("1a", id, 9, share, None) for id, share in shares.items()]) == expected


def test_marking_leads_back_to_the_results(client, exam, home, desk):
    assert f'href="{home}/mark">See the results' in client.get(f"{exam}/").text
    page = client.get(f"{home}/mark").text
    assert "Everything is marked" in page
    assert re.findall(r'<th scope="row">(\d)', page) == ["1"] * len(re.findall(">0%<", page)) != []


def test_a_report_is_withdrawn_when_a_mark_changes(client, home, step, desk):
    finish(client, f"{step}/files")
    with client.get(f"{step}/files/report.pdf") as report:
        assert report.data.startswith(b"%PDF")
    feedback = zipfile.ZipFile(io.BytesIO(client.get(f"{step}/files/feedback").data))
    assert len(feedback.namelist()) == 3
    before = rows(client.get(f"{step}/grades"))
    desk.set_right([desk.answers(desk.booklets()[0].id)[0].id])
    assert client.get(f"{step}/files/report.pdf").status_code == 422
    assert "report.pdf" not in client.get(f"{home}/mark").text
    assert rows(client.get(f"{step}/grades")) != before


def test_a_gradebook_is_filled_in_the_chosen_column(client, step, desk, scanned):
    sent = {"gradebook": (io.BytesIO(GRADEBOOK.encode()), "book.csv")}
    address = client.post(f"{step}/gradebook", data=sent).location
    page = client.get(address, query_string={"column": "Test 2 (8)"}).text
    assert re.findall('<option value="(.+?)"', page.replace('value=""', "")) == [
        "Test 1 (7)",
        "Test 2 (8)",
    ]
    assert "rescaled to fit; “Do not rescale”" in page
    assert "No total for Di Roe" in page
    assert "<i>Lee" not in page
    bo = next(script for script in desk.scripts() if script.response.id == "2")
    filled = rows(client.get(f"{address}/filled", query_string={"column": "Test 2 (8)"}))
    expected = 50 * bo.total / bo.response.version.points
    assert float(filled[2][-1]) == pytest.approx(expected, abs=1e-4)
    assert not (scanned / "marked").exists()


def test_scans_may_be_larger_than_other_files(client, home, step, model, monkeypatch):
    monkeypatch.setenv("QUIZSMITH_MODEL", str(model))
    finish(client, f"{step}/scans", scans=(io.BytesIO(bytes(21 * 10**6)), "class (1).pdf"))
    assert 'role="alert">class (1).pdf: ' in client.get(f"{home}/mark").text


def test_a_missing_model_is_explained(client, home, tmp_path, monkeypatch):
    monkeypatch.setenv("QUIZSMITH_MODEL", str(tmp_path))
    assert "download inference.onnx" in client.get(f"{home}/mark").text


def test_typed_answers_reach_the_desk(client, home, step, scanned):
    shutil.rmtree(scanned / "scanned")
    with client.get(f"{step}/blank") as blank:
        header, first, *_ = rows(blank)
    table = f"{','.join(header)}\n{','.join(cell or '1' for cell in first)}\n"
    finish(client, f"{step}/typed", responses=(io.BytesIO(table.encode()), "typed.csv"))
    assert "Papers in: 1." in client.get(f"{home}/mark").text


def test_solutions_to_an_exam_that_may_not_be_sat_need_a_tick(client, home, scanned):
    shutil.rmtree(scanned / "scanned")
    assert "may not have been sat" in client.post(f"{home}/students/solutions").text
    finish(client, f"{home}/students/solutions", sat="on")
    with client.get(f"{home}/students/solutions") as reply:
        names = zipfile.ZipFile(io.BytesIO(reply.data)).namelist()
    assert set(names) == {f"{version.variant}.pdf" for version in Desk(scanned).exam().versions}


@pytest.mark.parametrize("kind", ["moodle", "missed"])
def test_a_handout_is_withdrawn_when_the_exam_changes(client, home, desk, scanned, kind):
    finish(client, f"{home}/students/{kind}")
    with client.get(f"{home}/students/{kind}") as reply:
        assert reply.status_code == 200
    os.utime(scanned.parent / "quiz.toml", (4e9, 4e9))
    assert client.get(f"{home}/students/{kind}").status_code == 422
    assert "so make it again" in client.get(f"{home}/students").text


def test_practice_keeps_to_the_questions_named(scanned_once, tmp_path):
    spec, out = scanned_once.parent / "quiz.toml", tmp_path / "set.pdf"
    made = practice(spec, out=out, questions=["scaling.z-score", "no.such"], count=2)
    assert made.questions == ["scaling.z-score"] * 2
    assert "no.such is left out" in made.warnings[0]
    with pytest.raises(InputError, match="none of these"):
        practice(spec, out=out, questions="no.such")


def test_a_taken_name_says_how_to_move_it(desk):
    first, second, _ = desk.booklets()
    with pytest.raises(InputError, match="`move=True`"):
        desk.name_booklet(first.id, second.student)


@pytest.mark.parametrize(
    "data",
    [
        GRADEBOOK.replace(",", ";").encode(),
        GRADEBOOK.replace(",", "\t").encode("utf-16"),
        f"Grades\n\n{GRADEBOOK}\n".replace("\n", "\r\n").encode("utf-8-sig"),
    ],
    ids=["semicolons", "unicode text", "title"],
)
def test_a_gradebook_offers_the_same_columns_however_it_was_saved(data):
    assert gradebook_columns(Upload("book.csv", data)) == ["Test 1 (7)", "Test 2 (8)"]


def test_a_gradebook_does_not_offer_what_canvas_works_out():
    data = b"Student,ID,Section,Test 1 (7),Current Score\n"
    data += b"Points Possible,,,10,(read only)\nAl Bo,1,A,,"
    assert gradebook_columns(Upload("book.csv", data)) == ["Test 1 (7)"]


def test_a_note_on_many_lines_is_given_once():
    odd = [f"Line {line}: it is odd." for line in (2, 3, 4, 9)]
    notes = ["No code.", *odd, "Left out line 7: absent?."]
    assert gathered(notes) == [
        "No code.",
        "Lines 2 to 4, 9: it is odd.",
        "Left out line 7: absent?",
    ]
