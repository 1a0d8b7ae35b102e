"""The contract that every question meets, built-in or not."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from quizsmith.questions.contract import effort, hinting, one_draw, promises
from quizsmith.questions.contract.spread import Spread
from quizsmith.questions.contract.tells import Tally, Tells
from quizsmith.questions.options import Setting
from quizsmith.questions.question import Question
from quizsmith.runtime.errors import InputError, setting

MOST_REJECTED = 0.75

_CLOSELY_CHECKED = 25
"""Setting and drawing again are slow, and their faults show early."""


@dataclass(frozen=True)
class Report:
    faults: list[str]
    distinct: int
    rejected: float
    hedges: Tally = field(default_factory=Tally)


def check(question: Question, draws: int) -> Report:
    """Draw number N is the one that is shown for the seed N."""
    first_of_kind: dict[str, str] = {}
    rejections: Counter[str] = Counter()
    spread, tells = Spread(question), Tells()
    for seed in range(draws):
        try:
            faults = list(_faults(question, seed, spread, tells, rejections))
        except InputError as fault:
            faults = [("crash", str(fault).removeprefix(f"{question.source}").lstrip(",: "))]
        for kind, message in faults:
            first_of_kind.setdefault(kind, f"{message} ({setting('seed', seed)})")
        if "crash" in first_of_kind:
            return Report(list(first_of_kind.values()), spread.distinct, 0)
    found = [*first_of_kind.values(), *spread.faults(), *tells.faults()]
    found += _option_faults(question, 1 + draws // 40)
    try:
        found += effort.faults(question)
    except InputError as fault:
        found.append(str(fault))
    tries = rejections.total() + draws
    rejected = rejections.total() / tries
    if rejected > MOST_REJECTED + 1 / tries**0.5:
        cause = rejections.most_common(1)[0][0]
        found.append(f'{rejected:.0%} of draws are rejected, most often for "{cause}"')
    return Report(found, spread.distinct, rejected, tells.hedges)


def _faults(
    question: Question, seed: int, spread: Spread, tells: Tells, rejections: Counter[str]
) -> Iterator[one_draw.Fault]:
    posed = question.sample(str(seed))
    rejections.update(posed.rejections)
    # In Python, a solver rejects such draws on purpose. A formula's author may not have seen it.
    for cause in posed.rejections if question.form == "formulas" else ():
        if "cannot be worked out" in cause:
            yield cause, f"on some draws, {cause}. Rule them out with require, or change the ranges"
    drawn = posed.record()
    has_numbers = any(part.kind == "number" for part in drawn.parts)
    as_choices = posed.record(as_choices=True) if has_numbers else drawn
    spread.add(drawn, as_choices)
    tells.add(drawn)
    yield from one_draw.faults(drawn, as_choices)
    if seed < _CLOSELY_CHECKED:
        yield from one_draw.unsettable(drawn)
        # A fixed question has no working to make a hint from.
        yield from hinting.faults(drawn) if question.form != "concept" else ()
        yield from promises.faults(drawn)
        yield from promises.faults(as_choices, promises_only=True)
        if question.sample(str(seed)).record() != drawn:
            yield "repeat", "the same seed gives different questions: use only `draw` for chance"
        posed.record([drawn.parts[seed % len(drawn.parts)].label])


def _option_faults(question: Question, draws: int) -> Iterator[str]:
    """Each end of each option, and all the options' first and last values together."""
    options = question.options if question.form == "python" else {}
    singles = [{name: v} for name, o in options.items() for v in _some(o.values) if v != o.default]
    together = [{name: o.values[end] for name, o in options.items()} for end in (0, -1)]
    for settings in singles + together * (len(options) > 1):
        flags = " ".join(setting("options", f"{name}={value}") for name, value in settings.items())
        for seed in range(draws):
            try:
                posed = question.sample(str(seed), options=settings)
                drawn = posed.record()
                found = [
                    *one_draw.faults(drawn, posed.record(as_choices=True)),
                    *one_draw.unsettable(drawn),
                ]
            except InputError as fault:
                found = [("crash", str(fault))]
            if found:
                yield f"{found[0][1]} ({setting('seed', seed)} {flags})"
                break


def _some(values: Sequence[Setting]) -> Sequence[Setting]:
    return values if len(values) <= 4 else [values[0], values[len(values) // 2], values[-1]]
