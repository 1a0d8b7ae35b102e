"""Who gets which paper. A later build never moves anyone who already has one."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice, product
from string import ascii_uppercase

from quizsmith.exam.limits import MOST_VERSIONS
from quizsmith.record.exam import Seat, Student
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.accommodations import Accommodations

# Windows allows no file of these names, and R reads NA as missing.
_UNFIT_LABELS = frozenset(("AUX", "CON", "NUL", "PRN", "NA"))


@dataclass(frozen=True)
class Seating:
    """What the command line asks for. `students` are in name order."""

    versions: int | None = None
    students: Sequence[Student] | None = None
    spares: int = 0
    add_versions: int = 0


def labels(how_many: int) -> list[str]:
    """A to Z, then AA, AB and so on."""
    return list(islice(_every_label(), how_many))


def unnamed_seats(how_many: int) -> list[Seat]:
    return [_alone(label) for label in labels(how_many)]


def class_seats(seating: Seating, dealt: int | None, earlier: Sequence[Seat]) -> list[Seat]:
    """A paper for each student, and then the unnamed ones. `dealt` versions are shared out."""
    students = seating.students
    if students is None:
        students = [seat.student for seat in earlier if seat.student]
    unnamed = [seat for seat in earlier if not seat.student]
    spares = max(0, seating.spares - len(unnamed))
    if len(students) + len(unnamed) + spares + seating.add_versions > MOST_VERSIONS:
        raise InputError(f"that is over the limit of {MOST_VERSIONS:,} papers.", "Split the class.")
    kept = _own_seats(students, [seat for seat in earlier if seat.student])
    dealer = _PaperDealer(labels(dealt or 0), earlier, [seat for seat in kept if seat])
    named = [seat or dealer.seat(student) for seat, student in zip(kept, students, strict=True)]
    unnamed += [dealer.seat(None) for _ in range(spares)]
    return [*named, *unnamed, *(dealer.alone(None) for _ in range(seating.add_versions))]


def accommodated(
    seats: Sequence[Seat], earlier: Sequence[Seat], asked: Accommodations, date: str
) -> list[Seat]:
    """New papers take the `date`. What the roster has no column for stays as it was.

    The students' papers come first, in name order.
    """
    before = {seat.label: seat for seat in earlier}
    result = []
    for place, seat in enumerate(seats):
        was = before.get(seat.label) or replace(seat, date=date)
        minutes = asked.minutes[place] if seat.student and asked.minutes else was.minutes
        size = asked.font_sizes[place] if seat.student and asked.font_sizes else was.font_size
        result.append(replace(seat, date=was.date, minutes=minutes, font_size=size))
    return result


def accommodation_changes(earlier: Sequence[Seat], seats: Sequence[Seat]) -> Iterator[str]:
    def terms(seat: Seat) -> str:
        time = f"{seat.minutes:g} minutes" if seat.minutes else "the usual time"
        return f"{time} and {f'{seat.font_size}-point' if seat.font_size else 'the usual'} type"

    before = {seat.label: seat for seat in earlier}
    for seat in seats:
        was = before.get(seat.label)
        if was and seat.student and terms(was) != terms(seat):
            yield f"{seat.label}: {seat.student.name} now has {terms(seat)} (was {terms(was)})"
        elif not was and seat.date:
            yield f'{seat.label}: dated "{seat.date}"'


def _own_seats(students: Sequence[Student], earlier: Sequence[Seat]) -> list[Seat | None]:
    """The paper that each student already has, found by the surest sign first."""
    signs: list[Callable[[Student], object]] = [
        lambda student: student,
        lambda student: (_bare(student.id), student.name.casefold()),
        lambda student: student.id,
        lambda student: _bare(student.id),
        lambda student: student.name.casefold(),
    ]
    free = {seat: seat.student for seat in earlier if seat.student}
    kept: list[Seat | None] = [None] * len(students)
    for sign in signs:
        seats = defaultdict(list)
        for seat, holder in free.items():
            seats[sign(holder)].append(seat)
        waiting = {index: student for index, student in enumerate(students) if not kept[index]}
        claims = Counter(map(sign, waiting.values()))
        for index, student in waiting.items():
            if not sign(student) or not (found := seats[sign(student)]):
                continue
            if sign is not signs[0] and max(len(found), claims[sign(student)]) > 1:
                raise InputError(
                    "the roster's ids differ from the record's, so it is unclear which paper is "
                    f"{student.name}'s.",
                    "Use the ids as the course's platform gives them.",
                )
            seat = found.pop(0)
            stored = free.pop(seat)
            student = replace(student, section=student.section or stored.section)
            kept[index] = replace(seat, student=_with_whole_id(student, stored.id))
    if earlier and not any(kept):
        raise InputError(
            "no student on the roster is in the record, so every paper would be removed.",
            f"Give the whole class list, or leave out {setting('earlier')} to start afresh.",
        )
    return kept


def _bare(id: str) -> str:
    """What a spreadsheet leaves of an id that it takes for a number."""
    return re.sub(r"^0+(?=.)|[.,]0+$", "", id.casefold())


def _with_whole_id(student: Student, stored: str) -> Student:
    is_padded = student.id.endswith(stored) and student.id != stored
    is_damaged = _bare(student.id) == _bare(stored) and not is_padded
    is_lost = re.fullmatch(r"(\d([.,]\d+)?[eE]\+\d+)?", student.id)
    return replace(student, id=stored) if is_damaged or is_lost else student


class _PaperDealer:
    def __init__(self, shared: list[str], earlier: Sequence[Seat], staying: Sequence[Seat]) -> None:
        self._shared = shared
        self._sizes = Counter(seat.variant for seat in staying)
        self._used = {seat.label for seat in earlier}
        # Past every earlier label, so that a dropped student's is not given to another.
        last = max([*shared, *(s.variant for s in earlier)], key=lambda v: (len(v), v), default="")
        self._fresh = (v for v in _every_label() if (len(v), v) > (len(last), last))

    def seat(self, student: Student | None) -> Seat:
        if not self._shared:
            return self.alone(student)
        variant = min(self._shared, key=self._sizes.__getitem__)
        self._sizes[variant] += 1
        label = next(name for n in count(1) if (name := f"{variant}{n}") not in self._used)
        self._used.add(label)
        return Seat(label=label, variant=variant, stream=variant, student=student)

    def alone(self, student: Student | None) -> Seat:
        return _alone(next(self._fresh), student)


def _alone(label: str, student: Student | None = None) -> Seat:
    stream = f"id {student.id}" if student and student.id else label
    return Seat(label=label, variant=label, stream=stream, student=student)


def _every_label() -> Iterator[str]:
    every = ("".join(letters) for n in count(1) for letters in product(ascii_uppercase, repeat=n))
    return (label for label in every if label not in _UNFIT_LABELS)
