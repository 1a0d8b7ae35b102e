"""Each part as a question of its own, for platforms that cannot hold several in one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import combinations

from quizsmith.exchange.platforms._content import Content, Element, Pool, add, written_parts
from quizsmith.questions.choices import CHOICES
from quizsmith.questions.draw import Draw
from quizsmith.record.question import CHOICE_LETTERS, DrawnQuestion, Part, answer_text, indexes
from quizsmith.render.phrases import bounds
from quizsmith.solver.numbers import MINUS, exact
from quizsmith.solver.text import given


@dataclass(frozen=True)
class Item:
    """Its text is HTML. A number has `answer`, `low` and `high`; the others have `choices`."""

    title: str
    points: float
    text: str
    feedback: str
    images: list[str]
    is_multiple: bool = False
    choices: tuple[str, ...] = ()
    right: tuple[int, ...] = ()
    answer: str = ""
    low: str = ""
    high: str = ""


def for_programs(number: float | str | Fraction) -> str:
    """With no exponent, and the minus sign that programs read."""
    return given(exact(number.replace(MINUS, "-") if isinstance(number, str) else number)).replace(
        MINUS, "-"
    )


def item_pools(
    pools: Sequence[Pool], content: Content, most_places: int = 12
) -> tuple[dict[str, list[Item]], list[str]]:
    """A pool for each part, and notes. A number with over `most_places` is asked scaled up."""
    found: dict[str, list[Item]] = {}
    notes = written_parts(pools)
    for pool in pools:
        for index, first in enumerate(pool.variants[0].parts):
            name = f"{pool.name} ({first.label})" if len(pool.variants[0].parts) > 1 else pool.name
            if first.kind == "text":
                continue
            if first.kind in ("order", "match"):
                notes.append(f"Asked {name} as a multiple choice among whole answers.")
            found[name] = [
                _item(f"{name} #{n}", question, question.parts[index], content, most_places)
                for n, question in enumerate(pool.variants, start=1)
            ]
    return found, notes


def _item(
    title: str, question: DrawnQuestion, part: Part, content: Content, most_places: int
) -> Item:
    text = content.stem(question) + str(content.block(part.prompt))
    feedback = content.working_before(question, part) + content.solution(question, part)
    item = Item(title, part.points, text, feedback, content.take_images())
    if part.kind == "number":
        power = max(0, (part.decimals or 0) - most_places)
        ends = bounds(part) or (part.shown, part.shown)
        answer, low, high = (
            for_programs(exact(for_programs(n)) * 10**power) for n in (part.shown, *ends)
        )
        if part.unit:
            text += f"<p>Give the number alone, in {content.inline(part.unit)}.</p>"
        if power:
            text += f"<p>Then multiply it by {10**power}, and enter that.</p>"
        return replace(item, text=text, answer=answer, low=low, high=high)
    options = list(map(content.option, part.choices))
    if part.kind in ("choice", "multi"):
        # The working names choices by their letters.
        lettered = tuple(f"{CHOICE_LETTERS[i]}. {option}" for i, option in enumerate(options))
        is_multiple = part.kind == "multi"
        if is_multiple and not part.answer:
            return replace(item, choices=(*lettered, "None of these"), right=(len(options),))
        return replace(item, choices=lettered, right=indexes(part.answer), is_multiple=is_multiple)
    text += labelled_lines(
        [str(n) for n in range(1, len(part.items) + 1)], list(map(content.option, part.items))
    )
    text += labelled_lines(CHOICE_LETTERS, options)
    answers = _whole_answers(part, Draw(title, *question.wording))
    choices = tuple(answer_text(part, answer) for answer in answers)
    return replace(item, text=text, choices=choices, right=(answers.index(indexes(part.answer)),))


def labelled_lines(labels: Sequence[str], texts: Sequence[str]) -> str:
    return "".join(f"<p>{label}. {text}</p>" for label, text in zip(labels, texts, strict=False))


def _whole_answers(part: Part, draw: Draw) -> list[tuple[int, ...]]:
    """The right one and some others. Each comes from the one before, so none is central."""
    right = indexes(part.answer)
    answers = list(dict.fromkeys([right, *(indexes(m.answer) for m in part.mistakes)]))[
        : CHOICES - 1
    ]
    for _ in range(4 * CHOICES):
        near = [other for other in _neighbours(part, draw.choice(answers)) if other not in answers]
        if near and len(answers) <= CHOICES:
            answers.append(draw.choice(near))
    return draw.shuffled(answers)


def _neighbours(part: Part, answer: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for first, second in combinations(range(len(answer)), 2):
        swapped = list(answer)
        swapped[first], swapped[second] = answer[second], answer[first]
        yield tuple(swapped)
    for place in range(len(answer)) if part.kind == "match" else ():
        yield from (
            (*answer[:place], other, *answer[place + 1 :]) for other in range(len(part.choices))
        )


def add_choice_test(test: Element, item: Item, idents: Sequence[str], response: str) -> None:
    """QTI's condition for full marks: the right choice; or each right one and no other."""
    if not item.is_multiple:
        add(test, "varequal", idents[item.right[0]], respident=response)
        return
    every = add(test, "and")
    for index, ident in enumerate(idents):
        add(every, "varequal" if index in item.right else "not/varequal", ident, respident=response)
