"""The roster's columns for more time and larger type."""

import openpyxl
import pytest

from quizsmith.runtime.errors import InputError
from quizsmith.tables.accommodations import read_accommodations
from quizsmith.tables.roster import read_roster
from quizsmith.tables.sheet import read_sheet


def from_file(path):
    sheet = read_sheet(str(path))
    return read_accommodations(sheet, read_roster(sheet), 60, 1440, (8, 24))


@pytest.fixture
def read(tmp_path):
    def one_student(headings, cells, above=""):
        path = tmp_path / "class.csv"
        path.write_text(f"Name;ID;{headings}\n{above}Al Bo;1001;{cells}\n", "utf-8")
        return from_file(path)

    return one_student


@pytest.mark.parametrize(
    ("heading", "cell", "minutes"),
    [
        ("Minutes", "75", 75),
        ("MINUTES", "+15", 75),
        ("Minutes", "60", None),
        ("Time allowed (min)", "1.5 hours", 90),
        ("Extra time", "25 %", 75),
        ("Extra time", "33%", 80),
        ("Extra time", "1.5x", 90),
        ("Extra time", "×1,5", 90),
        ("Extra time", "1.5", 90),
        ("Extra time", "Time and a half", 90),
        ("Extra time", "+15", 75),
        ("extra_time", "20 min", 80),
        ("Extra time (%)", "50", 90),
        ("Extra minutes", "10", 70),
        ("Extra time", "No", None),
        ("Extra time", "", None),
    ],
)
def test_time_is_read_as_people_write_it(read, heading, cell, minutes):
    assert read(heading, cell).minutes == [minutes]


@pytest.mark.parametrize(
    ("headings", "cells", "size"),
    [
        ("Large print", "Yes", 18),
        ("Large print?", "20", 20),
        ("Large print", "FALSE", None),
        ("Font size", "16 pt", 16),
        ("Large print;Font size", "yes;22", 22),
    ],
)
def test_type_size_is_read_as_people_write_it(read, headings, cells, size):
    assert read(headings, cells).font_sizes == [size]


@pytest.mark.parametrize(
    ("headings", "cells", "cause"),
    [
        ("Extra time", "25", "has no unit"),
        ("Extra time", "yes", "is not a time"),
        ("Extra time", "150%", "whole time or the added time"),
        ("Minutes", "15", "comes to 15 minutes"),
        ("Font size", "40", "from 8 to 24"),
        ("Minutes;Extra time", "70;50%", "disagree"),
    ],
)
def test_a_doubtful_cell_is_refused_with_its_line(read, headings, cells, cause):
    with pytest.raises(InputError, match=f"line 2.*{cause}"):
        read(headings, cells)


@pytest.mark.parametrize(
    ("heading", "above"),
    [
        ("Minutes (48213)", ""),
        ("Minute paper", ""),
        ("Extra credit", ""),
        ("Time taken", ""),
        ("Minutes", "Points Possible;;100\n"),
    ],
)
def test_a_column_of_grades_gives_nobody_more_time(read, heading, above):
    assert read(heading, "85", above).minutes is None


def test_a_column_of_free_text_is_reported_as_unread(read):
    assert "was not read" in read("Accommodations", "quiet room, 25%").notes[0]


def test_a_percentage_in_a_workbook_is_a_share_of_the_time(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Name", "Extra time", "Large print"])
    book.active.append(["Al Bo", 0.25, True])
    book.active["B2"].number_format = "0%"
    book.save(tmp_path / "class.xlsx")
    assert from_file(tmp_path / "class.xlsx").notes[1] == "Al Bo has 75 minutes and 18-point type."
