"""Derivatives, integrals and roots of formulas, by sympy, which is handed objects and never text.

Formulas go in and come out as a `Formula` writes them. Results are cached, for replays.
"""

import operator
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from quizsmith.working.expression import Tree, parse
from quizsmith.working.numbers import Number, size
from quizsmith.working.text import given
from quizsmith.working.writeup.latex import latex

Terms = tuple[tuple[Number, int], ...]
"""Coefficients, each with its power of x."""

_OPERATIONS: Mapping[str, Any] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": operator.pow,
    "neg": operator.neg,
}
_remembered = lru_cache(maxsize=1024)


def polynomial(terms: Iterable[tuple[Number, int]]) -> str:
    """A sum such as `x^2 - 3*x + 8/x`."""
    text = ""
    for coefficient, power in terms:
        if coefficient:
            term, x = given(size(coefficient)), "x" if abs(power) == 1 else f"x^{abs(power)}"
            if power:
                term = f"{term}/{x}" if power < 0 else x if term == "1" else f"{term}*{x}"
            text += f" {'-' if coefficient < 0 else '+'} {term}"
    return text.removeprefix(" +").strip() or "0"


def typeset(formula: str) -> str:
    return latex(_plus_first(parse(formula)), {})


@_remembered
def derivative(formula: str, by: str = "x") -> str:
    return _text(_symbolic(parse(formula)).diff(_symbolic(by)))


@_remembered
def expanded(formula: str) -> str:
    """A polynomial multiplied out, in rising powers."""
    return _text(_symbolic(parse(formula)).expand(), "rev-lex")


@_remembered
def antiderivative(formula: str) -> str:
    """The integral of a polynomial from 0 to x, in rising powers."""
    return _text(_symbolic(parse(formula)).as_poly(_symbolic("x")).integrate().as_expr(), "rev-lex")


@_remembered
def roots(formula: str) -> tuple[Number, ...]:
    """The real zeros of a sum of whole powers of x, in rising order; exact where rational."""
    top, _ = _symbolic(parse(formula)).as_numer_denom()
    found = top.as_poly(_symbolic("x")).real_roots()
    return tuple(Fraction(int(r.p), int(r.q)) if r.is_Rational else float(r) for r in found)


@_remembered
def solved(formula: str, unknown: str) -> str:
    """The one value of `unknown` that makes `formula` 0, in terms of its other names."""
    import sympy

    (solution,) = sympy.solve(_symbolic(parse(formula)), _symbolic(unknown))
    return _text(solution)


def _plus_first(tree: Tree) -> Tree:
    """n − S, where sympy writes −S + n."""
    match tree:
        case ("+", ("neg", first), second):
            return ("-", _plus_first(second), _plus_first(first))
        case (operation, *operands):
            return (operation, *map(_plus_first, operands))
    return tree


def _symbolic(tree: Tree) -> Any:
    import sympy

    if isinstance(tree, str):
        return sympy.Symbol(tree)
    if isinstance(tree, int):
        return sympy.Integer(tree)
    if tree[0] == "number":
        return sympy.Rational(*Fraction(tree[1]).as_integer_ratio())
    operation = _OPERATIONS.get(tree[0]) or getattr(sympy, tree[0])
    return operation(*map(_symbolic, tree[1:]))


def _text(expression: Any, order: str | None = None) -> str:
    import sympy

    return str(sympy.sstr(expression, order=order)).replace("**", "^").replace("log(", "ln(")
