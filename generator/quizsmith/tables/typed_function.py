"""Reads a function of one variable as people type it: `2x^3 − sin(x) = 1`."""

import re

from quizsmith.runtime.errors import InputError
from quizsmith.working.expression import ExpressionError, Tree, parse
from quizsmith.working.numbers import with_carets

LONGEST = 200

_FUNCTIONS = ("sqrt", "root", "abs", "exp", "ln", "log10", "log2", "log", "sin", "cos", "tan")
_SIGNS = str.maketrans("−–—×·⋅÷[]{}", "---***/()()") | {ord("π"): " pi ", ord("√"): " sqrt "}
_NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?"
_TOKEN = re.compile(rf"{_NUMBER}|[a-z]*log(?:10|2)|[a-z]+|\S")
_HEADING = re.compile(r"^\s*(?:[fg]\s*\(\s*[a-z]\s*\)|y(?=.*x))\s*=")


def read_function(typed: str) -> Tree:
    """A tree in `x`, `e` and `pi`. Any one letter can be the variable; `a = b` is `a − b`."""
    if len(typed) > LONGEST:
        raise InputError(f"the expression is over the limit of {LONGEST} characters.")
    text = _HEADING.sub("", typed.lower()).translate(_SIGNS).replace("**", "^")
    text = with_carets(text)
    text = re.sub(rf"sqrt ([a-z]\b|{_NUMBER})", r"sqrt(\1)", text)
    letters = re.findall(r"(?<![a-z])[a-df-z](?![a-z])", text)
    variable = "x" if "x" in letters or not letters else letters[0]
    sides = [_side(side, variable, typed) for side in text.split("=")]
    if len(sides) > 2:
        raise InputError(f'"{typed}" has more than one "=".', "Give one equation.")
    return sides[0] if sides[1:] in ([], [0]) else ("-", *sides)


def _side(text: str, variable: str, typed: str) -> Tree:
    source, before = "", ""
    for token in _tokens(text, variable, typed):
        if before in _FUNCTIONS and token != "(":
            raise InputError(f'"{typed}": put brackets after {before}, as in {before}(x).')
        if re.fullmatch(r"[\w.].*|\)", before) and before not in _FUNCTIONS:
            if re.fullmatch(_NUMBER, token) and before != ")":
                raise InputError(f'"{typed}": put * or ^ between {before} and {token}.')
            source += "*" if re.match(r"[\w.(]", token) else ""
        source += {"log": "ln", variable: "x"}.get(token, token) + " "
        before = token
    try:
        return parse(source)
    except ExpressionError:
        raise InputError(
            f'"{typed}" cannot be read.', 'Check its brackets and signs, and use "." in decimals.'
        ) from None


def _tokens(text: str, variable: str, typed: str) -> list[str]:
    """A run of letters such as `xsin` is split into the names that make it up."""
    name = "|".join([*_FUNCTIONS, "pi", "e", variable])
    tokens = []
    for token in _TOKEN.findall(text):
        if re.fullmatch(rf"{_NUMBER}|[-+*/^(),]", token):
            tokens.append(token)
        elif "".join(names := re.findall(name, token)) == token:
            tokens += names
        else:
            raise InputError(
                f'"{typed}": "{token}" is not known.',
                f"Use one variable, numbers, e, pi, + - * / ^ and {', '.join(_FUNCTIONS)}.",
            )
    return tokens
