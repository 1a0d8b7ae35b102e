"""Prints an expression as LaTeX just as it was written: nothing is reordered or simplified."""

import re
from collections.abc import Mapping, Sequence
from functools import reduce

from quizsmith.working.expression import REDUCTIONS, Tree, evaluate, variables
from quizsmith.working.numbers import MINUS, exact, full_places, is_extreme, own_places, show

_SUM, _PRODUCT, _FRACTION, _POWER, _ATOM = range(5)
_LONGEST_LIST = 12
GREEK = frozenset(
    [
        "alpha",
        "beta",
        "gamma",
        "delta",
        "epsilon",
        "eta",
        "theta",
        "kappa",
        "lambda",
        "mu",
        "nu",
        "pi",
        "rho",
        "sigma",
        "tau",
        "phi",
        "chi",
        "psi",
        "omega",
        "zeta",
        "xi",
        "Gamma",
        "Theta",
        "Lambda",
        "Phi",
        "Omega",
        "Delta",
        "Sigma",
    ]
)
_AROUND = {
    "sqrt": r"\sqrt{{{0}}}",
    "root": r"\sqrt[{1}]{{{0}}}",
    "abs": r"\left|{0}\right|",
    "floor": r"\left\lfloor {0}\right\rfloor ",
    "ceil": r"\left\lceil {0}\right\rceil ",
    "choose": r"\binom{{{0}}}{{{1}}}",
}
_NAMED = {name: f"\\{name}" for name in ("ln", "sin", "cos", "tan", "min", "max")} | {
    "log2": r"\log_{2}",
    "log10": r"\log_{10}",
}
_BIG = {"sum": r"\sum", "prod": r"\prod"}
ELLIPSIS = ("number", r"\cdots")


def symbol(name: str, symbols: Mapping[str, str]) -> str:
    """`beta1` prints as β₁, `x_max` as x with a subscript, and `RSS` upright."""
    if name in symbols:
        return symbols[name]
    if match := re.fullmatch(r"([^\W\d_]+)(?:_(\w+)|(\d+))", name):
        return f"{symbol(match[1], {})}_{{{symbol(match[2] or match[3], {})}}}"
    if name in GREEK:
        return f"\\{name} "
    return name if len(name) == 1 or name.isdigit() else rf"\text{{{name.replace('_', ' ')}}}"


def latex(tree: Tree, symbols: Mapping[str, str]) -> str:
    return _print(tree, symbols, flat=False)[0]


def filled(tree: Tree, numbers: Mapping[str, str | Sequence[str]]) -> Tree:
    """`tree` with printed numbers for its names, and its sums written out term by term."""
    (result,) = _filled(tree, numbers)
    return result


def _filled(tree: Tree, numbers: Mapping[str, str | Sequence[str]]) -> list[Tree]:
    """One tree for each element of the lists in `tree`, or just one if it has none."""
    if isinstance(tree, str):
        texts = numbers[tree]
        return [("number", text) for text in ([texts] if isinstance(texts, str) else texts)]
    if isinstance(tree, int) or tree[0] == "number":
        return [tree]
    operation, operands = tree[0], [_filled(operand, numbers) for operand in tree[1:]]
    if operation not in REDUCTIONS:
        length = 0 if [] in operands else max(map(len, operands))
        return [(operation, *(o[row % len(o)] for o in operands)) for row in range(length)]
    terms = [term for operand in operands for term in operand]
    count = len(terms)
    if count > _LONGEST_LIST:
        terms = [*terms[:3], ELLIPSIS, terms[-1]]
    if operation == "count":
        return [count]
    if operation in ("var", "sd") and (variance := _variance(terms)):
        return [variance if operation == "var" else ("sqrt", variance)]
    if operation not in ("sum", "prod", "mean"):
        return [(operation, *terms)]
    # Each term keeps its own brackets, the first too.
    terms = [("()", t) if count > 1 and isinstance(t, tuple) and t[0] in "+-" else t for t in terms]
    whole = terms[0] if terms else int(operation == "prod")
    for term in terms[1:]:
        whole = ("*" if operation == "prod" else "+", whole, term)
    return [("/", whole, count) if operation == "mean" else whole]


