"""Axes with round ticks."""

import math
from collections.abc import Iterable, Sequence

from quizsmith.record.figure import Scale
from quizsmith.working.numbers import Number, exact, fixed, working_places

_MOST_TICKS = 7


def axis(
    label: str, low: Number, high: Number, step: Number | None = None, *, grid: Number | None = None
) -> Scale:
    """Numbered at multiples of `step`, with faint lines at multiples of `grid`."""
    if not low < high:
        raise ValueError(f'the axis "{label}" must run from low to high')
    stride = exact(step or _round_step(high - low))
    places = working_places(stride)
    return Scale(
        label=label,
        low=float(low),
        high=float(high),
        ticks=tuple((tick, fixed(tick, places)) for tick in _multiples(stride, low, high)),
        grid=_multiples(grid, low, high) if grid else (),
    )


def axis_around(label: str, values: Iterable[Number]) -> Scale:
    """An axis that holds `values` with a little to spare."""
    numbers = list(map(float, values))
    spare = (max(numbers) - min(numbers)) * 0.08 or 1
    return axis(label, min(numbers) - spare, max(numbers) + spare)


def gridded_axis(label: str, values: Iterable[Number], *, most_lines: int = 60) -> Scale:
    """An axis to read `values` from: it has a grid, and ends just beyond them or at 0."""
    numbers = list(map(exact, values))
    low, high = min(numbers), max(numbers)
    finest = exact(all(number == int(number) for number in numbers))
    step = max(exact(_round_step(high - low or 1)), finest)
    grids = (step / parts for parts in (10, 5, 2) if _is_round(step / parts))
    fitting = (one for one in grids if one >= finest and (high - low) / one <= most_lines - 2)
    grid = next(fitting, step)
    start = math.floor(low / grid - 0.5) * grid if low else low
    end = math.ceil(high / grid + 0.5) * grid
    # Nobody can count ten faint lines at a glance.
    is_fine = step == 10 * grid and len(fixed(max(-start, end), working_places(grid))) <= 4
    return axis(label, start, end, step / 2 if is_fine else step, grid=grid)


def named_axis(label: str, names: Sequence[str]) -> Scale:
    """Categories, standing at 1, 2, 3 and so on."""
    ticks = tuple((float(place), name) for place, name in enumerate(names, start=1))
    return Scale(label=label, low=0.4, high=len(names) + 0.6, ticks=ticks)


def _round_step(span: Number) -> Number:
    power = exact(10) ** math.floor(math.log10(span / _MOST_TICKS))
    return next(power * m for m in (1, 2, 5, 10) if span / (power * m) <= _MOST_TICKS)


def _is_round(step: Number) -> bool:
    return f"{float(step):e}".startswith(("1.00", "2.00", "5.00"))


def _multiples(step: Number, low: Number, high: Number) -> tuple[float, ...]:
    stride = exact(step)
    counts = range(math.ceil(exact(low) / stride), math.floor(exact(high) / stride) + 1)
    return tuple(float(count * stride) for count in counts)
