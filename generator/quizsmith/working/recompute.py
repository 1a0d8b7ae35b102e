"""Works stored steps out again, with no question code. templates/web/arithmetic.js does the same.

Each step comes to a range, which holds its result under every mixture of the roundings allowed.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import product
from typing import Any

from quizsmith.record.question import FormulaStep, Operand, Step, TextStep
from quizsmith.working.expression import ELEMENTWISE, NEVER_ROUNDED, REDUCTIONS
from quizsmith.working.numbers import FIGURES, MINUS, places_for

Range = tuple[float, float]
Rounding = Mapping[str, Collection[int]]
"""The places to which steps may be rounded, by name, beside four significant figures."""

_TABLES = {"pnorm": ((2,), (4,)), "pt": ((2,), (3, 4)), "qnorm": ((), (2, 3)), "qt": ((), (2, 3))}
"""The places of a printed table: of what is looked up, and of what is read off."""
_FEWEST_UNITS = 2
_RISING = ("sum", "mean", "median", "count", "min", "max")


def recompute(
    steps: Iterable[Step],
    given: Mapping[str, Range],
    mistakes: Collection[str] = (),
    rounding: Rounding | None = None,
) -> dict[str, Range]:
    """Each step's result, before it is itself rounded. One that is undefined is left out.

    `mistakes` are ids. With no `rounding`, nothing is rounded.
    """
    results: dict[str, Range] = {}
    noted: dict[str, Range] = {}

    def operand(source: Operand) -> Range:
        return noted[source] if isinstance(source, str) else (source, source)

    for step in steps:
        if not isinstance(step, FormulaStep | TextStep) or step.value is None:
            continue
        if step.name in given:
            results[step.name] = noted[step.name] = given[step.name]
            continue
        result = (step.value, step.value)
        if isinstance(step, FormulaStep):
            made = (mistake.expression for mistake in step.mistakes if mistake.id in mistakes)
            try:
                inputs = {
                    name: list(map(operand, value)) if isinstance(value, tuple) else operand(value)
                    for name, value in step.inputs.items()
                }
                result = _reach(next(made, step.expression), inputs, rounding is not None)
            except (ArithmeticError, KeyError, ValueError):
                continue
        results[step.name] = noted[step.name] = result
        if rounding is not None:
            noted[step.name] = widened(result, rounding.get(step.name, ()), four_figures=True)
    return results


def resting_on(steps: Iterable[Step], name: str) -> set[str]:
    """The step of that name, and those whose formulas use it, directly or not."""
    found = {name}
    for step in steps:
        if isinstance(step, FormulaStep):
            sources = (o for v in step.inputs.values() for o in (v if type(v) is tuple else [v]))
            found.update([] if found.isdisjoint(sources) else [step.name])
    return found


def widened(ends: Range, places: Collection[int], *, four_figures: bool = False) -> Range:
    """Rounding never changes the order of two numbers, so only the ends need it."""
    values = [*ends]
    for end in set(ends):
        usual = [max(0, places_for(end, FIGURES))] if four_figures else []
        values += [round_float(end, count) for count in (*places, *usual)]
    return min(values), max(values)


def round_float(value: float, places: int) -> float:
    """Half away from zero."""
    units = math.floor(_denoised(abs(value) * 10.0**places) + 0.5)
    return _denoised(math.copysign(units, value) / 10.0**places) + 0.0


def _denoised(value: Any) -> float:
    """So that a floor or a tie falls as it does in exact arithmetic."""
    if not math.isfinite(value):
        raise OverflowError
    return float(f"{float(value):.15g}")


def _reach(tree: Any, inputs: Mapping[str, Any], rounds: bool) -> Any:
    """A range; or a list of them, if a list among the inputs is not reduced."""
    if isinstance(tree, str):
        return inputs[tree]
    if isinstance(tree, int) or tree[0] == "number":
        return (float(tree if isinstance(tree, int) else tree[1].replace(MINUS, "-")),) * 2
    operation, *branches = tree
    operands = []
    for branch in branches:
        piece = _reach(branch, inputs, rounds)
        if rounds and not isinstance(branch, str | int) and branch[0] not in NEVER_ROUNDED:
            pieces = [widened(one, (), four_figures=True) for one in _listed(piece)]
            piece = pieces if isinstance(piece, list) else pieces[0]
        operands.append(piece)
    if operation in REDUCTIONS:
        return _reduced(operation, [term for piece in operands for term in _listed(piece)])
    length = next((len(piece) for piece in operands if isinstance(piece, list)), None)
    if length is None:
        return _applied(operation, operands, rounds)
    rows = zip(*(p if isinstance(p, list) else [p] * length for p in operands), strict=True)
    return [_applied(operation, row, rounds) for row in rows]


def _listed(piece: Range | list[Range]) -> list[Range]:
    return piece if isinstance(piece, list) else [piece]


def _applied(operation: str, operands: Sequence[Range], rounds: bool) -> Range:
    looked_up, read_off = _TABLES.get(operation, ((), ())) if rounds else ((), ())
    if looked_up:
        operands = [widened(operands[0], looked_up), *operands[1:]]
    corners = ({low, high, 0.0} if low < 0 < high else {low, high} for low, high in operands)
    values = [_denoised(ELEMENTWISE[operation][1](*corner)) for corner in product(*corners)]
    if read_off and operation == "qnorm":
        # A probability falls between two entries, and either may be taken: 1.64 or 1.65.
        values += [math.floor(min(values) * 100) / 100, math.ceil(max(values) * 100) / 100]
    ends = (min(values), max(values))
    if looked_up:
        # A table with too few places for so small a tail is no way to the answer.
        tail = min(ends[0], 1 - ends[1])
        read_off = tuple(places for places in read_off if tail * 10**places >= _FEWEST_UNITS)
    return widened(ends, read_off) if read_off else ends


def _reduced(operation: str, terms: Sequence[Range]) -> Range:
    function = REDUCTIONS[operation]
    lows, highs = [low for low, _ in terms], [high for _, high in terms]
    if operation in _RISING or lows == highs:
        return _denoised(function(lows)), _denoised(function(highs))
    # Over so short a range, each term moves the result one way.
    start = function(lows)
    rises = [function([*lows[:i], highs[i], *lows[i + 1 :]]) > start for i in range(len(terms))]
    least, most = (
        function([term[rising == end] for term, rising in zip(terms, rises, strict=True)])
        for end in (False, True)
    )
    return _denoised(min(least, most)), _denoised(max(least, most))
