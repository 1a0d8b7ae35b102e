"""Each part as a question of its own, for platforms that cannot hold several in one."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from quizsmith.output.platforms._content import Content, Element, Pool, add, written_parts
from quizsmith.output.platforms._numbers import HOW_TO_TYPE, accepted_range, as_asked, digits
from quizsmith.output.platforms._whole_answers import (
    NONE_OF_THESE,
    lettered_lists,
    whole_answers,
)
from quizsmith.record.question import CHOICE_LETTERS, DrawnQuestion, Kind, Part, indexes

_TOO_LONG_TO_TYPE = 10**16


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


def item_pools(
    pools: Sequence[Pool], content: Content, *, asked_whole: Collection[Kind], most_places: int
) -> tuple[dict[str, list[Item]], list[str]]:
    """A pool for each part, and notes. A number with over `most_places` is asked scaled up."""

    def item(title: str, question: DrawnQuestion, part: Part) -> Item:
        text = content.stem(question) + str(content.block(part.prompt))
        text += lettered_lists(part, content) if part.kind in asked_whole else ""
        feedback = content.working_before(question, part) + content.solution(question, part)
        bare = Item(title, part.points, text, feedback, content.take_images())
        if part.kind == "number":
            return _with_number(bare, part, content, most_places)
        if part.kind in asked_whole:
            answers = whole_answers(question, part)
            right = list(answers).index(indexes(part.answer))
            return replace(bare, choices=tuple(answers.values()), right=(right,))
        return _with_choices(bare, part, content)

    found: dict[str, list[Item]] = {}
    notes = written_parts(pools)
    for pool in pools:
        for index, first in enumerate(pool.variants[0].parts):
            name = f"{pool.name} ({first.label})" if len(pool.variants[0].parts) > 1 else pool.name
            if first.kind == "text":
                continue
            if first.kind in asked_whole:
                notes.append(f"Asked {name} as a multiple choice among whole answers.")
            found[name] = [
                item(f"{name} #{n}", question, question.parts[index])
                for n, question in enumerate(pool.variants, start=1)
            ]
    return found, notes


def _with_number(item: Item, part: Part, content: Content, most_places: int) -> Item:
    answer, _ = as_asked(part, part.answer)
    places = part.decimals or 0
    power = min(0, places) if abs(answer) >= _TOO_LONG_TO_TYPE else max(0, places - most_places)
    text = item.text
    if part.unit:
        text += f"<p>Give the number alone, in {content.inline(part.unit)}.</p>"
    if power:
        factor = f"{10 ** abs(power)}" + f" (10<sup>{abs(power)}</sup>)" * (abs(power) > 3)
        text += (
            f"<p>Then {'multiply' if power > 0 else 'divide'} it by {factor}, and enter that.</p>"
        )
    key, low, high = (digits(n * Fraction(10) ** power) for n in (answer, *accepted_range(part)))
    return replace(item, text=f"{text}<p>{HOW_TO_TYPE}</p>", answer=key, low=low, high=high)


def _with_choices(item: Item, part: Part, content: Content) -> Item:
    # The working names choices by their letters.
    choices = tuple(f"{CHOICE_LETTERS[i]}. {content.option(c)}" for i, c in enumerate(part.choices))
    if part.kind == "choice":
        return replace(item, choices=choices, right=indexes(part.answer))
    right = indexes(part.answer) or (len(choices),)
    return replace(item, choices=(*choices, NONE_OF_THESE), right=right, is_multiple=True)


def add_choice_test(test: Element, item: Item, idents: Sequence[str], response: str) -> None:
    """QTI's condition for full marks: the right choice; or each right one and no other."""
    if not item.is_multiple:
        add(test, "varequal", idents[item.right[0]], respident=response)
        return
    every = add(test, "and")
    for index, ident in enumerate(idents):
        add(every, "varequal" if index in item.right else "not/varequal", ident, respident=response)
