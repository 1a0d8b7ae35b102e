"""Arithmetic as a tree of plain data: read from text, and evaluated exactly where it can be."""

import ast
import keyword
import math
import operator
import re
import statistics
import warnings
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache, reduce
from itertools import repeat
from typing import Any

from quizsmith.runtime.errors import suggestion
from quizsmith.working.numbers import MINUS, Degenerate, Number, rounded, size, working_places

Tree = str | int | tuple[Any, ...]
"""A variable, a whole number, `("number", "0.5")`, or an operation followed by its operands."""

Input = Number | Sequence[Number]
"""A list is worked on element by element, until `sum` or its like reduces it."""

_MOST_EXACT_BITS = 4000
_MOST_TERMS_UNBOUNDED = 40
LONGEST = 500
_SPELLINGS = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "²": "^2", "³": "^3"})
_KEYWORD = re.compile(rf"\b(?:{'|'.join(keyword.kwlist)})\b")
# Nobody rounds 1 + 0.004167 to 1.004.
NEVER_ROUNDED = ("number", "+", "-", "neg", "()", "abs", "sum", "min", "max")
_MASK = "__name"
_ALIASES = {"log": "ln", "length": "count", "average": "mean", "stdev": "sd", "ceiling": "ceil"}
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}


class ExpressionError(ValueError):
    """Text that is not arithmetic."""


def _add(first: Number, second: Number) -> Number:
    total = _bounded(first + second)
    # What is left when two equal floats cancel is noise, and would print as 0.0000000000000002.
    return 0.0 if isinstance(total, float) and abs(total) < 4e-15 * size(first) else total


def _sum(terms: Sequence[Number]) -> Number:
    if not any(isinstance(term, float) for term in terms):
        return sum(terms) if len(terms) <= _MOST_TERMS_UNBOUNDED else reduce(_add, terms)
    return _add(math.fsum(t for t in terms if t > 0), math.fsum(t for t in terms if t < 0))


def _divide(top: Number, bottom: Number) -> Number:
    return (
        Fraction(top, bottom)
        if type(top) is int and type(bottom) is int
        else _bounded(top / bottom)
    )


def _root(value: Number, degree: Number) -> Number:
    result = math.sqrt(value) if degree == 2 else math.pow(value, 1 / degree)
    if isinstance(value, float) or degree != int(degree) or not 0 < degree < 64:
        return result
    top, bottom = (round(math.pow(n, 1 / degree)) for n in (value.numerator, value.denominator))
    guess = Fraction(top, bottom)
    return guess if guess ** int(degree) == value else result


def _real_root(value: Number, degree: Number) -> Number:
    return -_root(-value, degree) if value < 0 and degree % 2 == 1 else _root(value, degree)


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(base, float) or isinstance(exponent, float):
        return math.pow(base, exponent)
    bits = max(base.numerator.bit_length(), base.denominator.bit_length())
    if bits * abs(exponent.numerator) > _MOST_EXACT_BITS:
        return math.pow(base, exponent)
    whole = int(exponent.numerator)
    if exponent.denominator != 1:
        base = _root(base, exponent.denominator)
    return base**whole if whole >= 0 else _divide(1, base**-whole)


def _logarithm(function: Callable[[float], float], base: int | None) -> Callable[[Number], Number]:
    def logarithm(value: Number) -> Number:
        result = function(float(value))
        whole = round(result)
        return whole if value == (_power(base, whole) if base else 1) else result

    return logarithm


def _wave(function: Callable[[float], float], at_zero: int) -> Callable[[Number], Number]:
    def wave(angle: Number) -> Number:
        result = function(float(angle)) if angle else at_zero
        # The float nearest to π is not quite a root of the sine.
        return 0.0 if abs(result) < min(4e-16 * size(angle), 1e-12) else result

    return wave


_sin, _cos = _wave(math.sin, 0), _wave(math.cos, 1)


def _whole(value: Number) -> int:
    if value != int(value) or not -15 <= value <= 1000:
        raise ValueError("not a small whole number")
    return int(value)


def _variance(terms: Sequence[Number]) -> Number:
    centre = _divide(_sum(terms), len(terms))
    return _divide(_sum([(term - centre) ** 2 for term in terms]), len(terms) - 1)


