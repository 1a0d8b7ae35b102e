"""What `mark` leaves to a person, and what it does not."""

import csv
import datetime
import random
from dataclasses import replace

import pytest
from openpyxl import Workbook

from quizsmith.marking.cells import spoilt
from quizsmith.marking.scripts import mark
from quizsmith.record.storage import read_record
from quizsmith.tables.responses import read_responses
from quizsmith.tables.sheet import read_sheet

SPEC = '[[question]]\nid = "scaling.z-score"\n[[question]]\nid = "distance.euclidean"\n'
NAMES = ["Al Ash", "Bo Birch", "Cy Cedar", "Di Date", "Ed Elm", "Flo Fir"]


@pytest.fixture(scope="module")
def papers(run, tmp_path_factory):
    home = tmp_path_factory.mktemp("doubts")
    (home / "spec.toml").write_text(SPEC)
    (home / "class.csv").write_text("name,id\n" + "\n".join(f"{n},{n[0]}1" for n in NAMES))
    words = ["--roster", home / "class.csv", "--versions", 2, "--seed", 1, "--out", home / "out"]
    assert run("build", home / "spec.toml", *words).exit_code == 0
    return read_record(home / "out" / "exam.json").versions


def answers(paper):
    numbered = enumerate(paper.questions, start=1)
    return {f"{n}{part.label}": part.shown for n, q in numbered for part in q.parts}


def with_part(paper, **changes):
    """With its last part changed."""
    first, last = paper.questions
    parts = (*last.parts[:-1], replace(last.parts[-1], **changes))
    return replace(paper, questions=(first, replace(last, parts=parts)))


@pytest.fixture
def rows(papers):
    return [{"id": p.student.id, "name": p.student.name, **answers(p)} for p in papers]


@pytest.fixture
def marked(papers, tmp_path):
    def scripts(rows, papers=papers, *, style=None):
        """With a `style` for the first row's last cell, it goes through a workbook."""
        header = list(dict.fromkeys(key for row in rows for key in row))
        table = [header, *([row.get(key) for key in header] for row in rows)]
        path = tmp_path / "responses"
        if style:
            book = Workbook()
            for row in table:
                book.active.append(row)
            if style != "General":
                book.active.cell(2, len(header)).number_format = style
            book.save(path)
        else:
            with path.open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(table)
        return list(map(mark, read_responses(read_sheet(str(path), as_shown=True), papers)[0]))

    return scripts


@pytest.mark.parametrize("column", ["2b", "2b marks"])
@pytest.mark.parametrize(
    ("cell", "why"),
    [
        *[(cell, "date") for cell in ("7-Mar", "Mar-07", "07. Mrz", "3/5/2027", "2027-03-07")],
        *[(cell, "date") for cell in ("07.03.2027", "March 7, 2027", "3/7/27 0:00", "3月7日")],
        *[(cell, "date") for cell in ("03/07", "46453", datetime.date(2027, 3, 7))],
        *[(cell, "time") for cell in ("3:07", "3:07:00 AM", datetime.time(3, 7))],
        (datetime.timedelta(hours=30), "time"),
        *[(cell, "error") for cell in ("#NAME?", "#DIV/0!", "#N/A", "####")],
        (True, "truth value"),
        ("(0.45)", "negative"),
        ("=SUM(A1:A2)", "formula"),
    ],
)
def test_what_a_spreadsheet_made_of_a_cell_is_left_to_a_person(marked, rows, column, cell, why):
    rows[0][column] = cell
    for style in (None, "General"):
        first, *others = marked(rows, style=style)
        assert [part.marks for part in first.parts] == [2, 1, 1, None]
        assert why in first.parts[-1].query
        assert {script.total for script in others} == {5}


@pytest.mark.parametrize(
    "cell", ["3/7", "12 marks", "1.234.567", "DEC", "1-C 2-A", "2 1/2", "1e-3"]
)
def test_an_answer_is_not_taken_for_a_date(cell):
    assert not spoilt(cell)


@pytest.mark.parametrize(
    ("value", "style", "shown"),
    [
        (0.128, "0.0%", "12.8%"),
        (0.128, "0%", "12.8%"),
        (12.8, '0.0"%"', "12.8%"),
        (1, "0%", "100%"),
    ],
)
def test_a_per_cent_cell_is_read_as_it_shows(marked, rows, papers, value, style, shown):
    number = float(shown[:-1])
    part = {"unit": "%", "answer": number, "accept": (number - 0.05, number + 0.05)}
    rows[0]["2b"] = value
    script = marked(rows, [with_part(papers[0], **part), *papers[1:]], style=style)[0]
    assert (script.parts[-1].typed, script.total) == (shown, 5)


def test_a_blank_scores_zero_only_where_the_column_was_typed_in(marked, rows):
    blank = [row | {"2b": ""} for row in rows]
    assert [script.total for script in marked(blank)] == [None] * 6
    blank[0]["2b marks"] = 1
    assert [script.total for script in marked(blank)] == [5, *[None] * 5]
    vouched = [
        {k.replace("2b", "2b answers"): v for k, v in (r | {"2b": ""}).items()} for r in rows
    ]
    assert [script.total for script in marked(vouched)] == [4] * 6


@pytest.mark.parametrize(
    ("column", "totals"),
    [
        ("x.....", "5?????"),
        (".....x", "?????5"),
        ("xxx...", "555???"),
        ("xxx..b", "555444"),
        ("xxxx..", "555544"),
        (".x.x..", "454544"),
    ],
)
def test_a_column_that_stops_partway_is_queried(marked, rows, column, totals):
    cells = {"x": {}, ".": {"2b": ""}, "b": {"2b": "Blank"}}
    scripts = marked([row | cells[cell] for row, cell in zip(rows, column, strict=True)])
    assert "".join("?" if s.total is None else f"{s.total:g}" for s in scripts) == totals


