"""The least value, for x > 0, of a sum of powers of x that has one stationary point there."""

from quizsmith.methods.calculus import Terms, derivative, polynomial, roots, typeset
from quizsmith.working.expression import evaluate, parse
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, show
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed

_BEST = r"\hat{x}"
_NO_FACTOR = "lowered each power, but did not multiply by it"

DESCENT = Formula(
    "Gradient descent",
    "next = x - eta * slope",
    symbols={"next": r"x_{\text{new}}", "slope": "f'(x)"},
    where={
        "next": "next guess",
        "x": "current guess",
        "eta": "learning rate",
        "slope": "slope there",
    },
    mistakes=[
        Mistake("stepped uphill", "x + eta * slope"),
        Mistake("left out the learning rate", "x - slope"),
    ],
)


def descend(work: Working, terms: Terms, x: Number, rate: Number) -> Number:
    """Steps `slope` and `next`: one step of gradient descent from `x`."""
    function = polynomial(terms)
    exact_slope = derivative(function)
    slope = work.step(
        Formula("Derivative", f"slope = {exact_slope}", symbols=DESCENT.symbols),
        label=f"Derivative, at $x = {show(x)}$",
        x=x,
        mistakes=[
            Mistake(_NO_FACTOR, _lowered(terms)),
            Mistake("multiplied by each power, but did not lower it", f"x * ({exact_slope})"),
            Mistake("used the function, not its derivative", function),
        ],
    )
    return work.step(DESCENT, x=x, eta=rate, slope=slope)


def least(work: Working, terms: Terms) -> tuple[Number, Number]:
    """Steps `best` and `least`: where the function is least, and its value there."""
    function = polynomial(terms)
    slope = derivative(function)
    bend = derivative(slope)
    zeros = roots(slope)
    inside = [x for x in zeros if x > 0]
    if len(inside) != 1 or evaluate(parse(bend), {"x": inside[0]}) <= 0:
        raise Degenerate("the function has one stationary point above 0, and it is a minimum")
    mistakes = {Mistake(_NO_FACTOR): x for x in roots(_lowered(terms)) if x > 0}
    if zeros[0] == -zeros[-1]:
        mistakes[Mistake("left out the square root")] = inside[0] * inside[0]
    elif zeros[0] < 0:
        mistakes[Mistake("swapped the signs of the two roots")] = -zeros[0]
    best = work.find(
        "best",
        inside[0],
        label="Minimiser",
        how="Set the derivative to zero, and solve for $x$. "
        f"$f'(x) = {typeset(slope)}$ is 0 at {listed(map(show, zeros))}. At {show(inside[0])}, "
        f"the second derivative, ${typeset(bend)}$, is positive. That marks a minimum",
        symbol=_BEST,
        mistakes=mistakes,
    )
    varying = polynomial(term for term in terms if term[1])
    return best, work.step(
        Formula("Least value", f"least = {function}", symbols={"least": f"f({_BEST})", "x": _BEST}),
        x=best,
        mistakes=[
            Mistake("put the minimiser into the derivative, not the function", slope),
            Mistake("left out the constant term", varying),
        ],
    )


def _lowered(terms: Terms) -> str:
    return polynomial((coefficient, power - 1) for coefficient, power in terms if power)
