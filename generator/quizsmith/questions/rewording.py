"""A question's stem and parts as wording that an instructor can replace, with named values."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import reduce
from inspect import cleandoc
from itertools import accumulate

from quizsmith.questions.options import Settings
from quizsmith.questions.problem import Problem
from quizsmith.questions.question import AcceptedDraw, Question
from quizsmith.record.question import PART_LABELS
from quizsmith.runtime.errors import InputError, action, suggestion

STEM = "prompt"

_SLOT = re.compile(r"\{\{ (.+?) \}\}")
_NAMED = re.compile(r"\{\{\s*([\w.]+)\s*\}\}|\{\{ .*?\}\}")
_TABLE = re.compile(r"(?m)^\|.*\|(?:\n\|.*\|)+$")
_FIGURE = re.compile(r"(?<![\w^{.])(?<![-+] )\d+(?:\.\d+)?")
_SCENERY = frozenset(("owner", "subject", "subjects"))
_TOKEN = re.compile(r"(?s)\{\{ .*? \}\}|```.*?```|\$\$?[^$]+\$\$?|−?\d+(?:[.,]\d+)*|\w+|\s+|.")
_GAP = "\0"
_SAMPLES = 30


@dataclass(frozen=True)
class Wording:
    texts: dict[str, str]
    """Of the stem and of each part, by its label. A value stands as `{{ name }}`."""
    values: dict[str, str]
    """As printed."""


_studied: dict[object, tuple[dict[str, str], list[Wording]]] = {}


def _as_written(problem: Problem) -> Wording:
    names: dict[str, str] = {}
    values: dict[str, str] = {}

    def slot(source: str, wanted: str, printed: str) -> str:
        if source not in names:
            numbered = (f"{wanted}_{n}" for n in range(2, len(values) + 3))
            names[source] = next(name for name in (wanted, *numbered) if name not in values)
            values[names[source]] = printed
        return f"{{{{ {names[source]} }}}}"

    def value(found: re.Match[str]) -> str:
        path = re.search(r"[A-Za-z_][\w.]*", found[1])
        name = path[0].replace("_blocks", "data") if path else "value"
        return slot(found[1], name, problem.filled(found[0]))

    texts = {}
    parts = zip(PART_LABELS, (ask.part.prompt for ask in problem.asks), strict=False)
    for label, printed in [(STEM, problem.prompt), *parts]:
        template = problem.templates.get(printed, printed)
        text = printed if "{% " in template else cleandoc(template).strip()
        text = _TABLE.sub(lambda t: t[0] if "{{ " in t[0] else f"\0{t[0]}\0", text)
        pieces = enumerate(text.split("\0"))
        texts[label] = "".join(
            slot(piece, "data", piece) if index % 2 else _SLOT.sub(value, piece)
            for index, piece in pieces
        )
    return Wording(texts, values)


def reworded(text: str, values: Mapping[str, str], restyle: Callable[[str], str] = str) -> str:
    """Names are looked up, and nothing is run. Only the values are restyled."""

    def value(found: re.Match[str]) -> str:
        if found[1] not in values:
            raise InputError(f"no value {found[0]}.", suggestion(found[1] or "", values))
        printed = values[found[1]]
        if text.count("$", 0, found.start()) % 2 and "$" not in printed:
            return restyle(f"${printed}$")[1:-1]
        is_block = printed.startswith(("|", "```", "$$"))
        return f"\n\n{restyle(printed)}\n\n" if is_block else restyle(printed)

    return re.sub(r"\n{3,}", "\n\n", _NAMED.sub(value, text)).strip()


def wording_of(posed: AcceptedDraw, options: Settings) -> Wording:
    """It leaves out a text that this draw words unlike the others."""
    return _fitted(_as_written(posed.problem), _study(posed.question, options)[0])


def samples_of(question: Question, options: Settings | None = None) -> list[Wording]:
    frames, written = _study(question, options or {})
    return [_fitted(one, frames) for one in written]


def _study(question: Question, options: Settings) -> tuple[dict[str, str], list[Wording]]:
    """For each text, what all draws share, with gaps for the rest; and those draws."""
    key = (question.pose, repr(options))
    if key not in _studied:
        draws = (question.sample("wording", n, options=options) for n in range(_SAMPLES))
        written = [_as_written(drawn.problem) for drawn in draws]
        texts = {label: [w.texts.get(label, "") for w in written] for label in written[0].texts}
        _studied[key] = {label: reduce(_shared, all) for label, all in texts.items()}, written
    return _studied[key]


def _shared(frame: str, text: str) -> str:
    if _gaps(frame, text) is not None:
        return frame
    ours, theirs = _TOKEN.findall(frame), _TOKEN.findall(text)
    edits = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    shared = "".join("".join(ours[i:j]) if kind == "equal" else _GAP for kind, i, j, *_ in edits)
    return re.sub(r"\x00(?:[ ,]*\x00)+", _GAP, shared)


def _gaps(frame: str, text: str) -> list[str] | None:
    """What the text has in each gap of the frame. A gap never cuts a number or a formula."""
    edges = {0, *accumulate(map(len, _TOKEN.findall(text)))}
    first, *rest = frame.split(_GAP)
    if not rest or not text.startswith(first):
        return [] if frame == text else None
    found, start = [], len(first)
    for number, anchor in enumerate(rest, start=1):
        ends = [len(text) - len(anchor)] if number == len(rest) else sorted(edges)
        fits = (n for n in ends if n >= start and {start, n, n + len(anchor)} <= edges)
        if (end := next((n for n in fits if text.startswith(anchor, n)), None)) is None:
            return None
        found.append(text[start:end])
        start = end + len(anchor)
    return found


def _fitted(written: Wording, frames: Mapping[str, str]) -> Wording:
    texts, values = {}, dict(written.values)
    for label, frame in frames.items():
        if (gaps := _gaps(frame, written.texts.get(label, ""))) is None:
            continue
        for number, gap in enumerate(gaps, start=1):
            name = f"{'detail' if label == STEM else label}_{number}"
            values[name] = _NAMED.sub(lambda slot: written.values.get(slot[1], slot[0]), gap)
            frame = frame.replace(_GAP, f"{{{{ {name} }}}}", 1)
        texts[label] = frame
    used = {name for text in texts.values() for name in _NAMED.findall(text)}
    return Wording(texts, {name: value for name, value in values.items() if name in used})


def require_complete(question: Question, options: Settings, new: Mapping[str, str]) -> None:
    """Raises unless each new text can be filled in, and gives all that the old one gave."""
    samples = samples_of(question, options)
    first, steady = samples[0], samples[0].texts
    see = f"{action('show_questions', question.id)} has an option that prints our wording."
    for label, text in new.items():
        what = "its prompt" if label == STEM else f"part {label}"
        if label not in first.texts:
            known = ", ".join(list(first.texts)[1:])
            raise InputError(f'"{question.id}" has no part "{label}".', f"Its parts are {known}.")
        reworded(text, first.values)
        given = f"{text} {new.get(STEM, first.texts[STEM])}"
        kept = set(_NAMED.findall(given)) | _SCENERY
        lost = [
            f"{{{{ {name} }}}}"
            for name in _NAMED.findall(steady[label])
            if name not in kept
            and (
                re.search(r"\d", first.values[name])
                or any(sample.values.get(name) != first.values[name] for sample in samples)
            )
        ]
        lost += [n for n in _FIGURE.findall(steady[label]) if n not in _FIGURE.findall(given)]
        if lost:
            missing = ", ".join(dict.fromkeys(lost))
            cause = f"the new wording of {what} leaves out {missing}, which students need."
            raise InputError(cause, f"Put it in. {see}")
