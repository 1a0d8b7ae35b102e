"""Rosters, against what the csv module was given to write."""

import csv
import io

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from quizsmith.runtime.errors import InputError
from quizsmith.tables.roster import read_roster
from quizsmith.tables.sheet import read_sheet

FIRST = ["José", "Mary Ann", "Zoë", "伟", "Jean-Luc"]
LAST = ["O'Neil", "de Silva", "Müller", "王", "Nguyễn"]
CELLS = ["", "Name", "First name", "Last name", "ID", "Role", "Ann Lee", "Lee, Ann", "00123", "TA"]
CELLS += ["a@b.c", "Total", "1.2E+8", '"', "#", "²", "sep=;", "\0"]


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    path = tmp_path_factory.mktemp("roster") / "class.csv"

    def read(data, *columns):
        path.write_bytes(data)
        roster = read_roster(read_sheet(str(path)), *columns)
        return [(person.student.name, person.student.id) for person in roster.people]

    return read


@given(
    st.lists(st.tuples(st.sampled_from(FIRST), st.sampled_from(LAST)), min_size=1, max_size=6),
    st.sampled_from([["First name", "Surname"], ["Student"], ["Full name"]]).flatmap(
        lambda names: st.permutations([*names, "Student ID", "Email", "Quiz 1"])
    ),
    st.sampled_from(",;\t"),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_columns_in_any_order_and_encoding_give_the_class(people, names, header, gap, end, code):
    text = io.StringIO()
    writer = csv.DictWriter(text, header, extrasaction="ignore", delimiter=gap, lineterminator=end)
    writer.writeheader()
    expected = [(f"{first} {last}", f"{n:06}") for n, (first, last) in enumerate(names, start=1)]
    for (first, last), (name, id) in zip(names, expected, strict=True):
        row = {"First name": first, "Surname": last, "Student": f"{last}, {first}"}
        writer.writerow(row | {"Full name": name, "Student ID": id, "Email": "a@b.c", "Quiz 1": 7})
    assert people(text.getvalue().encode(code)) == expected


tables = st.builds(
    lambda rows, gap: "\n".join(map(gap.join, rows)).encode(),
    st.lists(st.lists(st.sampled_from(CELLS), max_size=4), max_size=5),
    st.sampled_from(",;\t"),
)
columns = st.none() | st.sampled_from(["1", "2,1", "9", "0", "Name", ",", "²"])


@given(tables | st.binary(max_size=40), columns, columns)
@example(b'Name,ID\n", ",00123', None, None)
def test_junk_is_refused_or_gives_named_students_with_distinct_ids(people, data, name, id):
    try:
        found = people(data, name, id)
    except InputError:
        return
    ids = [id for _, id in found if id]
    assert found
    assert all(name for name, _ in found)
    assert len(set(ids)) == len(ids)
