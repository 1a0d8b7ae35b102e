"""What must hold of every single draw."""

import math
import re
from collections.abc import Iterator
from typing import cast

from quizsmith.output.figures.svg import svg
from quizsmith.output.pdf.for_print import ForPrint
from quizsmith.output.text import phrases
from quizsmith.output.text.markdown import NUMBER, formulas
from quizsmith.questions.contract.retype import false_claim
from quizsmith.questions.printable import alike
from quizsmith.record.question import (
    DrawnQuestion,
    FigureStep,
    FormulaStep,
    Part,
    TableStep,
    TextStep,
)

Fault = tuple[str, str]
"""Its kind, of which only the first is reported, and its message."""

_PAGE = ForPrint(40)
_CODE = re.compile(r"```.*?```|`[^`]*`", re.DOTALL)
_MATHS = re.compile(r"(?<!\\)\$\$?([^$]+)\$")
# Not the dollars of df$age, $5 and ($), nor the stars of x**2 and '**'.
_STRAY_MARKUP = re.compile(
    r"\\[a-z]+|(?<![\w)\].($])\$(?![\d$]|[A-Z]+\$?\d)"
    r"|(?<![\w)\]'‘“*])\*\*|(?<=\w)\*\*(?![\w(-])|\| ---"
)
_TWO_SIGNS = "two signs in a row"
_BLEMISHES = {
    _TWO_SIGNS: re.compile(r"(?<![-|] )(?<!-)[+−-] [−-](?!-)"),
    "a negative zero": re.compile(r"(?<![\w})|])[−-]0(\.0+)?(?!\.?\d)"),
    "a raw float": re.compile(r"\d\.\d{14,}|\de[+-]\d\d|\b(nan|inf)\b"),
    "a Python value": re.compile(r"Fraction\(|Exact\(|np\.\w+\(|\{\{ |frozenset"),
    "a plural for one": re.compile(
        r"(?<![\d.,\w])1 (years|months|days|hours|minutes|dollars|grams|metres|seats|items|units)\b"
    ),
}


def faults(question: DrawnQuestion, as_choices: DrawnQuestion) -> Iterator[Fault]:
    for part in question.parts:
        yield from _part_faults(part)
    for part in as_choices.parts:
        if alike(part.choices):
            yield "choices", f"part {part.label} has two choices that print alike"
        if part.kind == "choice" and len(part.choices) < 2:
            yield "few choices", f"part {part.label} has only one choice"
    for step in question.steps:
        if not isinstance(step, FormulaStep) or not step.line:
            continue
        if claim := false_claim(" ".join([*step.line[1:], step.answer]), must_read=True):
            yield "line", f"the line for {step.name} is false as printed: {claim}"
        printed = " ".join(map(phrases.on_one_line, step.line))
        if _BLEMISHES[_TWO_SIGNS].search(printed):
            yield _TWO_SIGNS, f'{_TWO_SIGNS} in the line for {step.name}: "{printed}"'
    for text in _texts(question):
        prose = _CODE.sub("code", text)
        for name, pattern in _BLEMISHES.items():
            if found := pattern.search(prose):
                yield name, f'{name}: "{prose[max(0, found.start() - 25) : found.end() + 15]}"'
    for text in _key_texts(question):
        for maths in formulas(text) if "$" in text and re.search("[=≈]|approx", text) else ():
            if claim := false_claim(maths):
                yield "note", f"the key says something false as printed: {claim}"


def unsettable(question: DrawnQuestion) -> Iterator[Fault]:
    """Raises `InputError` for LaTeX that cannot be set."""
    for step in question.steps:
        for piece in step.line if isinstance(step, FormulaStep) else ():
            _PAGE.maths(piece)
    in_key = (step.figure for step in question.steps if isinstance(step, FigureStep))
    for figure in (*question.figures, *in_key):
        if not figure.description:
            yield "description", "a figure has no description"
        if found := re.search(r"\\[a-z]+|\$[^\d]|\{\{", svg(figure)):
            yield "figure", f'a figure would print "{found[0]}": its text must be plain'
    for text in _texts(question):
        printed = re.sub(r"<(pre|code)\b.*?</\1>", "", _PAGE.block(text), flags=re.DOTALL)
        if found := _STRAY_MARKUP.search(printed):
            yield "markup", f'"{found[0]}" would print as it is typed, in "{text[:70]}"'


def _part_faults(part: Part) -> Iterator[Fault]:
    if re.search(r"(?<![\w$)}])\([a-f]\)", _MATHS.sub("", _CODE.sub("", part.prompt))):
        yield "letter", f"part {part.label} names another by its letter, which a spec can change"
    if part.kind == "text" and not part.marking:
        yield "marking", f"part {part.label} has no marking points"
    if part.kind != "number":
        if any(mistake.answer == part.answer for mistake in part.mistakes):
            yield "mistake", f"in part {part.label} the right answer is listed as a mistake"
        return
    low, high = part.accept or (math.nan, math.nan)
    if not all(map(math.isfinite, (low, high, cast(float, part.answer)))):
        yield "finite", f"the answer to part {part.label} is not finite"
    elif not low <= cast(float, part.answer) <= high:
        yield "interval", f"the answer to part {part.label} is outside its own interval"
    for mistake in part.mistakes:
        if low <= cast(float, mistake.answer) <= high:
            yield "mistake", f'in part {part.label}, "{mistake.name}" gives an accepted answer'


def _texts(question: DrawnQuestion) -> Iterator[str]:
    yield from question.wording
    yield from _key_texts(question)
    for part in question.parts:
        yield from (part.unit, *part.reasons, *phrases.wrong_answers(part))


def _key_texts(question: DrawnQuestion) -> Iterator[str]:
    """What the key asserts in words. A reason or a mistake may quote something false."""
    for part in question.parts:
        yield from (part.meaning, *part.marking, str(part.answer) if part.kind == "text" else "")
    for step in question.steps:
        if isinstance(step, TableStep):
            cells = (cell for row in (step.header, *step.rows, step.footer) for cell in row)
            yield from (step.caption, *(c for c in cells if not NUMBER.fullmatch(c)))
        elif isinstance(step, TextStep):
            yield from (step.label, step.text)
        elif isinstance(step, FormulaStep) and step.line:
            yield step.label
