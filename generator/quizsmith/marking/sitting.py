"""A class's booklets and answers, as they stand after what was scanned and decided."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from quizsmith.marking.booklets import Booklet
from quizsmith.marking.credit import credited
from quizsmith.marking.placing import (
    booklets_of,
    checked,
    own_id,
    student_key,
    with_doubles_queried,
)
from quizsmith.marking.scripts import MarkedPart, Response, Script
from quizsmith.marking.settling import Decided, Evidence, Settled, settle
from quizsmith.record.boxes import Box, PaperBoxes, Rect
from quizsmith.record.decisions import Opinion, differ
from quizsmith.record.exam import CreditRule, Version
from quizsmith.record.scans import Reading, ScannedPage

Rules = tuple[CreditRule, ...]
Layouts = Callable[[str], Sequence[PaperBoxes]]
"""Every printing of the paper with that label."""

_MARGIN = 9
"""Round a crop, in points, for ink that strays from its box."""
_GRID_HEADING = 1.2
"""The height of the letters or places over a grid's columns, in bubbles."""


class Sitting:
    """Besides those of `placing.Agreed`, the subjects of decisions are:

    `answer/ID`    the fields of `Decided`
    `comment/ID`   its `text`
    `credit/...`   the fields of a `CreditRule`
    """

    def __init__(
        self,
        versions: Mapping[str, Version],
        rules: Rules,
        pages: Sequence[ScannedPage],
        opinions: Mapping[str, list[Opinion]],
        layouts: Layouts,
        before: "Sitting | None",
    ) -> None:
        """What has not changed since `before` is not judged again."""
        self.versions: Mapping[str, Version] = versions
        self.opinions: Mapping[str, list[Opinion]] = opinions
        self._layouts = layouts
        self.pages = {page.id: page for page in checked(pages, versions)}
        self.disputed = {subject for subject, held in opinions.items() if differ(held)}
        self.agreed = {
            subject: value
            for subject, held in opinions.items()
            if subject not in self.disputed and (value := held[0].value)
        }
        self.rules: list[Rules] = self._rule_sets(rules)
        self._repeats: dict[str, list[ScannedPage]] = defaultdict(list)
        for page in self.pages.values():
            if page.repeats and f"page/{page.id}" not in self.agreed:
                self._repeats[page.repeats].append(page)
        self._judged: dict[tuple[str, int], tuple[object, list[Settled]]] = {}
        if before:
            self._judged |= before._judged
        found = booklets_of(list(self.pages.values()), versions, self.agreed, self.disputed)
        found = [self._with_length(booklet) for booklet in found]
        self._found: dict[str, Booklet] = {booklet.id: booklet for booklet in found}
        kept = self._untouched_rows(before) if before else {}
        self.rows: dict[str, list[Settled]] = {
            booklet.id: kept.get(booklet.id) or list(self._settled(booklet)) for booklet in found
        }
        self.sat = with_doubles_queried([booklet for booklet in found if self._is_sat(booklet)])
        """The booklets that have pages, or anything typed."""
        self.booklets = self._listed(found)
        self.answers = {one.answer.id: one for row in self.rows.values() for one in row}
        self.by_part = defaultdict(list)
        for booklet in self.sat:
            for one in self.rows[booklet.id]:
                self.by_part[one.answer.part].append(one.answer)

    def scripts(self) -> Iterator[tuple[Booklet, Script]]:
        """A script's line is its row in the table of what was read."""
        line = 1
        for booklet in self.booklets.values():
            student, version = booklet.student, self.versions[booklet.label]
            id, name = (student.id, student.name) if student else ("", "")
            first = next(iter(booklet.pages.values()), None)
            where = f" (paper {booklet.label}, {first.file}, page {first.index})" if first else ""
            row = Response(0, id, name, version, query=booklet.query and booklet.query + where)
            if not self._is_sat(booklet):
                yield booklet, Script(row.held("this student has no pages: absent?"), ())
            elif booklet.query and (student or version.student):
                yield booklet, Script(row.held(row.query), ())
            else:
                line += 1
                settled = self.rows[booklet.id]
                taken = {one.marked.name: one.taken for one in settled if one.taken is not None}
                row = replace(row, line=line, answers=taken)
                yield booklet, Script(row, tuple(one.marked for one in settled))

    def length(self, label: str, booklet: Booklet | None) -> int:
        """In pages: of the booklet, or else of the paper's longest printing."""
        known = booklet.length if booklet else 0
        return known or max((printing.pages for printing in self._layouts(label)), default=0)

    def _boxes(self, booklet: Booklet, number: int) -> Sequence[Box]:
        page = booklet.pages[number]
        printing = None if page.status == "matched" else self._printing(booklet)
        return [box for box in (printing or page).boxes if box.page == number]

    def _is_sat(self, booklet: Booklet) -> bool:
        is_typed = (one.answer.who for one in self.rows[booklet.id])
        return bool(booklet.pages or booklet.extras) or any(is_typed)

    def _listed(self, found: Sequence[Booklet]) -> dict[str, Booklet]:
        """An empty booklet is listed only for a student who has no other."""
        listed = {booklet.id: booklet for booklet in self.sat}
        seen = {student_key(booklet.student) for booklet in self.sat if booklet.student}
        for booklet in sorted(found, key=lambda booklet: booklet.id == own_id(booklet.label)):
            if booklet.student and (key := student_key(booklet.student)) not in seen:
                seen.add(key)
                listed[booklet.id] = booklet
        return {booklet.id: listed[booklet.id] for booklet in found if booklet.id in listed}

    def _printing(self, booklet: Booklet) -> PaperBoxes | None:
        code = self.versions[booklet.label].code
        layouts = {page.layout for page in booklet.pages.values() if page.status == "matched"}
        printings = (one for one in self._layouts(booklet.label) if one.code == code)
        return next((one for one in printings if not layouts or one.layout in layouts), None)

    def _with_length(self, booklet: Booklet) -> Booklet:
        printing = self._printing(booklet) if booklet.pages and not booklet.length else None
        return replace(booklet, length=printing.pages) if printing else booklet

    def _rule_sets(self, spec: Rules) -> list[Rules]:
        """One, or where markers disagree, one for each opinion."""
        held = [held for subject, held in self.opinions.items() if subject.startswith("credit/")]
        sets = []
        for turn in range(max(map(len, held), default=1)):
            values = (opinions[turn % len(opinions)].value for opinions in held)
            sets.append((*spec, *(_rule(value) for value in values if value)))
        return list(dict.fromkeys(sets))

    def _untouched_rows(self, before: "Sitting") -> dict[str, list[Settled]]:
        is_alike = (self.rules, self._repeats) == (before.rules, before._repeats)
        if self.versions is not before.versions or not is_alike:
            return {}
        subjects = self.opinions.keys() | before.opinions.keys()
        changed = {
            subject.partition("/")[2]
            for subject in subjects
            if self.opinions.get(subject) != before.opinions.get(subject)
        }
        return {
            id: row
            for id, row in before.rows.items()
            if self._found.get(id) == before._found[id]
            and changed.isdisjoint(one.answer.id for one in row)
        }

    def _settled(self, booklet: Booklet) -> Iterator[Settled]:
        version = self.versions[booklet.label]
        places: dict[str, tuple[ScannedPage, list[Box]]] = {}
        for number, page in booklet.pages.items():
            for box in self._boxes(booklet, number):
                places.setdefault(box.part, (page, []))[1].append(box)
        for number, question in enumerate(version.questions, 1):
            names = [f"{number}{part.label}" for part in question.parts]
            evidence = [self._evidence(booklet, name, places.get(name)) for name in names]
            scope = (None, question.slot.identity)
            rules = [[rule for rule in rules if rule.question in scope] for rules in self.rules]
            basis, key = (question, evidence, rules), (booklet.id, number)
            if key not in self._judged or self._judged[key][0] != basis:
                settled = settle(*key, question, evidence, partial(_credit, rules))
                self._judged[key] = basis, list(settled)
            yield from self._judged[key][1]

    def _evidence(
        self, booklet: Booklet, name: str, place: tuple[ScannedPage, list[Box]] | None
    ) -> Evidence:
        page, boxes = place or (None, [])
        id = answer_id(page.id if page else booklet.id, self.versions[booklet.label], name)
        subject, is_read = f"answer/{id}", page and page.status == "matched"
        value, is_disputed = self.agreed.get(subject), subject in self.disputed
        held = self.opinions[subject] if value or is_disputed else ()
        return Evidence(
            id=id,
            page=page.id if page else "",
            rect=_around(boxes) if is_read else None,
            reading=self._reading(page, name) if page and is_read else None,
            decided=Decided(**value) if value else None,
            who=", ".join(dict.fromkeys(opinion.who for opinion in held)),
            is_disputed=is_disputed,
            comment=self.agreed.get(f"comment/{id}", {}).get("text", ""),
        )

    def _reading(self, page: ScannedPage, name: str) -> Reading | None:
        reading = page.readings.get(name)
        for repeat in self._repeats.get(page.id, ()):
            again = repeat.readings.get(name)
            if reading and again and again.is_sure and again.text != reading.text:
                why = "a second scan of the page reads differently"
                others = (again.text, *reading.others)
                reading = replace(reading, is_sure=False, others=others, why=why)
        return reading


def answer_id(source: str, version: Version, name: str) -> str:
    """`source` is the id of its scanned page, or else of its booklet."""
    return f"{source}-{version.code}-{name}"


def _rule(value: Mapping[str, Any]) -> CreditRule:
    return CreditRule(**{**value, "question": tuple(value["question"])})


def _credit(rule_sets: Sequence[Sequence[CreditRule]], marked: MarkedPart) -> MarkedPart:
    first, *others = (credited(marked, rules) for rules in rule_sets)
    if all(other.marks == first.marks for other in others):
        return first
    return replace(first, marks=None, query="markers disagree on its credit rule")


def _around(boxes: Sequence[Box]) -> Rect:
    left, top, right, bottom = zip(*(box.rect for box in boxes), strict=True)
    is_grid = boxes[0].item is not None
    above = _MARGIN + is_grid * _GRID_HEADING * (bottom[0] - top[0])
    return min(left) - _MARGIN, min(top) - above, max(right) + _MARGIN, max(bottom) + _MARGIN
