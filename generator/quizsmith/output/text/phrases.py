"""What a key says of an answer, worded once for every medium. All of it is Markdown."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import cast

from quizsmith.output.text.needed import needed_steps
from quizsmith.output.text.slashes import with_slashes
from quizsmith.record.exam import Spelling
from quizsmith.record.figure import Figure
from quizsmith.record.labels import as_on_paper, choice_labels, own_names
from quizsmith.record.question import (
    CHOICE_LETTERS,
    DrawnQuestion,
    FormulaStep,
    Part,
    Step,
    TextStep,
    indexes,
)
from quizsmith.working.numbers import exact, fixed, show
from quizsmith.working.text import counted

HOW_TO_ANSWER = {
    "multi": "Give the letter of every one that applies.",
    "order": "Give the letters in order.",
    "match": "Give one letter for each number; a letter may be used more than once, or not at all.",
}


CREDIT = {"uk": "mark", "us": "point"}


def marks(points: float, spelling: Spelling = "uk") -> str:
    return f"{round(points, 4):g}\u00a0{CREDIT[spelling]}{'s' * (points != 1)}"


def bounds(part: Part) -> tuple[str, str] | None:
    """The accepted interval, rounded inward so that all within it is accepted."""
    if part.accept is None or part.decimals is None:
        return None
    places = part.decimals + 1
    scale = Fraction(10) ** places
    low, high = (exact(end) * scale for end in part.accept)
    return fixed(math.ceil(low) / scale, places), fixed(math.floor(high) / scale, places)


def accepted(part: Part) -> str:
    ends = bounds(part)
    return f"accept {ends[0]} to {ends[1]}" if ends else "exact" if part.kind == "number" else ""


def ruling(part: Part) -> str:
    """What amendments have done to the part, if anything."""
    if part.ruling != "accept":
        return f"**Amended: {'dropped' if part.ruling == 'drop' else 'full marks for all'}.**"
    also = [
        show(cast(float, x)) if part.kind == "number" else as_on_paper(part, x) for x in part.also
    ]
    return f"**Amended: also accept {' or '.join(also)}.**" if also else ""


def tags(part: Part) -> list[str]:
    """What stands before each choice in a list of them."""
    return ["" if own_names(part) else f"{label}." for label in choice_labels(part)]


def brief_answer(part: Part) -> str:
    if part.kind == "text":
        return "written"
    # Lettered choices that are capitals too, as in an order of points, are given both ways.
    are_names = (
        part.kind != "match"
        and not own_names(part)
        and part.choices
        and all(len(c) == 1 and c.isupper() for c in part.choices)
    )
    names = f" ({', '.join(part.choices[i] for i in indexes(part.answer))})" if are_names else ""
    return as_on_paper(part, part.answer) + names


def unit(part: Part) -> str:
    """What follows the answer's number."""
    if part.unit in ("", "%"):
        return part.unit
    return counted(part.shown, part.unit).removeprefix(part.shown)


def full_answer(part: Part) -> str:
    if part.kind == "text":
        return str(part.answer)
    letters = f"**{as_on_paper(part, part.answer)}**"
    if part.kind == "number":
        return letters + unit(part)
    if part.kind in ("choice", "order") and not own_names(part):
        texts = [part.choices[index] for index in indexes(part.answer)]
        return letters if any("\n" in text for text in texts) else f"{letters}. {' → '.join(texts)}"
    return letters


def labelled(step: TextStep) -> str:
    is_sentence = step.text[:1].isupper() and step.text[1:2].islower()
    return f"{step.label}{'.' if is_sentence else ':'} {step.text}"


def steps_for(question: DrawnQuestion, part: Part) -> list[Step]:
    """The working to print under a part."""
    return needed_steps(question, part)


def on_one_line(latex: str) -> str:
    return with_slashes(latex)


def ends_on_its_line(question: DrawnQuestion, part: Part) -> bool:
    """Whether the last line of the part's working already gives the answer."""
    steps = [s for s in steps_for(question, part) if not isinstance(s, FormulaStep) or s.line]
    steps = [step for step in steps if step.kind != "figure"]
    last = steps[-1] if steps else None
    return part.kind == "number" and isinstance(last, FormulaStep) and last.name == part.step


def figures_not_redrawn(question: DrawnQuestion) -> list[Figure]:
    """A key need not print a figure twice running, once bare and once with the solution."""
    steps = steps_for(question, question.parts[0])
    solved = [step.figure for step in steps if step.kind == "figure"]
    return [bare for bare in question.figures if not any(f.includes(bare) for f in solved)]


def reasons(part: Part) -> Iterator[str]:
    """Why each choice of a `multi` is in or out, and each item of a `match` goes where it does."""
    picked = indexes(part.answer)
    for index, why in enumerate(part.reasons if any(part.reasons) else ()):
        if part.kind == "match":
            yield f"**{index + 1}–{CHOICE_LETTERS[picked[index]]}.** {why}"
        else:
            yield f"**{choice_labels(part)[index]}: {'yes' if index in picked else 'no'}.** {why}"


def verdicts(part: Part) -> Iterator[str]:
    """As `reasons`, with the words of each choice or item, for a key that has not listed them."""
    picked = indexes(part.answer)
    choices = ["" if "\n" in choice or own_names(part) else choice for choice in part.choices]
    if part.kind == "match":
        leads = [
            f"{n + 1}–{CHOICE_LETTERS[pick]}. "
            + ("" if "\n" in item else f"{item.rstrip('.')} → ")
            + choices[pick]
            for n, (item, pick) in enumerate(zip(part.items, picked, strict=True))
        ]
    elif part.kind == "multi" and (any(part.reasons) or not part.step):
        leads = [
            f"{choice_labels(part)[n]}: {'yes' if n in picked else 'no'}. {choice}"
            for n, choice in enumerate(choices)
        ]
    else:
        return
    for lead, why in zip(leads, part.reasons or [""] * len(leads), strict=True):
        yield f"{lead.rstrip('. ')} — {why}" if why else lead.rstrip()


def wrong_answers(part: Part, *, bold: bool = False) -> Iterator[str]:
    """The marker's lines: "2.61: divided by n. Then 1.53 in (b) follows through."."""
    # Likeliest first: an answer that several mistakes give, and then in the author's order.
    for mistake in sorted(part.mistakes, key=lambda one: (one.follows, -len(one.ids))):
        # A number that follows through is listed under the part where it began.
        if mistake.follows and part.kind == "number":
            continue
        seen = as_on_paper(part, mistake.answer)
        text = f"{f'**{seen}**' if bold else seen}: {mistake.name.rstrip('.')}"
        text += ", carried forward." if mistake.follows else "."
        if mistake.then:
            later = " and ".join(f"{then.shown} in ({then.part})" for then in mistake.then)
            text += f" Then {later} follow{'s' * (len(mistake.then) == 1)} through."
        yield text
