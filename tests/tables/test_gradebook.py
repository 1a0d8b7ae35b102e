from pathlib import Path

import pytest

from quizsmith.runtime.errors import InputError
from quizsmith.tables.gradebook import Grade, fill_gradebook
from quizsmith.tables.sheet import read_sheet

ROSTERS = Path(__file__).parents[1] / "data" / "rosters"
AL = Grade("Al Bo", "12345", 7, 10)
MOODLE = "First name,Last name,ID number,Email address"
CANVAS = 'Student,ID,SIS User ID,Section,Quiz 1 (4)\nPoints Possible,,,,"{}"\n"Bo, Al",1,12345,S,'
BLACKBOARD = 'Last Name,First Name,Username,"Quiz 1 [Total Pts: {} Score] |4"\nBo,Al,12345,'
BRIGHTSPACE = (
    "OrgDefinedId,Quiz 1 Points Grade <Numeric MaxPoints:{} Weight:5>,"
    "Calculated Final Grade Numerator,End-of-Line Indicator\n#12345,,3,#"
)


@pytest.fixture
def fill(tmp_path):
    def filled(text, grades=(AL,), title="Quiz 1", column=None, **options):
        (tmp_path / "book.csv").write_text(text, encoding="utf-8")
        sheet = read_sheet(str(tmp_path / "book.csv"))
        return fill_gradebook(sheet, grades, title, 10, column, **options)

    return filled


@pytest.mark.parametrize(
    ("name", "others"),
    [
        ("blackboard.csv", "Last Name,First Name,Username,Student ID"),
        ("blackboard.xls", "Last Name,First Name,Username,Student ID"),
        ("canvas.csv", "Student,ID,SIS User ID,SIS Login ID,Section"),
        ("moodle.csv", MOODLE),
        ("moodle.xlsx", MOODLE),
        ("brightspace.csv", "OrgDefinedId,Username,End-of-Line Indicator"),
    ],
)
@pytest.mark.parametrize("title", ["quiz 1", "Quiz 2"])
def test_an_upload_has_only_the_identity_columns_and_the_exams_own(name, others, title):
    grades = [Grade("José", "73419", 7.5, 10), Grade("Nobody", "1", 3, 10)]
    filled = fill_gradebook(read_sheet(str(ROSTERS / name)), grades, title, 10, None)
    header, *rows = filled.rows
    (column,) = [i for i, heading in enumerate(header) if title.casefold() in heading.casefold()]
    assert header[:column] + header[column + 1 :] == others.split(",")
    assert [row[column] for row in rows if "00073419" in "".join(row)] == ["7.5"]
    assert sum("6.25" in row for row in rows) == (title == "quiz 1")
    assert any("Nobody" in note for note in filled.notes)


@pytest.mark.parametrize("book", [CANVAS, BLACKBOARD, BRIGHTSPACE])
@pytest.mark.parametrize(
    ("most", "rescale", "grade", "note"),
    [
        ("2", True, "1.4", "are rescaled"),
        ("2.50", True, "1.75", "are rescaled"),
        ("2", False, "7", "not rescaled"),
        ("0", True, "7", "raw marks"),
        ("", True, "7", "raw marks"),
    ],
)
def test_a_total_is_rescaled_to_a_stated_maximum(fill, book, most, rescale, grade, note):
    filled = fill(book.format(most), rescale=rescale)
    assert grade in filled.rows[-1]
    assert note in filled.notes[1]


@pytest.mark.parametrize("book", [CANVAS, BLACKBOARD])
@pytest.mark.parametrize(("most", "grade"), [("2,50", "1.75"), ("1,000.00", "700")])
def test_a_maximum_may_have_a_comma(fill, book, most, grade):
    assert fill(book.format(most)).rows[-1][-1] == grade


def test_a_total_is_rescaled_from_its_own_papers_marks(fill):
    assert fill(CANVAS.format(10), [Grade("Al Bo", "12345", 4, 8)]).rows[-1][-1] == "5"


@pytest.mark.parametrize(
    ("heading", "title", "is_filled"),
    [
        ("Quiz 2: Regression (Real)", "Quiz 2: Regression", True),
        ("Quiz 2: Regression (Real)", "Regression", False),
        ("Quiz: Quiz 2: Regression (Real)", "Quiz 2: Regression", True),
        ("Quiz: Regression (Real)", "Quiz: Regression", True),
        ("Assignment: Regression (Real)", "Regression", True),
        ("Quiz 1.1 (Real)", "Quiz 11", False),
        ("Quiz 1", "quiz 1", True),
    ],
)
def test_a_moodle_item_is_known_by_its_whole_name(fill, heading, title, is_filled):
    rows = fill(f"{MOODLE},{heading}\nAl,Bo,12345,a@b.c,-", title=title).rows
    assert [row[4:] for row in rows] == [[heading if is_filled else title], ["7"]]


@pytest.mark.parametrize(
    ("grade", "cells"),
    [
        (Grade("", "AL@b.c", 7, 10), ["7", "", ""]),
        (Grade("Al Bo", "", 7, 10, "al2@b.c"), ["", "7", ""]),
        (Grade("Al Bo", "99", 7, 10, "al2@b.c"), ["", "7", ""]),
        (Grade("Al Bo", "", 7, 10), ["", "", ""]),
        (Grade("Cy Do", "", 7, 10), ["", "", "7"]),
        (Grade("Cy Do", "99", 7, 10), ["", "", ""]),
    ],
)
def test_without_an_id_an_email_or_an_unshared_name_finds_the_student(fill, grade, cells):
    filled = fill(f"{MOODLE}\nAl,Bo,,al@b.c\nAl,Bo,,al2@b.c\nCy,Do,55555,cy@b.c", [grade])
    assert [row[-1] for row in filled.rows[1:]] == cells


def test_a_gradescope_roster_and_a_column_of_ids_are_refused(fill):
    with pytest.raises(InputError, match="not a gradebook"):
        fill((ROSTERS / "gradescope.csv").read_text(encoding="utf-8"))
    with pytest.raises(InputError, match="holds names or ids"):
        fill(f"{MOODLE}\nAl,Bo,12345,a@b.c", column="ID number")


def test_canvas_gets_its_identity_columns_in_its_own_order(fill):
    book = 'Section,Notes,Quiz 1 (4),ID,Student\n,,2,,Points Possible\nS,"a\nb",,12345,"Bo, Al"'
    assert fill(book).rows[2] == ["Bo, Al", "12345", "S", "1.4"]
