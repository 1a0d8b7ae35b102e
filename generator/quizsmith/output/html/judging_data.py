"""What the page's judge reads of a question."""

from typing import Any

from quizsmith.marking.follow_through import number_in
from quizsmith.output.html.for_browser import ForBrowser
from quizsmith.output.text.trail import asked_as, checkpoints
from quizsmith.record.question import DrawnQuestion, FormulaStep, Part, TextStep

_OF_A_PART = (
    "label", "kind", "answer", "accept", "decimals", "figures", "unit", "step", "follows",
    "cannot_follow", "mistakes", "choices", "items",
)  # fmt: skip
_WRITER = ForBrowser()
_OF_A_STEP = ("name", "value", "expression", "inputs", "mistakes")


def judging_data(question: DrawnQuestion) -> dict[str, Any]:
    formulas = (step for step in question.steps if isinstance(step, FormulaStep))
    names = dict.fromkeys(mistake.name for step in formulas for mistake in step.mistakes)
    return {
        "parts": [_part(part) | _checkpoints(question, part) for part in question.parts],
        "slipNames": {name: html for name in names if (html := _WRITER.inline(name)) != name},
        "steps": [
            {name: vars(step)[name] for name in _OF_A_STEP if name in vars(step)}
            for step in question.steps
            if isinstance(step, FormulaStep | TextStep) and step.value is not None
        ],
    }


def _checkpoints(question: DrawnQuestion, part: Part) -> dict[str, Any]:
    steps = checkpoints(question, part)
    return {"checkpoints": [{"name": s.name, "label": _WRITER.inline(asked_as(s))} for s in steps]}


def _part(part: Part) -> dict[str, Any]:
    """The page has the choices as HTML, so what goes with each is given by its place."""
    comparison = part.comparison and vars(part.comparison) | {
        "scores": [part.comparison.scores[choice] for choice in part.choices]
    }
    values = [number_in(part, index) for index in range(len(part.choices))]
    stored = {name: getattr(part, name) for name in _OF_A_PART}
    return stored | {"comparison": comparison, "values": values}
