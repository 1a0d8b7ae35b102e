"""A class's answers to one part, grouped by what they mean."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from quizsmith.record.boxes import Rect
from quizsmith.record.labels import with_names

GroupKind = Literal[
    "right",
    "other reading",
    "follows",
    "mistake",
    "close",
    "may follow",
    "other",
    "blank",
    "unsure",
    "written",
    "missing",
    "amended",
]
State = Literal["disputed", "left", "needs marks", "missing", "person", "machine"]
"""`left` awaits a look. `needs marks` has its reading, but awaits marks, a rule, or an earlier
part. `missing` has no page and nothing typed. The last two are settled, and say by whom."""

AWAITING: tuple[State, ...] = ("disputed", "left", "needs marks")

_TITLES: dict[GroupKind, str] = {
    "right": "Right",
    "other reading": "Right, on a second reading",
    "follows": "Follows through",
    "close": "Rounded too far",
    "may follow": "May follow through",
    "other": "Other answers",
    "blank": "Blank",
    "unsure": "Unsure",
    "written": "Written answers",
    "missing": "Missing",
    "amended": "Amended",
}


@dataclass(frozen=True, kw_only=True)
class StudentAnswer:
    id: str
    """For the desk's actions. It is safe in a URL, and changes if the page is replaced."""
    booklet: str
    part: str
    """By the spec's order of questions."""
    name: str
    """As printed on this paper."""
    page: str = ""
    """The scanned page's id. It is empty for a typed answer, or a missing page."""
    rect: Rect | None = None
    """To crop, in points. On a page that a person placed it is None: show the whole picture."""
    reading: str | None
    """Empty for a blank, and None if nothing was read."""
    others: tuple[str, ...] = ()
    right: str
    """This paper's right answer."""
    names: tuple[str, ...] = ()
    """What the paper calls its choices, if it prints no A, B, C. `as_printed` puts them in."""
    points: float
    marks: float | None
    """None until it is settled."""
    proposed: float | None
    """What it earns if this reading, and those of earlier parts, are confirmed."""
    state: State
    who: str = ""
    """The marker who settled it."""
    why: str = ""
    """Why a person must look."""
    kind: GroupKind
    mistake: str = ""
    ids: tuple[str, ...] = ()
    rubric: tuple[str, ...] = ()
    ticked: tuple[int, ...] = ()
    """A written part's marking points, and the indexes of those that it makes."""
    comment: str = ""

    def as_printed(self, reading: str | None) -> str:
        return with_names(reading or "", self.names)


@dataclass(frozen=True)
class Group:
    id: str
    kind: GroupKind
    state: State
    title: str
    answers: tuple[StudentAnswer, ...]
    credit: str
    """What to give the desk's `set_credit` for this group, if a rule can hold for it."""


def grouped(answers: Iterable[StudentAnswer]) -> list[Group]:
    """Those that await a person come first."""
    walls = defaultdict(list)
    for answer in answers:
        walls[answer.state, answer.kind, answer.ids].append(answer)
    groups = []
    for (state, kind, ids), wall in walls.items():
        title = wall[0].mistake if kind == "mistake" else _TITLES[kind]
        title = "Probably right" if (kind, state) == ("right", "left") else title
        # Mistakes that were made together each cost what they would alone.
        credit = "close" if kind == "close" else "" if "; and " in title else "+".join(ids)
        id = ".".join([state, kind, *ids]).replace(" ", "-")
        groups.append(Group(id, kind, state, title, tuple(wall), credit))
    states, kinds = get_args(State), get_args(GroupKind)
    return sorted(groups, key=lambda g: (states.index(g.state), kinds.index(g.kind), g.id))