@pytest.mark.parametrize(("kept", "last", "total"), [(2, "", None), (2, "blank", 3), (4, "", 5)])
def test_a_row_that_stops_early_is_queried(marked, papers, kept, last, total):
    longer = [replace(paper, questions=paper.questions * 2) for paper in papers]
    rows = [{"id": paper.student.id, **answers(paper)} for paper in longer]
    rows[0] |= dict.fromkeys(list(rows[0])[1 + kept :], "") | {"4b": last}
    assert [script.total for script in marked(rows, longer)[:2]] == [total, 10]


@pytest.mark.parametrize(
    "moves",
    [{"2a": "2b", "2b": "2a"}, {"1a": "2b", "2b": "1a"}, {"1a": "1b", "1b": "2a", "2a": "2b"}],
)
def test_a_column_that_fits_another_part_is_queried(marked, rows, moves):
    moved = [row | {column: row[source] for column, source in moves.items()} for row in rows]
    for script in marked(moved):
        queries = {part.name: part.query for part in script.parts if part.marks is None}
        assert all(f"fit {source} far" in queries[column] for column, source in moves.items())
    vouched = [{k + " answers" * (k in moves): v for k, v in row.items()} for row in moved]
    assert all(script.total is not None for script in marked(vouched))


def test_a_row_that_slipped_by_one_column_is_queried(marked, rows):
    rows[0] |= {"1a": rows[0]["1b"], "1b": rows[0]["2a"], "2a": rows[0]["2b"], "2b": ""}
    first, second, *_ = marked(rows)
    assert ([part.marks for part in first.parts], second.total) == ([None] * 4, 5)


def test_a_written_part_that_few_typed_in_is_not_zero(marked, rows, papers):
    written = [with_part(paper, kind="text", answer="So.", mistakes=()) for paper in papers]
    rows = [rows[0], *(row | {"2b": ""} for row in rows[1:])]
    assert [script.parts[-1].marks for script in marked(rows, written)] == [None] * 6


def test_marks_typed_as_answers_are_queried(marked, rows):
    marks = ["2", "1,5", "0", "2", "", "½"]
    scripts = marked([row | {"1a": cell} for row, cell in zip(rows, marks, strict=True)])
    assert all('"1a marks"' in script.parts[0].query for script in scripts)
    rows[0] |= {"1a": 2, "1b": 0, "2a": 1, "2b": 1}
    first, second, *_ = marked(rows)
    assert ([part.marks for part in first.parts], second.total) == ([None] * 4, 5)


@pytest.mark.parametrize(
    ("earlier", "marks"),
    [
        ({"1a": "", "1a marks": 1}, None),
        ({"1a": "", "1a marks": 0}, None),
        ({"1a": "7-Mar"}, None),
        ({"1a": "?"}, None),
        ({"1a": "", "1a marks": 2}, 0),
        ({}, 0),
    ],
)
def test_a_wrong_answer_that_may_follow_from_an_unknown_one_is_queried(
    marked, rows, papers, earlier, marks
):
    for later in ("77.7", *(m.shown for m in papers[0].questions[0].parts[1].mistakes)):
        script = marked([rows[0] | earlier | {"1b": later, "2b": "77.7"}, *rows[1:]])[0]
        assert (script.parts[1].marks, script.parts[3].marks) == (marks, 0)


def test_a_row_that_fits_another_version_is_held_until_its_version_says_so(marked, rows, papers):
    rows[0] |= answers(papers[1]) | {"code": papers[0].code}
    first, second, *_ = marked(rows)
    assert (first.parts, second.total) == ((), 5)
    assert "fit version B" in first.response.query
    assert marked([rows[0] | {"version": "B"}])[0].total == 5


def test_weak_students_are_marked(marked, rows):
    draw = random.Random(1)
    for _ in range(20):
        guesses = [
            row | {name: f"{draw.uniform(2, 30):.2f}" for name in draw.sample(list(row)[2:], 2)}
            for row in rows
        ]
        guesses[0] |= dict.fromkeys(list(rows[0])[2:], "1")
        scripts = marked(guesses)
        assert not any(script.response.is_held for script in scripts)
        assert not any(script.response.doubts for script in scripts)


@pytest.mark.parametrize(
    ("code", "cell", "total"),
    [
        ("23E456", "23e456", 5),
        ("23E456", "", 5),
        ("2345E6", "2.35E+09", 5),
        ("2345E6", "2345000000", 5),
        ("234E56", "2,34E+58", 5),
        ("2MAR34", "02-Mar-34", 5),
        ("2345E6", "2.99E+09", None),
        ("234567", "234568", None),
        ("23E456", "XXXXXX", None),
    ],
)
def test_a_code_must_be_this_builds_however_excel_saved_it(marked, rows, papers, code, cell, total):
    papers = [replace(p, code=code) if p.variant == "A" else p for p in papers]
    rows[0]["code"], rows[1]["code"] = cell, papers[1].code
    assert [script.total for script in marked(rows, papers)[:2]] == [total, 5]


@pytest.mark.parametrize(
    ("name", "total"),
    [("Bo Birch", None), ("BIRCH, B.", None), ("ash, al", 5), ("Albert Ash", 5), ("", 5)],
)
def test_a_row_with_another_students_name_is_held(marked, rows, name, total):
    rows[0]["name"] = name
    assert marked(rows)[0].total == total
