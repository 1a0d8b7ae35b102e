"""Who gets which paper. A later build never moves anyone who already has one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice, product
from string import ascii_uppercase

from quizsmith.errors import InputError
from quizsmith.exam.limits import MOST_VERSIONS
from quizsmith.record.exam import Seat, Student

# Windows allows no file of these names, and R reads NA as missing.
_UNFIT_LABELS = frozenset(("AUX", "CON", "NUL", "PRN", "NA"))


@dataclass(frozen=True)
class Wishes:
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


def class_seats(wishes: Wishes, dealt: int | None, earlier: Sequence[Seat]) -> list[Seat]:
    """A paper for each student, and then the unnamed ones. `dealt` versions are shared out."""
    students = wishes.students
    if students is None:
        students = [seat.student for seat in earlier if seat.student]
    unnamed = [seat for seat in earlier if not seat.student]
    spares = max(0, wishes.spares - len(unnamed))
    if len(students) + len(unnamed) + spares + wishes.add_versions > MOST_VERSIONS:
        raise InputError(f"that is over the limit of {MOST_VERSIONS:,} papers. Split the class.")
    before = defaultdict(list)
    for seat in earlier:
        if seat.student:
            before[seat.student.id or seat.student.name].append(seat)
    kept = [
        replace(seats.pop(0), student=student)
        if (seats := before[student.id or student.name])
        else None
        for student in students
    ]
    usher = _Usher(labels(dealt or 0), earlier, [seat for seat in kept if seat])
    named = [seat or usher.seat(student) for seat, student in zip(kept, students, strict=True)]
    unnamed += [usher.seat(None) for _ in range(spares)]
    return [*named, *unnamed, *(usher.alone(None) for _ in range(wishes.add_versions))]


class _Usher:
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
