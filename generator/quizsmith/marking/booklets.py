"""Gathers scanned pages into booklets, and never puts two students' pages in one."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from quizsmith.record.exam import Student
from quizsmith.record.scans import ScannedPage


@dataclass(frozen=True, kw_only=True)
class Booklet:
    """One student's paper. With no `pages` it was typed in, or has yet to be scanned."""

    id: str
    """It is safe in a URL."""
    label: str
    student: Student | None = None
    pages: Mapping[int, ScannedPage] = field(default_factory=dict)
    """By number, in order. One that a person placed may have any status."""
    length: int = 0
    """How many pages it should have."""
    extras: tuple[ScannedPage, ...] = ()
    query: str = ""
    """Why its marks cannot go to a student yet."""

    @property
    def missing(self) -> list[int]:
        return [number for number in range(1, self.length + 1) if number not in self.pages]


def gather(
    pages: Sequence[ScannedPage], discounted: Collection[str]
) -> Iterator[tuple[list[ScannedPage], bool]]:
    """The sheets of each booklet that needs no person, and whether they are all of their paper's.

    The `discounted` pages are known not to show that a paper was photocopied.
    """
    papers = defaultdict(list)
    for page in sorted(pages, key=lambda page: page.number):
        if page.status == "matched" and not page.repeats and page.id not in discounted:
            papers[page.label].append(page)
    copied = set()
    for label, sheets in papers.items():
        if len({s.number for s in sheets}) == len(sheets) and len({s.layout for s in sheets}) == 1:
            yield sheets, True
        else:
            copied.add(label)
    runs = {frozenset(s.id for s in run): run for run in _runs(pages) if run[0].label in copied}
    uses = Counter(id for ids in runs for id in ids)
    for ids, run in runs.items():
        if all(uses[id] == 1 for id in ids):
            yield sorted(run, key=lambda sheet: sheet.number), False


def _runs(pages: Sequence[ScannedPage]) -> Iterator[list[ScannedPage]]:
    for stretch in _stretches(pages):
        length = stretch[0].pages
        whole, numbers = list(range(1, length + 1)), [sheet.number for sheet in stretch]
        chains: list[list[int]] = []
        for start in range(len(stretch)):
            if numbers[start : start + length] in (whole, whole[::-1]):
                if not chains or start >= chains[-1][-1] + length:
                    chains.append([])
                chains[-1].append(start)
        # Runs that overlap, as in 2 1 2 1 2, count only if they can be cut in just one way.
        for chain in chains:
            starts = range(chain[0], chain[-1] + 1, length)
            if starts[-1] == chain[-1] and set(starts) <= set(chain):
                yield from (stretch[start : start + length] for start in starts)


def _stretches(pages: Sequence[ScannedPage]) -> list[list[ScannedPage]]:
    """Neighbours of one printing, with blanks left out, and each repeat as its first scan."""
    by_id = {page.id: page for page in pages}
    stretches: list[list[ScannedPage]] = []
    following, printing = ("", 0), None
    for page in sorted(pages, key=lambda page: (page.batch, page.index)):
        if (page.batch, page.index) != following or page.status not in ("matched", "blank"):
            printing = None
        following = page.batch, page.index + 1
        if page.status == "matched":
            if printing != (page.label, page.layout):
                stretches.append([])
            printing, sheet = (page.label, page.layout), by_id.get(page.repeats, page)
            if stretches[-1][-1:] != [sheet]:
                stretches[-1].append(sheet)
    return stretches