def _variance(terms: Sequence[Tree]) -> Tree | None:
    """Written out, if every term is there and their sum is a short decimal."""
    if any(term == ELLIPSIS or "×" in str(term) for term in terms):
        return None
    total, count = exact(evaluate(("sum", *terms), {})), len(terms)
    if full_places(total) is None:
        return None
    is_short = full_places(total / count) is not None
    mean = ("number", show(total / count)) if is_short else ("/", ("number", show(total)), count)
    squares: list[Tree] = [("^", ("-", term, mean), 2) for term in terms]
    return "/", reduce(lambda left, right: ("+", left, right), squares), ("-", count, 1)


def _print(tree: Tree, symbols: Mapping[str, str], flat: bool) -> tuple[str, int]:
    """The LaTeX, and how tightly it binds. Within an exponent or a fraction, division is `flat`."""
    if isinstance(tree, str):
        return symbol(tree, symbols), _ATOM
    if isinstance(tree, int):
        tree = ("number", str(tree))
    operation = tree[0]
    if operation == "number":
        text = _without_zeros(tree[1].replace(MINUS, "-"))
        return text, _SUM if "×" in text else _PRODUCT if text.startswith("-") else _ATOM

    def operand(index: int, binding: int = _SUM, leads: bool = True) -> str:
        text, own = _print(tree[index], symbols, flat)
        needs_brackets = own < binding or (text.startswith("-") and not leads)
        return _bracketed(text) if needs_brackets else text

    match operation:
        case "+":
            right = operand(2, _PRODUCT)
            joined = f" - {right[1:]}" if right.startswith("-") else f" + {right}"
            return operand(1) + joined, _SUM
        case "-":
            return f"{operand(1)} - {operand(2, _PRODUCT, leads=False)}", _SUM
        case "()":
            return _bracketed(operand(1)), _ATOM
        case "neg":
            return f"-{operand(1, _PRODUCT, leads=False)}", _PRODUCT
        case "*":
            left, right = operand(1, _PRODUCT), operand(2, _FRACTION, leads=False)
            if flat and isinstance(tree[1], tuple) and tree[1][0] == "/":
                left = _bracketed(left)
            return left + _times(tree, right) + right, _PRODUCT
        case "/" if flat:
            return f"{operand(1, _PRODUCT)}/{operand(2, _POWER, leads=False)}", _PRODUCT
        case "/":
            top, bottom = (_print(side, symbols, flat=True)[0] for side in tree[1:])
            return rf"\frac{{{top}}}{{{bottom}}}", _FRACTION
        case "^":
            base = operand(1, _ATOM, leads=False)
            if isinstance(tree[1], str) and "^" in base:
                base = _bracketed(base)
            return f"{base}^{{{_print(tree[2], symbols, flat=True)[0]}}}", _POWER
        case "exp":
            return f"e^{{{_print(tree[1], symbols, flat=True)[0]}}}", _POWER
        case "factorial":
            return f"{operand(1, _ATOM, leads=False)}!", _POWER
        case "sum" | "prod":
            return f"{_BIG[operation]} {operand(1, _PRODUCT, leads=False)}", _PRODUCT
    operands = [operand(index) for index in range(1, len(tree))]
    if operation in _AROUND:
        binding = _POWER if operation in ("sqrt", "root") else _ATOM
        return _AROUND[operation].format(*operands), binding
    name = _NAMED.get(operation, rf"\operatorname{{{operation}}}")
    return name + _bracketed(r",\ ".join(operands)), _POWER


def _without_zeros(number: str) -> str:
    """A formula's own 6.022e23 as a power of ten."""
    if not re.fullmatch(r"[\d.]{11,}", number) or not is_extreme(value := exact(number)):
        return number
    places = own_places(value)
    return number if places is None else show(value, places)


def _times(product: tuple[Tree, ...], right: str) -> str:
    """Symbols stand side by side; numbers and words need a cross."""
    is_side_by_side = variables(product[2]) and not right[0].isdigit()
    ends_in_word = isinstance(product[1], str) and len(product[1]) > 3 and product[1].isalpha()
    if is_side_by_side and not ends_in_word and not right.startswith((r"\text", r"\frac")):
        return r"\," if not right.startswith(("(", r"\left")) else ""
    return r" \times "


def _bracketed(text: str) -> str:
    return rf"\left({text}\right)" if r"\frac" in text else f"({text})"
