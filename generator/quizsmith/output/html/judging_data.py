"""What the page's judge reads of a question."""

from typing import Any

from quizsmith.marking.follow_through import number_in
from quizsmith.record.question import DrawnQuestion, FormulaStep, Part, TextStep

_OF_A_PART = (
    "label", "kind", "answer", "accept", "decimals", "figures", "unit", "step", "follows",
    "cannot_follow", "mistakes", "choices", "items",
)  # fmt: skip
_OF_A_STEP = ("name", "value", "expression", "inputs", "mistakes")


def judging_data(question: DrawnQuestion) -> dict[str, Any]:
    return {
        "parts": list(map(_part, question.parts)),
        "steps": [
            {name: vars(step)[name] for name in _OF_A_STEP if name in vars(step)}
            for step in question.steps
            if isinstance(step, FormulaStep | TextStep) and step.value is not None
        ],
    }


def _part(part: Part) -> dict[str, Any]:
    """The page has the choices as HTML, so what goes with each is given by its place."""
    comparison = part.comparison and vars(part.comparison) | {
        "scores": [part.comparison.scores[choice] for choice in part.choices]
    }
    values = [number_in(part, index) for index in range(len(part.choices))]
    stored = {name: getattr(part, name) for name in _OF_A_PART}
    return stored | {"comparison": comparison, "values": values}
