"""Puts a question in the instructor's voice: their wording, symbols and spelling."""

import re
from collections.abc import Callable
from dataclasses import is_dataclass, replace
from functools import cache, lru_cache, partial
from typing import Any, TypeVar

from quizsmith.output.text.spelling import american
from quizsmith.questions.question import AcceptedDraw
from quizsmith.questions.rewording import STEM, reworded, samples_of, wording_of
from quizsmith.record.exam import Slot, Voice
from quizsmith.record.question import PART_LABELS, DrawnQuestion, FormulaStep, Part

Record = TypeVar("Record")
Drawn = TypeVar("Drawn", bound=DrawnQuestion)
Symbols = tuple[tuple[str, str], ...]

_PROSE = {"title", "prompt", "unit", "choices", "items", "reasons", "marking", "meaning", "text"}
_PROSE |= {"caption", "header", "rows", "footer", "description", "legend", "topic", "ticks"}
_HOLDERS = {"parts", "steps", "mistakes", "figures", "figure", "x", "y", "marks", "labels"}
_HOLDERS |= {"formulas"}
_LATEX = frozenset(("formula", "line", "latex"))
_MATHS = re.compile(r"```.*?```|`[^`\n]*`|\\\$|(\$\$?)(?!\s)(.+?)(?<![\s\\])\1", re.DOTALL)
_TOKEN = r"\\[A-Za-z]+|\\.|[^\s{}]"
_TAKES_ARGUMENT = ("_", "^", r"\hat", r"\bar", r"\tilde", r"\widehat", r"\overline", r"\mathbf")
_NO_SYMBOL = r"\\(?:text\w*|mathrm|operatorname|begin|end)\{[^{}]*\}|\\[A-Za-z]+|\\."


def asked(posed: AcceptedDraw, slot: Slot) -> DrawnQuestion:
    """The draw as the slot asks it."""
    voice = slot.voice
    drawn = restyled(posed.record(slot.parts, as_choices=slot.as_choices), voice)
    if voice.wording:
        restyle = partial(_prose, voice.spelling, voice.symbols)
        ours = wording_of(posed, slot.options)
        # A rare draw is worded unlike the rest. It keeps its own wording, which fits its key.
        fits = ours.texts.keys() == samples_of(posed.question, slot.options)[0].texts.keys()
        new = {k: reworded(text, ours.values, restyle) for k, text in voice.wording if fits}
        asks = zip(PART_LABELS, posed.problem.asks, strict=False)
        kept = [(label, ask) for label, ask in asks if label in (slot.parts or [label])]
        parts = list(drawn.parts)
        for index, (label, ask) in enumerate(kept):
            if label in new:
                rounding = ask.rounding if parts[index].kind == "number" else ""
                parts[index] = replace(parts[index], prompt=f"{new[label]} {rounding}".strip())
        drawn = replace(drawn, prompt=new.get(STEM, drawn.prompt), parts=tuple(parts))
    return framed(drawn, voice)


def framed(drawn: Drawn, voice: Voice) -> Drawn:
    """With the lines before and after its stem."""
    lines = (voice.before, drawn.prompt, voice.after)
    return replace(drawn, prompt="\n\n".join(filter(None, lines)))


def restyled(record: Record, voice: Voice) -> Record:
    """A question or a formula sheet, respelt and with other symbols. No name or id changes."""
    if voice.spelling == "uk" and not voice.symbols:
        return record
    changed: Record = _walk(record, partial(_prose, voice.spelling, voice.symbols))
    return changed


def _walk(value: Any, prose: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return prose(value) if value else value
    if isinstance(value, tuple):
        return tuple([_walk(one, prose) for one in value])
    if not is_dataclass(value) or isinstance(value, type):
        return value

    def latex(text: str) -> str:
        return prose(f"${text.strip()}$")[1:-1].join(re.split(r"(?s)\S(?:.*\S)?", text))

    changes = {}
    for name, old in vars(value).items():
        if not old:
            continue
        if name in _LATEX or (name == "answer" and isinstance(value, FormulaStep)):
            new = _walk(old, latex)
        elif name == "where":
            new = tuple((latex(symbol), prose(meaning)) for symbol, meaning in old)
        elif name == "comparison":
            new = replace(old, scores={prose(text): score for text, score in old.scores.items()})
        elif (
            name in _PROSE
            or name in _HOLDERS
            or name == "answer"
            or (name == "label" and not isinstance(value, Part))
            or (name == "name" and not hasattr(value, "part"))
        ):
            new = _walk(old, prose)
        else:
            continue
        if new != old:
            changes[name] = new
    return replace(value, **changes) if changes else value


@lru_cache(maxsize=16384)
def _prose(spelling: str, symbols: Symbols, markdown: str) -> str:
    def in_maths(found: re.Match[str]) -> str:
        return f"{found[1]}{_swapped(found[2], symbols)}{found[1]}" if found[1] else found[0]

    markdown = american(markdown) if spelling == "us" else markdown
    return _MATHS.sub(in_maths, markdown) if symbols else markdown


def _swapped(latex: str, symbols: Symbols) -> str:
    pattern, theirs = _finder(symbols)

    def swap(found: re.Match[str]) -> str:
        if not found.lastindex:
            return found[0]
        new, before = theirs[found.lastindex - 1], latex[: found.start()]
        if before.endswith(_TAKES_ARGUMENT) and len(new) > 1:
            return f"{{{new}}}"
        # A command's name would otherwise run on into the next letter.
        gap, after = " " * before[-1:].isalpha(), latex[found.end() : found.end() + 1]
        return f"{gap}{new}{' ' * after.isalpha()}"

    return pattern.sub(swap, latex)


@cache
def _finder(symbols: Symbols) -> tuple[re.Pattern[str], list[str]]:
    longest_first = sorted(symbols, key=lambda pair: -len(pair[0]))
    ours = "|".join(f"({_however_braced(symbol)})" for symbol, _ in longest_first)
    return re.compile(f"{ours}|{_NO_SYMBOL}"), [theirs for _, theirs in longest_first]


def _however_braced(symbol: str) -> str:
    r"""`\hat\beta_1` is also `\hat{\beta}_{1}`."""
    tokens = re.findall(rf"{_TOKEN}|[{{}}]", re.sub(rf"\{{\s*({_TOKEN})\s*\}}", r" \1 ", symbol))
    pieces = []
    for previous, token in zip(["", *tokens], tokens, strict=False):
        piece = re.escape(token) + "(?![A-Za-z])" * bool(re.fullmatch(r"\\[A-Za-z]+", token))
        pieces.append(rf"(?:{piece}|\{{{piece}\}})" if previous in _TAKES_ARGUMENT else piece)
    return r"\s*".join(pieces)
