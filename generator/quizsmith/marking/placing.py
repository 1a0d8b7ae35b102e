"""Puts together the machine's booklets and what people decided of pages and students."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import Any

from quizsmith.marking.booklets import Booklet, gather
from quizsmith.record.decisions import Value
from quizsmith.record.exam import Student, Version
from quizsmith.record.scans import ScannedPage
from quizsmith.runtime.errors import InputError

Agreed = Mapping[str, Mapping[str, Any]]
"""The decisions that stand undisputed, by subject:

`page/ID`      `as` "page", "extra" or "aside"; the `booklet`'s id; a page's `number`
`booklet/ID`   the `label` and `code` of a booklet that a person made
`student/ID`   a booklet's student, whose `name` and `id` are empty for nobody
"""


@dataclass
class _Pile:
    version: Version
    keys: list[str]
    """Its id, then any other by which it may have been known before more pages came."""
    student: Student | None = None
    sheets: list[tuple[int, ScannedPage]] = field(default_factory=list)
    extras: list[ScannedPage] = field(default_factory=list)


def own_id(label: str) -> str:
    """Of the booklet that was printed for a student."""
    return f"paper-{label}"


def student_key(student: Student) -> str:
    return (student.id.casefold().lstrip("0") or student.id) or student.name.casefold()


def checked(pages: Sequence[ScannedPage], versions: Mapping[str, Version]) -> list[ScannedPage]:
    """A page of a paper that has since been redrawn is another exam's."""
    ids, found = {page.id for page in pages}, []
    for page in sorted(pages, key=lambda page: (page.file, page.batch, page.index)):
        version = versions.get(page.label)
        if page.status == "matched" and (not version or version.code != page.code):
            page = replace(page, status="foreign", note="its paper is not in the record")
        found.append(page if page.repeats in ids or not page.repeats else replace(page, repeats=""))
    return found


def booklets_of(
    pages: Sequence[ScannedPage],
    versions: Mapping[str, Version],
    agreed: Agreed,
    disputed: Collection[str],
) -> list[Booklet]:
    """Each student of the record has one, even if it is empty."""
    placed = {page.id: agreed[key] for page in pages if (key := f"page/{page.id}") in agreed}
    piles = _piles(pages, versions, agreed, placed)
    by_key = {key: pile for pile in piles for key in pile.keys}
    for pile in piles:
        taken = (s for s in pile.sheets if s[1].id not in placed)
        pile.sheets = [sheet for sheet in taken if f"page/{sheet[1].id}" not in disputed]
    for page in pages:
        place = placed.get(page.id, {})
        if (home := by_key.get(place.get("booklet", ""))) and place["as"] == "extra":
            home.extras.append(page)
        elif home:
            home.sheets.append((place["number"], page))
    order = {label: index for index, label in enumerate(versions)}
    piles.sort(key=lambda pile: order[pile.version.label])
    return [_booklet(pile, agreed, disputed) for pile in piles]


def with_doubles_queried(booklets: Sequence[Booklet]) -> list[Booklet]:
    counts = Counter(student_key(booklet.student) for booklet in booklets if booklet.student)
    return [
        replace(booklet, query="this student has more than one booklet")
        if booklet.student and counts[student_key(booklet.student)] > 1
        else booklet
        for booklet in booklets
    ]


def placements(
    sheets: Sequence[ScannedPage],
    home: Booklet | None,
    version: Version,
    number: int | None,
    length: int,
    replaces: bool,
) -> dict[str, Value]:
    """The decisions that put the sheets in a booklet. Unknown ones count up from `number`."""
    values: dict[str, Value] = {}
    id = home.id if home else f"placed-{min((sheet.id for sheet in sheets), default='')}"
    if sheets and not home:
        values[f"booklet/{id}"] = {"label": version.label, "code": version.code}
    there, numbers = dict(home.pages if home else {}), count(number or -len(sheets))
    moved = {sheet.id for sheet in sheets}
    for sheet in sheets:
        fault = partial(InputError, file=sheet.file, place=f"page {sheet.index}")
        is_matched = sheet.status == "matched"
        at = sheet.number if is_matched else next(numbers)
        layouts = {page.layout for page in there.values() if page.status == "matched"}
        if is_matched and (sheet.label != version.label or layouts - {sheet.layout}):
            remedy = "Choose another booklet, or add it as an extra sheet."
            raise fault(f"it is from another printing, of paper {sheet.label}.", remedy)
        if not is_matched and not 1 <= at <= length:
            raise fault("it needs a page number.", f"Give one from 1 to {length}.")
        if (old := there.get(at)) and old.id != sheet.id:
            if not replaces or old.id in moved:
                raise fault(f"the booklet has a page {at} already.", "Set one of them aside.")
            values[f"page/{old.id}"] = {"as": "aside"}
        there[at] = sheet
        values[f"page/{sheet.id}"] = {"as": "page", "booklet": id, "number": at}
    return values


def _piles(
    pages: Sequence[ScannedPage], versions: Mapping[str, Version], agreed: Agreed, placed: Agreed
) -> list[_Pile]:
    own = {
        label: _Pile(version, [own_id(label)], version.student)
        for label, version in versions.items()
        if version.student
    }
    # Setting aside a page of an unnamed paper does not show that the others are one student's.
    discounted = {
        page.id
        for page in pages
        if page.label in own and (place := placed.get(page.id))
        if place["as"] != "page" or place["booklet"] == own_id(page.label)
    }
    piles = list(own.values())
    for sheets, is_whole in gather(pages, discounted):
        label = sheets[0].label
        if not (is_whole and label in own):
            piles.append(_Pile(versions[label], []))
        pile = own[label] if is_whole and label in own else piles[-1]
        pile.keys += [sheet.id for sheet in sheets]
        pile.sheets = [(sheet.number, sheet) for sheet in sheets]
    for subject, value in agreed.items():
        version = versions.get(value["label"]) if subject.startswith("booklet/") else None
        if version and version.code == value["code"]:
            piles.append(_Pile(version, [subject.removeprefix("booklet/")]))
    return piles


def _booklet(pile: _Pile, agreed: Agreed, disputed: Collection[str]) -> Booklet:
    claims = defaultdict(list)
    for number, sheet in pile.sheets:
        claims[number].append(sheet)
    subjects = [f"student/{key}" for key in pile.keys]
    named = next((Student(**agreed[key]) for key in subjects if key in agreed), pile.student)
    student = named if named and (named.name or named.id) else None
    query = "" if student else "this booklet has no student"
    if any(subject in disputed for subject in subjects):
        student, query = None, "its markers disagree on whose booklet it is"
    return Booklet(
        id=pile.keys[0],
        label=pile.version.label,
        student=student,
        pages={number: sheets[0] for number, sheets in sorted(claims.items()) if len(sheets) == 1},
        length=max((s.pages for _, s in pile.sheets if s.status == "matched"), default=0),
        extras=tuple(pile.extras),
        query=query,
    )
