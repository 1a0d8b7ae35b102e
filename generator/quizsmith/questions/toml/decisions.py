"""A step of a TOML question that chooses between two conclusions."""

from typing import Self

from quizsmith.questions.toml.formulas import Values, notation
from quizsmith.questions.toml.reckoning import ReadBox, Step, holds, value_of, worked
from quizsmith.runtime.errors import InputError
from quizsmith.working.expression import Tree
from quizsmith.working.formula import Mistake
from quizsmith.working.numbers import Number, rounded, same, show, working_places
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Scores

_MOST_PLACES = 12


class Picked(str):
    """A decision's choice, which remembers its step."""

    step: str

    def __new__(cls, choice: str, step: str) -> Self:
        made = super().__new__(cls, choice)
        made.step = step
        return made


def decided(
    work: Working, step: Step, choices: tuple[str, str], values: Values, boxes: list[ReadBox]
) -> str:
    """The first choice if its test holds. One inequality follows a student's own numbers."""
    assert isinstance(step.tree, tuple)
    sign, *trees = step.tree

    def pick(test: Tree) -> str:
        return choices[not holds(test, values)]

    def side(tree: Tree, of: str) -> object:
        is_given = isinstance(tree, int | str) or tree[0] == "number"
        if is_given or not isinstance(value_of(tree, values), Number):
            return value_of(tree, values)
        return worked(work, Step(step.name, tree, symbols=step.symbols), values, boxes, of=of)

    scores, fate = None, "holds" if holds(step.tree, values) else "does not hold"
    chosen, because = pick(step.tree), f"${notation(step.tree, step.symbols)}$ {fate}"
    if sign in ("<", "<=", ">", ">="):
        left, right = map(side, trees, ("left", "right"))
        if not (isinstance(left, Number) and isinstance(right, Number)):
            raise InputError("a decision compares one number with another, and not lists.")
        chosen = choices[not holds((sign, "left", "right"), {"left": left, "right": right})]
        by_choice = dict(zip(choices, (left, right), strict=True))
        scores = Scores("lowest" if sign[0] == "<" else "highest", by_choice)
        relation = "equals" if same(left, right) else "is below" if left < right else "is above"
        first, second = map(_named, trees, _told_apart(left, right), (step, step))
        because = f"{first} {relation} {second}"
    return work.decide(
        step.name,
        chosen,
        among=choices,
        label=step.label or "Decision",
        because=because,
        mistakes={Mistake(name): pick(test) for name, test in step.mistakes.items()},
        compares=scores,
    )


def _told_apart(*numbers: Number) -> list[str]:
    """With enough places to show which is larger."""
    places = max(map(working_places, numbers))
    if rounded(numbers[0], places) != rounded(numbers[1], places) or same(*numbers):
        return list(map(show, numbers))
    enough = (n for n in range(places, _MOST_PLACES) if len({rounded(x, n) for x in numbers}) > 1)
    places = next(enough, _MOST_PLACES)
    return [show(number, places) for number in numbers]


def _named(tree: Tree, number: str, step: Step) -> str:
    is_number = isinstance(tree, int) or tree[0] == "number"
    return number if is_number else f"${notation(tree, step.symbols)}$ ({number})"
