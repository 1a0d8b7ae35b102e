"""Finds where a student's working went astray. templates/web/slip.js does the same."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from quizsmith.marking.follow_through import Given, OwnWorking
from quizsmith.marking.typed import Reading, read_number
from quizsmith.output.text.trail import asked_as, checkpoints
from quizsmith.record.question import DrawnQuestion, FormulaStep, Part
from quizsmith.working.recompute import Range, recompute

_ROUGHEST = 0.02
"""The share of a value that rounding may take from it, unless two decimal places are kept."""


@dataclass(frozen=True)
class Slip:
    outcome: Literal["astray", "rounded", "unreadable", "sound", "empty"]
    step: str = ""
    """Where it is; or, if all is sound, the last value given."""
    mistake: str | None = None


def find_slip(question: DrawnQuestion, part: Part, typed: Mapping[str, str], given: Given) -> Slip:
    """`typed` has the student's values by step, and `given` their answers to earlier parts."""
    own = {
        step: (number, number) for step, number in OwnWorking(question, part, given).numbers.items()
    }
    rounding = {p.step: [p.decimals] for p in question.parts if p.decimals is not None}
    formulas = (step for step in question.steps if isinstance(step, FormulaStep))
    mistakes = {mistake.id: mistake.name for step in formulas for mistake in step.mistakes}
    plain = Part(kind="number", prompt="", points=0, answer=0, accept=(0, 0), decimals=2)
    # They may have gone on from their own earlier answers, or from the right ones.
    routes: list[dict[str, Range]] = [own, {}] if own else [{}]

    def results(name: str, made: list[str]) -> list[Range]:
        ways = (recompute(question.steps, r, made, w) for r in routes for w in (rounding, None))
        return [way[name] for way in ways if name in way]

    found = Slip("empty")
    for name in (step.name for step in checkpoints(question, part)):
        if not typed.get(name, "").strip():
            continue
        if not (readings := read_number(typed[name], plain)):
            return Slip("unreadable", name)
        right = results(name, [])
        if (value := _fitting(readings, right)) is None:
            for id, mistake in mistakes.items():
                if _fitting(readings, results(name, [id])) is not None:
                    return Slip("astray", name, mistake)
            is_rough = _fitting(readings, right, roughest=1) is not None
            return Slip("rounded" if is_rough else "astray", name)
        # They may go on from the value as typed, or from more digits of it.
        for route in routes:
            full = recompute(question.steps, route).get(name)
            ends = [value, *full] if full and _fitting(readings, [full]) is not None else [value]
            route[name] = (min(ends), max(ends))
        found = Slip("sound", name)
    return found


def said(question: DrawnQuestion, part: Part, slip: Slip) -> str:
    """As Markdown. It gives no value away."""
    label = next((asked_as(s) for s in checkpoints(question, part) if s.name == slip.step), "")
    why = "Check the working that leads to it."
    why = f"The likely mistake: {slip.mistake}." if slip.mistake else why
    return {
        "empty": "Type at least one of your values.",
        "unreadable": f"Type a number for “{label}”, or leave it empty.",
        "rounded": f"You rounded “{label}” too far. Keep more digits until the end.",
        "astray": f"The first value that went astray is “{label}”. {why}",
        "sound": f"Those values are sound. Look at what you did after “{label}”, "
        "and at any step that you left empty.",
    }[slip.outcome]


def _fitting(
    readings: list[Reading], results: list[Range], roughest: float = _ROUGHEST
) -> float | None:
    """The typed value, if it is one of the results once that is rounded as it was."""
    for reading in readings:
        size = abs(reading.value)
        half = size / 2000 if reading.places is None else 0.5 * 10.0**-reading.places
        spare = min(half, max(0.005, roughest * size)) * 1.00001 + 1e-12
        if any(low - spare <= reading.value <= high + spare for low, high in results):
            return reading.value
    return None
