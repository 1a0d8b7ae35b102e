"""The "bisect" entry of `solve`."""

from quizsmith.methods import bisection
from quizsmith.methods.solving.entry import Option, Results, on_expression
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.typed_function import read_function
from quizsmith.working.expression import evaluate, variables
from quizsmith.working.numbers import Degenerate, Number, exact, size
from quizsmith.working.sheet import Working

_LARGEST_END = 10**15
_SMALLEST_TOLERANCE = exact("1e-15")


def _number(option: str, typed: str) -> Number:
    tree = read_function(typed)
    if "x" in variables(tree) or "=" in typed:
        raise InputError(f'{setting(option)}: "{typed}" is not a number.')
    try:
        return exact(evaluate(tree, bisection.CONSTANTS))
    except Degenerate as fault:
        raise InputError(f'{setting(option)}: "{typed}" is not a number: {fault}.') from None


@on_expression(
    "Bisection",
    Option("between", "The ends of the interval.", "A B", required=True, pair=True),
    Option("tol", "Halve until it is this narrow.", "WIDTH", default="1e-6"),
)
def entry(work: Working, expression: str, between: list[str], tol: str) -> Results:
    """Find a root of an expression or an equation, by bisection.

    The expression may have 200 characters, with one variable, e, pi, + - * / ^ and sqrt, root,
    abs, exp, ln, log2, log10, sin, cos and tan. log is ln, and angles are in radians.

    Example: "x^3 - x - 1" `between=(1, 2)` `tol='1e-6'`
    """
    tree = read_function(expression)
    if "x" not in variables(tree):
        raise InputError(f'"{expression}" has no variable.', "Write it in terms of x.")
    low, high = sorted(_number("between", end) for end in between)
    if low == high or max(size(low), size(high)) > _LARGEST_END:
        raise InputError(
            f"{setting('between')} needs two different ends, neither over 1e15 in size."
        )
    tolerance = _number("tol", tol)
    if tolerance < _SMALLEST_TOLERANCE:
        raise InputError(f"{setting('tol', tol)}: give a width of at least 1e-15, such as 1e-6.")
    left, count = bisection.find_root(work, tree, low, high, tolerance)
    return {"root": left.middle, "interval": [left.low, left.high], "halvings": count}
