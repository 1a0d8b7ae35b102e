"""`quizsmith solve bisect`."""

import re

import click

from quizsmith.cli.solving import Results, method
from quizsmith.methods import bisection
from quizsmith.runtime.errors import InputError
from quizsmith.tables.typed_function import read_function
from quizsmith.working.expression import evaluate, variables
from quizsmith.working.numbers import MINUS, Degenerate, Number, exact, size
from quizsmith.working.sheet import Working

_LARGEST_END = 10**15
_SMALLEST_TOLERANCE = exact("1e-15")


class _TakesMinusSigns(click.Command):
    """Reads `-x^2 + 2` as the expression, and not as a run of short options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [re.sub(r"^-(?!-|h$)", MINUS, word) for word in args])


def _number(option: str, typed: str) -> Number:
    tree = read_function(typed)
    if "x" in variables(tree) or "=" in typed:
        raise InputError(f'{option}: "{typed}" is not a number.')
    try:
        return exact(evaluate(tree, bisection.CONSTANTS))
    except Degenerate as fault:
        raise InputError(f'{option}: "{typed}" is not a number: {fault}.') from None


@method("bisect", "Bisection")
@click.argument("expression")
@click.option("--between", nargs=2, required=True, metavar="A B", help="The ends of the interval.")
@click.option(
    "--tol",
    default="1e-6",
    show_default=True,
    metavar="WIDTH",
    help="Halve until it is this narrow.",
)
def _bisect(work: Working, expression: str, between: tuple[str, str], tol: str) -> Results:
    """Find a root of an expression or an equation, by bisection.

    The expression may have 200 characters, with one variable, e, pi, + - * / ^ and sqrt, root,
    abs, exp, ln, log2, log10, sin, cos and tan. log is ln, and angles are in radians.

    \b
    Example:
      quizsmith solve bisect "x^3 - x - 1" --between 1 2 --tol 1e-6
    """
    tree = read_function(expression)
    if "x" not in variables(tree):
        raise InputError(f'"{expression}" has no variable. Write it in terms of x.')
    low, high = sorted(_number("--between", end) for end in between)
    if low == high or max(size(low), size(high)) > _LARGEST_END:
        raise InputError("--between needs two different ends, neither over 1e15 in size.")
    tolerance = _number("--tol", tol)
    if tolerance < _SMALLEST_TOLERANCE:
        raise InputError(f"--tol {tol}: give a width of at least 1e-15, such as 1e-6.")
    left, count = bisection.find_root(work, tree, low, high, tolerance)
    return {"root": left.middle, "interval": [left.low, left.high], "halvings": count}


command = _TakesMinusSigns(
    _bisect.name, callback=_bisect.callback, params=_bisect.params, help=_bisect.help
)
