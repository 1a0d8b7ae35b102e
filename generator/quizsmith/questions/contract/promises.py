"""The judge must give a student who carries a named mistake on what the key says that they get."""

from collections.abc import Iterator

from quizsmith.marking.judge import judge
from quizsmith.record.question import Answer, DrawnQuestion, Part, answer_text
from quizsmith.working.numbers import exact, fixed

Case = tuple[Part, str, dict[str, Answer], str]
"""A part, what is written for it, the earlier answers, and the outcome that the key gives."""


def faults(question: DrawnQuestion, *, promises_only: bool = False) -> Iterator[tuple[str, str]]:
    """Asked as choices, a mistake's earlier answer may not be on offer: use `promises_only`."""
    ids = dict.fromkeys(id for p in question.parts for m in p.mistakes for id in m.ids)
    cases = [*_as_printed(question), *(case for id in ids for case in script_with(question, id))]
    for part, typed, given, promised in cases:
        outcome = judge(question, part, typed, given).outcome
        if outcome != promised and (promised == "follow-through" or not promises_only):
            yield (
                "follow-through",
                f"by the key, {typed} in part {part.label} is {promised} after the answers "
                f"{', '.join(map(str, given.values()))}, but it would be marked {outcome}",
            )


def _as_printed(question: DrawnQuestion) -> Iterator[Case]:
    """Each number in a line "Then 1.53 in (b) follows through"."""
    numbers = {part.label: part for part in question.parts if part.kind == "number"}
    for part, mistake in ((p, m) for p in question.parts for m in p.mistakes):
        for then in (then for then in mistake.then if then.part in numbers):
            later, given = numbers[then.part], {part.label: mistake.answer}
            for typed in then.shown.split(" or "):
                if judge(question, later, typed, {}).outcome != "right":
                    yield later, typed, given, "follow-through"


def script_with(question: DrawnQuestion, id: str) -> Iterator[Case]:
    """The answers of a student who makes that mistake, and no other."""
    given: dict[str, Answer] = {}
    following: set[tuple[str, str]] = set()
    for part in (part for part in question.parts if part.kind != "text"):
        mistake = next((mistake for mistake in part.mistakes if id in mistake.ids), None)
        answer = mistake.answer if mistake else part.answer
        is_carried = mistake and (part.label, mistake.ids[0]) in following
        outcome = "follow-through" if is_carried else "wrong" if mistake else "right"
        yield part, _written(part, answer), dict(given), outcome
        given[part.label] = answer
        for then in mistake.then if mistake else ():
            (later,) = (p for p in question.parts if p.label == then.part)
            following |= {(then.part, m.ids[0]) for m in later.mistakes if {*m.ids} & {*then.ids}}


def _written(part: Part, answer: Answer) -> str:
    """With all the places that are asked for."""
    if isinstance(answer, int | float) and part.kind == "number" and not part.figures:
        return fixed(exact(answer), 2 if part.decimals is None else part.decimals)
    return answer_text(part, answer)
