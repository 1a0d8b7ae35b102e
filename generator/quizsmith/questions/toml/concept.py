"""Concept questions, which are data: pools of items and cases in a TOML file."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from quizsmith.questions.draw import Draw
from quizsmith.questions.problem import Pairing, Problem, Statement
from quizsmith.questions.toml.heading import Heading, Table
from quizsmith.questions.toml.text import DataProblem, filled

Case = dict[str, Any]


class Item(Table):
    """One thing to ask. A part without items is its own one item."""

    text: str = ""
    answer: str | bool | None = None
    why: str = ""
    wrong: dict[str, str] = {}
    marking: list[str] = []
    group: str = ""
    """Items of one group give each other away, so are never drawn together."""
    practice: bool = False
    """For students to practise on. The items that are not marked so are for exams."""


class ConceptPart(Item):
    kind: Literal["choice", "multi", "order", "match", "text"]
    prompt: str
    points: Annotated[float, Field(gt=0)] = 1
    choices: list[str] = []
    count: Annotated[int, Field(ge=2, le=12)] = 4
    item: list[Item] = []

    @property
    def pool(self) -> list[Item]:
        return self.item or [self]

    @property
    def wanted(self) -> int:
        """How many items a draw takes."""
        return 1 if self.kind in ("choice", "text") else self.count

    @model_validator(mode="after")
    def _items_suit_kind(self) -> Self:
        is_pooled = self.kind in ("multi", "order", "match")
        groups = {item.group or index for index, item in enumerate(self.item)}
        if is_pooled and len(groups) < self.count:
            raise ValueError(f"count is {self.count}, so it needs as many [[part.item]] tables")
        kinds: dict[str, type] = {"multi": bool, "order": type(None)}
        for number, item in enumerate(self.pool, start=1):
            wanted = kinds.get(self.kind, str)
            if not isinstance(item.answer, wanted):
                form = {"multi": "answer = true or false", "order": "no answer"}
                raise ValueError(
                    f"item {number} takes {form.get(self.kind, 'an answer in quotes')}"
                )
            if self.kind == "choice" and not (self.choices or self.wrong or item.wrong):
                raise ValueError(f"item {number} has no wrong choices. Give choices, or wrong")
            named = (str(item.answer), *item.wrong) if self.choices else ()
            if unknown := [n for n in named if n not in self.choices and "{{" not in n]:
                raise ValueError(f'in item {number}, "{unknown[0]}" is not one of the choices')
        return self


class Concept(Heading):
    part: Annotated[list[ConceptPart], Field(min_length=1, max_length=26)]
    case: list[Case] = []
    """One is drawn, and its fields fill the `{{ values }}` everywhere."""

    def pose(
        self, draw: Draw, cases: Sequence[Case] = (), pools: Sequence[Sequence[Item]] = ()
    ) -> Problem:
        """From all its cases and items, unless some are given."""
        cases = cases or self.case or [{}]
        case = draw.choice(draw.unasked(cases, _case_text) or cases)
        problem = DataProblem(self.prompt, **case)
        groups_used: set[str] = set()
        for part, pool in zip(self.part, pools or [p.pool for p in self.part], strict=True):
            _ask(problem, part, drawn_items(part, pool, draw, groups_used), case)
        return problem


def _case_text(case: Case) -> str:
    return max((value for value in case.values() if isinstance(value, str)), key=len, default="")


def drawn_items(
    part: ConceptPart, pool: Sequence[Item], draw: Draw, groups_used: set[str]
) -> list[Item]:
    items: list[Item] = []
    shuffled = draw.shuffled(pool)
    fresh = set(map(id, draw.unasked(shuffled, lambda item: item.text)))
    for item in sorted(shuffled, key=lambda item: id(item) not in fresh):
        if len(items) < part.wanted and item.group not in groups_used:
            items.append(item)
            groups_used.update([item.group] if item.group else [])
    draw.require(len(items) == part.wanted, "enough items are left from different groups")
    answers = Counter(item.answer for item in items)
    if part.kind == "multi":
        draw.require(len(answers) == 2, "some are true and some false")
    if part.kind == "match":
        most = len(items) - 1 if len(part.choices) <= 2 else (len(items) + 1) // 2
        draw.require(max(answers.values()) <= most, "the answers are spread over the choices")
    return items


def _ask(problem: Problem, part: ConceptPart, items: list[Item], case: Case) -> None:
    first = items[0]
    prompt = f"{first.text} {part.prompt}".strip()
    match part.kind:
        case "choice":
            right = filled(str(first.answer), case)
            if part.choices and right not in part.choices:
                raise ValueError(f'"{right}" is not one of the choices')
            named = dict.fromkeys(part.choices, "") | part.wrong | first.wrong
            wrong = {filled(choice, case): name for choice, name in named.items()}
            wrong.pop(right, None)
            written = [filled(choice, case) for choice in part.choices]
            why = first.why or part.why
            problem.choose(prompt, right, wrong, why=why, points=part.points, written=written)
        case "text":
            marking = first.marking or part.marking
            problem.explain(prompt, str(first.answer), marking=marking, points=part.points)
        case "multi":
            statements = [Statement(item.text, bool(item.answer), item.why) for item in items]
            problem.select(part.prompt, statements, points=part.points)
        case "order":
            in_order = sorted(items, key=part.item.index)
            why = " ".join(filter(None, [part.why, *(item.why for item in in_order)]))
            problem.order(part.prompt, [i.text for i in in_order], why=why, points=part.points)
        case "match":
            pairings = [Pairing(item.text, str(item.answer), item.why) for item in items]
            problem.match(part.prompt, pairings, choices=part.choices, points=part.points)
