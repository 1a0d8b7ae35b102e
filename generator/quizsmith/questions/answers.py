"""Gives each part that rests on the working its answer, interval, mistakes and steps."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from quizsmith.questions.dependence import dependence, stored_comparison
from quizsmith.record import question as record
from quizsmith.record.figure import Figure
from quizsmith.record.question import OR, FollowThrough, Part, WrongAnswer
from quizsmith.working.intervals import Interval, accepted, with_every_mixture
from quizsmith.working.mistakes import MistakenAnswer, slips
from quizsmith.working.numbers import Number, fixed, places_once_rounded, rounded, show
from quizsmith.working.sheet import Outcome
from quizsmith.working.solution import Solution
from quizsmith.working.steps import Calculation, Table
from quizsmith.working.writeup.precision import Precision
from quizsmith.working.writeup.steps import pick_text, plain_number, write_up


@dataclass(frozen=True)
class Answered:
    parts: list[Part]
    steps: list[record.Step]


def answer(solution: Solution, parts: Sequence[Part], *, abridged: bool = False) -> Answered:
    """If the question is `abridged` to some of its parts, the working stops at the last one."""
    by_step = {part.step: part for part in parts if part.step}
    if len(by_step) < sum(bool(part.step) for part in parts):
        raise TypeError("two parts ask for the same step")
    asked = {name: part.decimals for name, part in by_step.items()}
    precision = Precision(solution.work, asked)
    intervals = accepted(solution, asked, precision.of_steps())
    steps = write_up(solution.work, precision, asked)
    intervals = with_every_mixture(intervals, steps, asked, precision.of_steps())
    figures = {name: part.figures for name, part in by_step.items() if part.figures}
    wrong = slips(solution, asked, intervals, figures)
    follows, cannot_follow = dependence(solution, by_step, steps)

    def completed(part: Part) -> Part:
        mistakes = (
            _wrong_answer(part, slip, by_step, solution.work.mistakes) for slip in wrong[part.step]
        )
        return replace(
            part,
            answer=_stored(part, solution.work.outcomes[part.step]),
            accept=_ends(intervals.get(part.step)),
            mistakes=tuple(mistake for mistake in mistakes if mistake),
            follows=tuple(follows[part.step]),
            cannot_follow=tuple(cannot_follow[part.step]),
            comparison=stored_comparison(solution.work, part.step),
        )

    owners = _owners(solution, parts, abridged)
    return Answered(
        [completed(part) if part.step else part for part in parts],
        [replace(step, part=owner) for step, owner in zip(steps, owners, strict=False)],
    )


def with_promises_kept(parts: Sequence[Part]) -> tuple[Part, ...]:
    """A key must not say that an answer follows through if it is not among the choices."""
    by_label = {part.label: part for part in parts}

    def on_offer(then: FollowThrough) -> FollowThrough:
        later = by_label[then.part]
        offered = (m.shown for m in later.mistakes if set(m.ids) & set(then.ids))
        return then if later.kind == "number" else replace(then, shown=" or ".join(offered))

    def kept(mistake: WrongAnswer) -> WrongAnswer:
        return replace(mistake, then=tuple(t for t in map(on_offer, mistake.then) if t.shown))

    return tuple(replace(part, mistakes=tuple(map(kept, part.mistakes))) for part in parts)


def _stored(part: Part, outcome: Outcome) -> record.Answer:
    if isinstance(outcome, Number):
        if part.decimals is not None:
            outcome = rounded(outcome, _places(part, outcome))
        return plain_number(outcome)
    if isinstance(outcome, str):
        return part.choices.index(outcome)
    indexes = [part.choices.index(option) for option in outcome]
    return tuple(indexes if isinstance(outcome, tuple) else sorted(indexes))


def _shown(part: Part, outcome: Outcome) -> str:
    if not isinstance(outcome, Number):
        return f"“{pick_text(outcome, part.choices)}”"
    if part.decimals is None:
        return show(outcome)
    # Places that suit 0.00123 would print a mistaken 1000 as 1000.00000.
    places = _places(part, outcome)
    return (
        show(outcome) if places > 4 and outcome == rounded(outcome, 2) else fixed(outcome, places)
    )


def _places(part: Part, number: Number) -> int:
    return places_once_rounded(number, part.figures) if part.figures else part.decimals or 0


def _ends(interval: Interval | None) -> tuple[float, float] | None:
    return (plain_number(interval.low), plain_number(interval.high)) if interval else None


def _wrong_answer(
    part: Part, slip: MistakenAnswer, by_step: dict[str, Part], ids: Mapping[str, str]
) -> WrongAnswer | None:
    picked = [slip.answer] if isinstance(slip.answer, str) else slip.answer
    if not isinstance(picked, Number) and not set(picked) <= set(part.choices):
        return None
    return WrongAnswer(
        name=OR.join(slip.names),
        ids=tuple(ids[name] for name in slip.names),
        answer=_stored(part, slip.answer),
        shown=_shown(part, slip.answer),
        accept=_ends(slip.interval),
        follows=slip.follows,
        then=tuple(
            FollowThrough(
                part=by_step[name].label,
                shown=" or ".join(
                    dict.fromkeys(_shown(by_step[name], x) for xs in made.values() for x in xs)
                ),
                ids=tuple(ids[mistake] for mistake in made),
            )
            for name, made in slip.then.items()
        ),
    )


def _owners(solution: Solution, parts: Sequence[Part], abridged: bool) -> list[str]:
    """The part under which the key prints each step: the first that needs it."""
    steps = solution.work.steps
    owners: list[str] = []
    for part in parts:
        if part.step:
            asked = solution.work.named[part.step]
            end = next(index for index, step in enumerate(steps) if step is asked)
            if isinstance(asked, Calculation) and not asked.shown:
                tables = (i for i in range(end, len(steps)) if _shows(steps[i], asked))
                end = next(tables, end)
            # A figure straight after an answer illustrates it.
            while end + 1 < len(steps) and isinstance(steps[end + 1], Figure):
                end += 1
            owners += [part.label] * (end + 1 - len(owners))
    # Steps past the last answer are for the first part after it, which must rest on them.
    last = max((index for index, part in enumerate(parts) if part.step), default=-1)
    if last + 1 < len(parts) or not abridged:
        owners += [parts[min(last + 1, len(parts) - 1)].label] * (len(steps) - len(owners))
    return owners


def _shows(step: object, calculation: Calculation) -> bool:
    rows = [*step.rows, step.footer] if isinstance(step, Table) else []
    return any(cell is calculation.value for row in rows for cell in row)
