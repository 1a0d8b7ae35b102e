"""A density c g(x) from 0 to an upper end, where g is a polynomial that is not negative there."""

from fractions import Fraction

from quizsmith.figures.axes import axis
from quizsmith.figures.plot import Plot
from quizsmith.methods.calculus import antiderivative, expanded, typeset
from quizsmith.working.expression import evaluate, parse
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, show
from quizsmith.working.sheet import Working

_PIECES = 24
_FLAT = "took the density to be flat"

CONSTANT = Formula(
    "The total area is 1",
    "c = 1 / area",
    mistakes=[
        Mistake("gave the area, not its reciprocal", "area"),
        Mistake(_FLAT, "1 / end"),
    ],
)
PROBABILITY = Formula(
    "Probability",
    "P = c * (upper - lower)",
    mistakes=[
        Mistake(_FLAT, "flat"),
        Mistake("left out the lower limit", "c * upper"),
        Mistake("subtracted heights of the density, not areas", "c * abs(rise)"),
    ],
)
MEAN = Formula(
    "Mean",
    "mean = c * moment",
    symbols={"mean": "E(X)"},
    mistakes=[Mistake(_FLAT, "end / 2"), Mistake("left out the constant c", "moment")],
)


def describe(work: Working, shape: str, end: Number, low: Number, high: Number) -> None:
    """Steps `c`, `P` of lying between `low` and `high`, and `mean`. `shape` is g, in x."""
    work.say(f"Let $G(x)$ be the integral of ${typeset(expanded(shape))}$ from 0 to $x$.")
    area = Formula("Integral", f"G = {antiderivative(shape)}")
    whole = _at(work, area, end)
    c = work.step(CONSTANT, symbols={"area": f"G({show(end)})"}, area=whole, end=end)
    upper, lower = _at(work, area, high), _at(work, area, low)
    work.step(
        PROBABILITY,
        symbols={"upper": f"G({show(high)})", "lower": f"G({show(low)})", "c": r"c\,"},
        c=c,
        upper=upper,
        lower=lower,
        flat=Fraction(high - low) / Fraction(end),
        rise=evaluate(parse(shape), {"x": high}) - evaluate(parse(shape), {"x": low}),
    )
    work.figure(lambda: _shaded(shape, c, end, low, high))
    weighted = expanded(f"x * ({shape})")
    work.say(
        f"The mean is the integral of $x f(x)$. Let $H(x)$ be the integral of "
        f"${typeset(weighted)}$ from 0 to $x$."
    )
    moment = _at(work, Formula("Integral", f"H = {antiderivative(weighted)}"), end)
    work.step(MEAN, symbols={"moment": f"H({show(end)})"}, c=c, moment=moment, end=end)


def _shaded(shape: str, c: Number, end: Number, low: Number, high: Number) -> Plot:
    def curve(start: Number, stop: Number) -> list[tuple[float, float]]:
        xs = (float(start + (stop - start) * piece / _PIECES) for piece in range(_PIECES + 1))
        return [(x, float(c * evaluate(parse(shape), {"x": x}))) for x in xs]

    whole = curve(0, end)
    plot = Plot(
        f"The density, with the area from {show(low)} to {show(high)} shaded.",
        axis("x", 0, end),
        axis("f(x)", 0, 1.1 * max(height for _, height in whole)),
        width=13,
        height=6,
    )
    return plot.shade([(low, 0), *curve(low, high), (high, 0)]).line(whole)


def _at(work: Working, integral: Formula, x: Number) -> Number:
    name = integral.result
    return work.step(
        integral, of=show(x), label=f"At $x = {show(x)}$", symbols={name: f"{name}(x)"}, x=x
    )
