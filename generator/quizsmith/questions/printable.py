"""Finds, as a question is drawn, the text that would not print as its author meant."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from quizsmith.runtime.errors import InputError
from quizsmith.runtime.escapes import swallowed
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Calculation, Decision, Finding, Note, Table

_DECIMAL = re.compile(r"(?<![\w.,])(?:\d+\.?\d*|\.\d+)(?![\d.,])")


def require_backslashes(text: str) -> None:
    if command := swallowed(text):
        raise InputError(
            f'Python read the start of "{command}" as a control character.',
            f'Put r before the quotes of text that has LaTeX: r"${command}$".',
        )


def require_printable(markdown: str) -> None:
    require_backslashes(markdown)
    # Draws differ in their digits, which cannot spoil a formula.
    if "$" in markdown and _fault(re.sub(r"\d", "1", markdown)):
        raise InputError(_fault(markdown))


def texts_of(work: Working) -> Iterator[str]:
    """All the Markdown that a solver wrote."""
    yield from work.mistakes
    for step in work.steps:
        match step:
            case Calculation():
                yield from (step.label, step.formula.title, *step.formula.where.values())
                yield from (f"${latex.strip(' ')}$" for latex in step.symbols.values())
            case Finding():
                yield from (step.label, step.how, f"${step.symbol}$" * bool(step.symbol))
            case Decision():
                yield from (step.label, step.because, *step.among)
            case Table():
                cells = (cell for row in (step.header, *step.rows, step.footer) for cell in row)
                yield from (step.caption, *(cell for cell in cells if isinstance(cell, str)))
            case Note():
                yield step.text


def alike(choices: Sequence[str]) -> tuple[str, str] | None:
    """Two choices that a student would read as one, such as 0.5, $0.5$ and .50."""
    seen: dict[str, str] = {}
    for choice in choices:
        reading = _reading(choice)
        if reading in seen:
            return seen[reading], choice
        seen[reading] = choice
    return None


@lru_cache(maxsize=8192)
def _fault(markdown: str) -> str:
    from quizsmith.output.text.markdown import formulas
    from quizsmith.output.text.maths_text import maths_text

    try:
        for latex in formulas(markdown):
            maths_text(latex)
    except InputError as fault:
        return str(fault)
    return ""


@lru_cache(maxsize=8192)
def _reading(choice: str) -> str:
    if "\n" in choice:
        return choice
    text = choice
    if re.search(r"[$*_`\\&]", choice):
        from quizsmith.output.terminal.questions import inline

        text = inline(choice).plain
    text = " ".join(unicodedata.normalize("NFC", text).replace("−", "-").replace("–", "-").split())
    # Code is about its very characters.
    if "`" in choice:
        return text
    text = _DECIMAL.sub(lambda number: f"{Decimal(number[0]).normalize():f}", text)
    return re.sub(r" ?([^\w\s.,]) ?", r"\1", text)
