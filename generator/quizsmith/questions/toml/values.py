"""The `[draw]` table and the conditions of a TOML question."""

import math
import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from quizsmith.questions.draw import Draw
from quizsmith.questions.options import Option
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.runtime.tomlfile import validated
from quizsmith.working.expression import ExpressionError, Tree, evaluate_each, parse, variables
from quizsmith.working.numbers import MINUS, Degenerate, Exact, Number, exact, working_places
from quizsmith.working.sheet import LONGEST_COLUMN
from quizsmith.working.writeup.steps import plain_number

Values = dict[str, Any]

CONSTANTS = {"pi": math.pi, "e": math.e}

_NUMBER = r"(-?[\d.]+)"
_RANGE = re.compile(
    rf"(?:(\d+) (different )?(?:of|from) )?{_NUMBER} to {_NUMBER}(?: (?:by|step) {_NUMBER})?"
)
_RELATIONS = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_MOST_OPTION_VALUES = 1000
_Bounded = Annotated[float, Field(ge=-1e12, le=1e12)]


class Range(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    low: Annotated[_Bounded, Field(alias="from")]
    to: _Bounded
    step: Annotated[float, Field(ge=1e-6)] | None = None
    count: Annotated[int, Field(ge=1, le=LONGEST_COLUMN)] | None = None
    distinct: bool = False

    @property
    def stride(self) -> Exact:
        """By default, the last place in which the ends are given."""
        places = max(working_places(exact(end)) for end in (self.low, self.to))
        return exact(self.step or 10.0**-places)

    @property
    def size(self) -> int:
        return (exact(self.to) - exact(self.low)) // self.stride + 1


@dataclass(frozen=True)
class Source:
    """How one value is drawn."""

    draw: Callable[[Draw, Values], Any]
    space: int = 1
    option: Option | None = None


def formula(text: str, known: Mapping[str, object] | list[str], place: str) -> Tree:
    try:
        tree = parse(text)
    except ExpressionError as fault:
        field = re.search(r"\b[^\W\d]\w*\.([^\W\d]\w*)", text)
        advice = f' Name the field first, under [draw]: {field[1]} = "{field[0]}".' if field else ""
        raise InputError(f"{fault}{advice}", place=place) from None
    for name in variables(tree):
        if name not in known and name not in CONSTANTS:
            advice = suggestion(name, known, "Define it under [draw], or in a step above this one.")
            raise InputError(f'no value "{name}".', advice, place=place)
    return tree


def inputs_of(trees: list[Tree], values: Values, place: str) -> Values:
    """The numbers that the trees need."""
    needed = {name: values.get(name, CONSTANTS.get(name)) for t in trees for name in variables(t)}
    for name, value in needed.items():
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, Number) and not isinstance(item, bool) for item in items):
            raise InputError(
                f'"{name}" is not a number.', "Write numbers without quotes.", place=place
            )
    return needed


def computed(tree: Tree, values: Values, place: str) -> Number | list[Number]:
    try:
        return evaluate_each(tree, inputs_of([tree], values, place))
    except TypeError as fault:
        raise InputError(f"{fault}.", place=place) from None