def _student(function: str, df: Number, value: Number) -> float:
    import scipy.special

    result = float(getattr(scipy.special, function)(float(df), float(value)))
    if not math.isfinite(result):
        raise ValueError("undefined")
    return result


def _multiply(first: Number, second: Number) -> Number:
    return _bounded(first * second)


def _bounded(value: Number) -> Number:
    """A chain of exact products could otherwise grow without end."""
    if isinstance(value, float):
        return value
    bits = max(value.numerator.bit_length(), value.denominator.bit_length())
    return float(value) if bits > _MOST_EXACT_BITS else value


ELEMENTWISE: Mapping[str, tuple[int, Callable[..., Number]]] = {
    "+": (2, _add),
    "-": (2, lambda first, second: _add(first, -second)),
    "*": (2, _multiply),
    "/": (2, _divide),
    "^": (2, _power),
    "neg": (1, operator.neg),
    "()": (1, operator.pos),
    "≈": (1, lambda value: rounded(value, working_places(value))),
    "abs": (1, abs),
    "sign": (1, lambda value: (value > 0) - (value < 0)),
    "sqrt": (1, lambda value: _root(value, 2)),
    "root": (2, _real_root),
    "exp": (1, lambda value: math.exp(value) if value else 1),
    "ln": (1, _logarithm(math.log, None)),
    "log2": (1, _logarithm(math.log2, 2)),
    "log10": (1, _logarithm(math.log10, 10)),
    "sin": (1, _sin),
    "cos": (1, _cos),
    "tan": (1, lambda angle: _divide(_sin(angle), _cos(angle))),
    "pnorm": (1, lambda z: math.erfc(-z / math.sqrt(2)) / 2),
    "qnorm": (1, lambda p: statistics.NormalDist().inv_cdf(float(p))),
    "pt": (2, lambda t, df: _student("stdtr", df, t)),
    "qt": (2, lambda p, df: _student("stdtrit", df, p)),
    "round": (2, lambda value, places: Fraction(rounded(value, _whole(places)))),
    "floor": (1, math.floor),
    "ceil": (1, math.ceil),
    "factorial": (1, lambda n: math.factorial(_whole(n))),
    "choose": (2, lambda n, k: math.comb(_whole(n), _whole(k))),
}
REDUCTIONS: Mapping[str, Callable[[Sequence[Number]], Number]] = {
    "sum": _sum,
    "prod": lambda factors: reduce(_multiply, [1, *factors]),
    "mean": lambda terms: _divide(_sum(terms), len(terms)),
    "median": lambda terms: _divide(
        _sum([sorted(terms)[(len(terms) - k) // 2] for k in (0, 1)]), 2
    ),
    "var": _variance,
    "sd": lambda terms: _root(_variance(terms), 2),
    "count": len,
    "min": min,
    "max": max,
}
FUNCTIONS = [name for name in (*ELEMENTWISE, *REDUCTIONS) if name.isalnum() and name != "neg"]


@lru_cache(maxsize=4096)
def parse(text: str) -> Tree:
    """Read ordinary arithmetic, in which `^` is a power. Nothing in it is ever run as code."""
    if len(text) > LONGEST:
        raise ExpressionError(f"a formula may have {LONGEST} characters. Split it into steps.")
    source = as_python(text)
    try:
        with warnings.catch_warnings(action="ignore"):
            parsed = ast.parse(source, mode="eval")
        return _tree(parsed.body, source)
    except (SyntaxError, RecursionError, MemoryError):
        raise ExpressionError(
            f'"{text[:80]}" is not arithmetic. Check its brackets, and write 2*x for 2x.'
        ) from None


def is_function(name: str) -> bool:
    return _ALIASES.get(name, name) in FUNCTIONS


def as_python(text: str) -> str:
    """`text` as `ast` can read it. Python's own words, such as lambda, are only names here."""
    source = " ".join(text.translate(_SPELLINGS).split()).replace("^", "**")
    return _KEYWORD.sub(rf"\g<0>{_MASK}", source)


def as_typed(source: str) -> str:
    """Undoes `as_python`."""
    return source.replace("**", "^").replace(_MASK, "")


def _tree(node: ast.expr, source: str) -> Tree:
    match node:
        case ast.Name(name):
            return name.removesuffix(_MASK)
        case ast.Constant(value) if type(value) is int:
            return value
        case ast.Constant(value) if type(value) is float and math.isfinite(value):
            return ("number", f"{Decimal(repr(value)).normalize():f}")
        case ast.UnaryOp(ast.USub(), operand):
            return ("neg", _tree(operand, source))
        case ast.UnaryOp(ast.UAdd(), operand):
            return _tree(operand, source)
        case ast.BinOp(left, op, right) if type(op) in _OPERATORS:
            return (_OPERATORS[type(op)], _tree(left, source), _tree(right, source))
        case ast.Call(ast.Name(name), [_, *_] as operands, []):
            name = _ALIASES.get(name.lower(), name.lower())
            if name not in FUNCTIONS:
                raise ExpressionError(f'no function "{name}". {suggestion(name, FUNCTIONS)}')
            if name == "round" and len(operands) == 1:
                operands = [*operands, ast.Constant(0)]
            if name in ELEMENTWISE and len(operands) != ELEMENTWISE[name][0]:
                raise ExpressionError(f"{name}() takes {ELEMENTWISE[name][0]} value(s).")
            return (name, *(_tree(operand, source) for operand in operands))
    piece = as_typed(ast.get_source_segment(source, node) or source)
    raise ExpressionError(f'"{piece[:80]}" is not arithmetic. Use numbers, names and + - * / ^.')


def variables(tree: Tree) -> list[str]:
    """The names in `tree`, in order of first use."""
    if isinstance(tree, str):
        return [tree]
    if isinstance(tree, int) or tree[0] == "number":
        return []
    return list(dict.fromkeys(name for operand in tree[1:] for name in variables(operand)))


@lru_cache(maxsize=4096)
def with_pieces_rounded(tree: Tree) -> Tree:
    """`tree` as worked in pieces, each noted down to four figures: the √n of s / √n, say."""
    if not isinstance(tree, tuple) or tree[0] == "number":
        return tree
    pieces = map(with_pieces_rounded, tree[1:])
    return tree[0], *(
        ("≈", piece) if isinstance(piece, tuple) and piece[0] not in NEVER_ROUNDED else piece
        for piece in pieces
    )


def evaluate(tree: Tree, inputs: Mapping[str, Input]) -> Number:
    """The value of `tree`, which must come to one number."""
    result = evaluate_each(tree, inputs)
    if isinstance(result, list):
        raise TypeError("the formula gives a list: use sum(), or Working.column")
    return result


def evaluate_each(tree: Tree, inputs: Mapping[str, Input]) -> Number | list[Number]:
    """The value of `tree`: a list, if a list among the inputs is not reduced."""
    try:
        result = _value(tree, inputs)
        if not isinstance(result, list) and not math.isfinite(result):
            raise OverflowError
    except ZeroDivisionError:
        raise Degenerate("it divides by zero") from None
    except OverflowError:
        raise Degenerate("its value is too large") from None
    except ValueError:
        raise Degenerate("a root, power, logarithm or other function in it is undefined") from None
    return result


def _value(tree: Tree, inputs: Mapping[str, Any]) -> Number | list[Number]:
    if isinstance(tree, str):
        value = inputs[tree]
        return list(value) if isinstance(value, tuple | range) else value
    if isinstance(tree, int):
        return tree
    if tree[0] == "number":
        return Fraction(tree[1].replace(MINUS, "-"))
    operands = [_value(operand, inputs) for operand in tree[1:]]
    if tree[0] in REDUCTIONS:
        terms = [term for o in operands for term in (o if isinstance(o, list) else [o])]
        return REDUCTIONS[tree[0]](terms)
    function = ELEMENTWISE[tree[0]][1]
    lengths = {len(operand) for operand in operands if type(operand) is list}
    if not lengths:
        return function(*operands)
    if len(lengths) > 1:
        raise TypeError(f"lists of different lengths, {sorted(lengths)}, meet in one formula")
    return list(map(function, *(o if isinstance(o, list) else repeat(o) for o in operands)))
