import csv
import io
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizsmith.runtime.errors import InputError
from quizsmith.tables.roster import read_roster
from quizsmith.tables.sheet import read_sheet

ROSTERS = Path(__file__).parents[1] / "data" / "rosters"
EXPECTED = [(p["name"], p["id"]) for p in json.loads((ROSTERS / "expected.json").read_bytes())]
TWO = [("Robin Keller", "007"), ("Ana de Silva", "12")]


@pytest.fixture(scope="module")
def roster(tmp_path_factory):
    path = tmp_path_factory.mktemp("roster") / "class.csv"

    def read(text, *columns):
        path.write_text(text, encoding="utf-8")
        return read_roster(read_sheet(str(path)), *columns)

    return read


def people(roster):
    return [(person.student.name, person.student.id) for person in roster.people]


@pytest.mark.parametrize("path", sorted(ROSTERS.glob("*.[ctx]*")), ids=lambda path: path.name)
def test_each_platforms_download_gives_the_class(path):
    expected = [(name, id * (path.suffix != ".txt")) for name, id in EXPECTED]
    assert people(read_roster(read_sheet(str(path)))) == expected


def test_rows_that_are_not_students_are_named():
    notes = read_roster(read_sheet(str(ROSTERS / "canvas.csv"))).notes
    assert [note.split()[2] for note in notes] == ["2", "3", "10"]


def test_name_order_goes_by_last_name_whatever_its_accents(roster):
    found = roster("Zed Ávila\nAl Brown\nBo Abel\n").in_name_order
    assert [student.name for student in found] == ["Bo Abel", "Zed Ávila", "Al Brown"]


@pytest.mark.parametrize(
    "text",
    [
        "name,id\nRobin Keller,007\nAna de Silva,12\n",
        'STAT 101, spring\n\nSTUDENT NAME;Student_ID\n"Keller, Robin";007\n;\nde Silva, Ana;12\n',
        "Matr.-Nr.\tName\tVorname\n007\tKeller\tRobin\n12\tde Silva\tAna\n",
        'First,Last,SID,Role\nRobin,Keller,="007",Student\nT,A,3,TA\nAna,de Silva,12,student\n',
        "Name,ID\nRobin Keller,007\nName,ID\nAna de Silva,12\nTotal,2\nExported on 1 March 2027\n",
    ],
)
def test_ordinary_variations_read_alike(roster, text):
    assert people(roster(text)) == TWO


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Keller, Robin\nde Silva, Ana\n", ["", ""]),
        ("Class list\n\nRobin Keller\nAna de Silva\n", ["", ""]),
        ("00731,Robin Keller\n20412,Ana de Silva\n", ["00731", "20412"]),
    ],
)
def test_a_typed_list_needs_no_header(roster, text, ids):
    assert people(roster(text)) == list(zip(["Robin Keller", "Ana de Silva"], ids, strict=True))


def test_numbered_names_are_names(roster):
    assert len(roster("Student 1\nStudent 2\nStudent 3\n").people) == 3


@pytest.mark.parametrize("header", ["Who,Code", "Name,Code"])
def test_unclear_columns_are_listed_and_can_be_named(roster, header):
    text = f"{header}\nRobin Keller,00731\nAna de Silva,20412\n"
    with pytest.raises(InputError, match=r'2 "Code".*name_column=.*id_column='):
        roster(text)
    assert people(roster(text, header.split(",")[0], "code"))[0] == ("Robin Keller", "00731")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,id\nA B,7\nC D,8\nE F,7\n", 'id "7" is on lines 2 and 4'),
        ("name,id\nA B,2.05E+11\n", "Excel has shortened"),
        ("name,id,email\n,7,a@b\nA B,8,c@d\n", "has no name"),
        ("name,id\n", "no students"),
    ],
)
def test_a_faulty_roster_is_refused(roster, text, cause):
    with pytest.raises(InputError, match=cause):
        roster(text)


WORD = st.from_regex(r"[ZÉ林][aéñ'\"-]{1,6}", fullmatch=True)


@given(st.lists(st.tuples(WORD, WORD), min_size=1, max_size=6), st.sampled_from(",;\t"))
def test_whatever_a_spreadsheet_writes_reads_back(roster, names, separator):
    rows = [(first, last, f"00{n}") for n, (first, last) in enumerate(names)]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerows([("First name", "Last name", "ID"), *rows])
    assert people(roster(text.getvalue())) == [(f"{a} {b}", id) for a, b, id in rows]