def source(name: str, written: object, earlier: list[str], place: str) -> Source:
    if isinstance(written, str) and (
        found := _RANGE.fullmatch(" ".join(written.replace(MINUS, "-").lower().split()))
    ):
        count, distinct, low, high, step = found.groups()
        # "0.5 to 2.0" and "1.00 to 3.00" go in steps of their last place.
        places = max(len(end.partition(".")[2]) for end in (low, high))
        written = {
            "from": low,
            "to": high,
            "step": step or 10.0**-places,
            "count": count,
            "distinct": bool(distinct),
        }
    match written:
        case {"pick": str(other), **rest} if not rest:
            formula(other, earlier, place)
            return Source(lambda draw, values: _pick(draw, values[other], place))
        case {"values": list(items), **rest} if not rest and 0 < len(items) <= LONGEST_COLUMN:
            return Source(lambda *_: list(map(_exactly, items)))
        case dict():
            return _from_range(name, validated(Range, written, place), place)
        case [_, *_]:
            plain = [item for item in written if isinstance(item, str | int | float)]
            option = (
                Option(f"the value of {name}", plain) if len(plain) == len(written) > 1 else None
            )
            return Source(lambda draw, _: _exactly(draw.choice(written)), len(written), option)
        case str() if field := re.fullmatch(r"\s*([^\W\d]\w*)\.([^\W\d]\w*)\s*", written):
            formula(field[1], earlier, place)
            return Source(lambda _, values: _field(values, field[1], field[2], place))
        case str():
            if re.fullmatch(r"\s*[\d.]+\s*(\.\.|–|:)\s*[\d.]+\s*|\d+-\d+", written):
                raise InputError('write a range as "10 to 20".', place=place)
            tree = formula(written, earlier, place)
            return Source(lambda _, values: _derived(name, tree, values, place))
        case int() | float() if math.isfinite(written):
            return Source(lambda *_: _exactly(written))
    raise InputError(
        'give a range such as "10 to 20", a list to choose from, or a formula.', place=place
    )


def _from_range(name: str, span: Range, place: str) -> Source:
    if span.to < span.low:
        raise InputError(
            f"the range runs from {span.low:g} down to {span.to:g}.", "Swap its ends.", place=place
        )
    if span.distinct and (span.count or 1) > span.size:
        raise InputError(
            f"the range has only {span.size} different values.", "Widen it.", place=place
        )

    def at(index: int) -> Exact:
        return Exact(exact(span.low) + index * span.stride)

    def values(draw: Draw, _: Values) -> object:
        if span.count is None:
            return at(draw.integer(0, span.size - 1))
        return [
            at(int(i)) for i in draw.rng.choice(span.size, span.count, replace=not span.distinct)
        ]

    option = None
    if span.count is None and 1 < span.size <= _MOST_OPTION_VALUES:
        option = Option(f"the value of {name}", [plain_number(at(i)) for i in range(span.size)])
    return Source(values, span.size ** (span.count or 1), option)


def _exactly(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_exactly, value))
    if isinstance(value, dict):
        return {key: _exactly(item) for key, item in value.items()}
    return exact(value) if type(value) in (int, float) else value


def _pick(draw: Draw, items: object, place: str) -> object:
    if not isinstance(items, list):
        raise InputError('pick needs a list, such as "5 of 1 to 9".', place=place)
    return draw.choice(items)


def _field(values: Values, name: str, key: str, place: str) -> object:
    if not isinstance(values[name], dict) or key not in values[name]:
        raise InputError(
            f'"{name}" has no "{key}".', "Give one to each of its tables.", place=place
        )
    return values[name][key]


def _derived(name: str, tree: Tree, values: Values, place: str) -> object:
    try:
        return computed(tree, values, place)
    except Degenerate as fault:
        raise Degenerate(f"{name} cannot be worked out: {fault}") from None


class Condition:
    """Comparisons such as `0 < x < n and a != b`. Of a list, each element must pass."""

    def __init__(self, text: str, known: list[str], place: str) -> None:
        self.text = text
        self._place = place
        self._tests = []
        spelt = text.replace("≤", "<=").replace("≥", ">=").replace("≠", "!=").replace("<>", "!=")
        for clause in re.split(r"\band\b|&&?", spelt):
            pieces = re.split(f"({'|'.join(_RELATIONS)})", clause)
            if len(pieces) < 3 or re.search(r"\bor\b|\|", clause):
                raise InputError(
                    f'"{text}" is not a comparison, such as "a < b and b != 0".', place=place
                )
            sides = [formula(side, known, place) for side in pieces[::2]]
            self._tests += list(zip(pieces[1::2], pairwise(sides), strict=True))
        self.names = {n for _, sides in self._tests for side in sides for n in variables(side)}

    def holds(self, values: Values) -> bool:
        for relation, (left, right) in self._tests:
            gaps = computed(("-", left, right), values, self._place)
            if not all(
                _RELATIONS[relation](gap, 0) for gap in (gaps if isinstance(gaps, list) else [gaps])
            ):
                return False
        return True
