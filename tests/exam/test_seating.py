from collections import Counter

import pytest

from quizsmith.exam.seating import Seating, class_seats
from quizsmith.record.exam import Student
from quizsmith.runtime.errors import InputError

CLASS = [Student(name=f"Student {n}", id=str(n)) for n in range(10)]
LATE = Student(name="Late", id="99")


def test_students_are_dealt_evenly_and_spares_go_on_from_there():
    seats = class_seats(Seating(students=CLASS, spares=2), 3, [])
    assert Counter(seat.variant for seat in seats) == {"A": 4, "B": 4, "C": 4}
    assert len({seat.label for seat in seats}) == 12
    assert [seat.student for seat in seats] == [*CLASS, None, None]


def test_comings_and_goings_move_nobody_else():
    for dealt in (None, 3):
        before = class_seats(Seating(students=CLASS, spares=1), dealt, [])
        after = class_seats(Seating(students=[LATE, *CLASS[1:]], add_versions=1), dealt, before)
        late, *others, make_up = after
        assert others == before[1:]
        assert {late.label, make_up.label}.isdisjoint(seat.label for seat in before)
        assert make_up.variant not in {seat.variant for seat in after[:-1]}


def test_two_students_of_one_name_and_no_id_keep_their_own_papers():
    twins = [Student(name="Robin Keller")] * 2
    before = class_seats(Seating(students=twins), None, [])
    assert before[0].stream != before[1].stream
    assert class_seats(Seating(students=[LATE, *twins]), None, before)[1:] == before


def named(*ids):
    return [Student(name=name, id=id) for name, id in zip(("Ann", "Bo"), ids, strict=True)]


@pytest.mark.parametrize("dealt", [None, 2])
@pytest.mark.parametrize(
    ("stored", "listed", "printed"),
    [
        (("00417", "00982"), ("417", "982"), ("00417", "00982")),
        (("00417", "00982"), ("417.0", "982.0"), ("00417", "00982")),
        (("417", "982"), ("00417", "00982"), ("00417", "00982")),
        (("0417", "417"), ("417", "0982"), ("0417", "0982")),
        (("ab1", "ab2"), ("AB1", "AB2"), ("ab1", "ab2")),
        (("123456789012", "9"), ("1.23457E+11", "9"), ("123456789012", "9")),
        (("1", "2"), ("", ""), ("1", "2")),
        (("", ""), ("1", "2"), ("1", "2")),
    ],
)
def test_students_keep_their_papers_however_their_ids_are_spelt(stored, listed, printed, dealt):
    before = class_seats(Seating(students=named(*stored)), dealt, [])
    after = class_seats(Seating(students=named(*listed)), dealt, before)
    assert [(s.label, s.stream) for s in after] == [(s.label, s.stream) for s in before]
    assert [seat.student for seat in after] == named(*printed)


@pytest.mark.parametrize(
    ("students", "cause"),
    [([LATE], "every paper would be removed"), ([Student(name="Twin", id="x")], "unclear")],
)
def test_a_roster_that_cannot_be_matched_is_refused(students, cause):
    before = class_seats(Seating(students=[Student(name="Twin", id=id) for id in "12"]), None, [])
    with pytest.raises(InputError, match=cause):
        class_seats(Seating(students=students), None, before)
