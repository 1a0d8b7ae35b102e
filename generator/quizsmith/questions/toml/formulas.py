"""Reads a TOML question's formulas: arithmetic, and beyond it fields, lists and comparisons.

In a tree, a field (`cars.mpg`) and a text (`"USA"`, with its quotes) stand as names do.
"""

import ast
import math
import re
import warnings
from collections.abc import Collection, Mapping
from typing import Any

from quizsmith.questions.toml.lists import FUNCTIONS as LIST_FUNCTIONS
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.working import expression
from quizsmith.working.expression import ExpressionError, Tree, as_python, as_typed, parse
from quizsmith.working.writeup.latex import latex, symbol

Values = dict[str, Any]

CONSTANTS = {"pi": math.pi, "e": math.e}
RELATIONS = {"<": "<", "<=": r"\le", ">": ">", ">=": r"\ge", "==": "=", "!=": r"\ne"}
"""With the LaTeX of each."""
CONDITIONS = (*RELATIONS, "and", "or")

_SIGNS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Eq: "==", ast.NotEq: "!="}
_SPELLINGS = {"≤": "<=", "≥": ">=", "≠|<>": "!=", r"(?<![<>=!])=(?!=)": "=="}
_JOINS = {rf"&&?|\b{as_python('and')}\b": " and ", rf"\|\|?|\b{as_python('or')}\b": " or "}
_BINDINGS = {"+": 1, "-": 1, "*": 2, "/": 2, "neg": 3, "^": 4}
_PIECE = "piece__"
_BY_TERM = ("estimate", "se", "t", "p", "mean")
"""Of R's output. Any other dot is part of a name, as in Solar.R."""


def formula(text: str, known: Collection[str]) -> Tree:
    if re.search(r",\s*na\.rm\b", text):
        advice = "Leave it out: rows with a missing value are never drawn."
        raise InputError("na.rm is not needed.", advice)
    try:
        tree = _read(text)
    except ExpressionError as fault:
        raise InputError(re.sub(rf"{_PIECE}\d+", "…", str(fault))) from None
    for name in names_in(tree):
        if name not in known and name not in CONSTANTS:
            raise InputError(f'no value "{name}".', _advice(name, known))
    return tree


def _advice(name: str, known: Collection[str]) -> str:
    """`known` may hold a table's columns, as `cars.mpg`."""
    for path in known:
        if name.casefold() in path.casefold().split(".")[1:2]:
            return f'For the column, write "{path}".'
    return suggestion(name, known, "Define it under [draw], or in a step above this one.")


def condition(text: str, known: Collection[str]) -> Tree:
    tree = formula(text, known)
    if not is_condition(tree):
        raise InputError(f'"{text}" is not a comparison, such as "a < b and b != 0".')
    return tree


def is_condition(tree: Tree) -> bool:
    return isinstance(tree, tuple) and tree[0] in CONDITIONS


def names_in(tree: Tree) -> list[str]:
    """The values that it uses."""
    names = (name.partition(".")[0] for name in expression.variables(tree) if name[0] != '"')
    return list(dict.fromkeys(names))


def operations_in(tree: Tree) -> set[str]:
    if not isinstance(tree, tuple) or tree[0] == "number":
        return set()
    return {tree[0]}.union(*map(operations_in, tree[1:]))


def look_up(path: str, values: Mapping[str, Any]) -> Any:
    """A value, or a field of one: `cars.mpg`, `fit.se.weight`. A field's name may hold dots."""
    if path.startswith('"'):
        return path[1:-1]
    name, *keys = path.split(".")
    found = values.get(name, CONSTANTS.get(name))
    if found is None:
        raise InputError(f'"{name}" has no value on some draws.', "Rule them out with require.")
    while keys and found != []:
        # Of a list of tables, a field is that of each.
        tables = found if isinstance(found, list) else [found]
        fields = tables[0] if isinstance(tables[0], dict) else {}
        spelt = {key.casefold(): key for key in fields} | {key: key for key in fields}
        tries = (".".join(keys[:count]) for count in range(len(keys), 0, -1))
        key = next((k for one in tries if (k := spelt.get(one, spelt.get(one.casefold())))), None)
        if key is None or not all(isinstance(table, dict) and key in table for table in tables):
            advice = suggestion(keys[0], fields) if fields else ""
            raise InputError(f'"{name}" has no "{".".join(keys)}".', advice)
        found = [table[key] for table in tables] if isinstance(found, list) else found[key]
        name, keys = f"{name}.{key}", keys[key.count(".") + 1 :]
    return found


def notation(tree: Tree, symbols: Mapping[str, str]) -> str:
    """As LaTeX."""
    own = dict(symbols)

    def printable(tree: Tree) -> Tree:
        match tree:
            case str() if tree.startswith('"'):
                text = _as_text(f"“{tree[1:-1]}”")
            case str() if "." in tree:
                path = tree.partition(".")[2]
                field, _, rest = path.partition(".")
                words = f"{field} ({rest})" if field in _BY_TERM else path
                text = _as_text(words) if rest else symbol(field, symbols)
            case ("index" | "filter", whole, *places):
                inner = r",\ ".join(notation(place, symbols) for place in places)
                text = notation(whole, symbols)
                is_compound = isinstance(whole, tuple) and not whole[0].isalnum()
                text = f"({text})[{inner}]" if is_compound else f"{text}[{inner}]"
            case ("span" | "and" | "or" as word, first, last):
                sides = [notation(side, symbols) for side in (first, last)]
                for n, side in enumerate((first, last)):
                    if isinstance(side, tuple) and side[0] in {"and", "or"} - {word}:
                        sides[n] = f"({sides[n]})"
                text = rf"\ \text{{{'to' if word == 'span' else word}}}\ ".join(sides)
            case (str(sign), left, right) if sign in RELATIONS:
                text = f"{notation(left, symbols)} {RELATIONS[sign]} {notation(right, symbols)}"
            case ("q1" | "q3" as quartile, operand):
                text = f"Q_{{{quartile[1]}}}({notation(operand, symbols)})"
            case (str(operation), *operands) if operation != "number":
                return operation, *map(printable, operands)
            case _:
                return tree
        own[name := f"{_PIECE}{len(own)}"] = text
        return name

    return latex(printable(tree), own).strip()


def typed(tree: Tree, binding: int = 0) -> str:
    """Plain arithmetic as text that `parse` reads back, with no more brackets than it needs."""
    if not isinstance(tree, tuple):
        return str(tree)
    operation, *operands = tree
    if operation == "number":
        return repr(float(operands[0]))
    if not (own := _BINDINGS.get(operation)):
        return f"{operation}({','.join(map(typed, operands))})"
    if operation == "neg":
        text = f"-{typed(operands[0], own)}"
    else:
        left, right = (own + 1, own - 1) if operation == "^" else (own, own + 1)
        text = f"{typed(operands[0], left)}{operation}{typed(operands[1], right)}"
    return f"({text})" if own < binding else text


def _as_text(words: str) -> str:
    kept = re.sub(r"[^\w“”.,()/-]+|_", " ", words).strip()
    return rf"\text{{{kept}}}"


def _read(text: str) -> Tree:
    try:
        return parse(text)
    except ExpressionError as fault:
        if len(text) > expression.LONGEST:
            raise
        reader = _Reader()
        source = re.sub("\"[^\"]*\"|'[^']*'", reader.quoted, text)
        source = as_python(re.sub(r"(?<=\w)\$(?=[^\W\d])", ".", source))  # R's cars$mpg.
        for pattern, spelt in (_SPELLINGS | _JOINS).items():
            source = re.sub(pattern, spelt, source)
        try:
            with warnings.catch_warnings(action="ignore"):
                return reader.tree(ast.parse(source.strip(), mode="eval").body)
        except (SyntaxError, RecursionError, MemoryError):
            raise fault from None


class _Reader(ast.NodeTransformer):
    """Sets aside each piece that is not arithmetic, so that `parse` can read the rest."""

    def __init__(self) -> None:
        self._pieces: dict[str, Tree] = {}

    def tree(self, node: ast.expr) -> Tree:
        return self._restored(parse(as_typed(ast.unparse(self.visit(node)))))

    def quoted(self, found: re.Match[str]) -> str:
        name = self._aside(f'"{found[0][1:-1]}"').id
        return f" {name} "

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        path = as_typed(ast.unparse(node))
        return self._aside(path) if all(map(str.isidentifier, path.split("."))) else node

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        whole = self.tree(node.value)
        for place in node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]:
            if not isinstance(place, ast.Slice):
                inner = self.tree(place)
                whole = ("filter" if is_condition(inner) else "index", whole, inner)
            elif place.lower and place.upper and not place.step and place is node.slice:
                whole = ("index", whole, ("span", self.tree(place.lower), self.tree(place.upper)))
            else:
                raise ExpressionError("give both ends of a run of values, as in x[2:4].")
        return self._aside(whole)

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        sides = list(map(self.tree, [node.left, *node.comparators]))
        signs = (_SIGNS[type(sign)] for sign in node.ops)
        return self._joined("and", list(zip(signs, sides, sides[1:], strict=False)))

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        word = "and" if isinstance(node.op, ast.And) else "or"
        sides = list(map(self.tree, node.values))
        if not all(map(is_condition, sides)):
            raise ExpressionError(f'"{word}" joins comparisons, as in a < b {word} b != 0.')
        return self._joined(word, sides)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = as_typed(getattr(node.func, "id", "")).lower()
        if name and name not in LIST_FUNCTIONS:
            if not expression.is_function(name):
                known = [*expression.FUNCTIONS, *LIST_FUNCTIONS]
                raise ExpressionError(f'no function "{name}". {suggestion(name, known)}')
            return self.generic_visit(node)
        if not name or node.keywords:
            return node
        function, operands = LIST_FUNCTIONS[name], list(map(self.tree, node.args))
        if len(operands) not in function.takes:
            raise ExpressionError(f"{name}() takes {function.takes[0]} value(s).")
        if name == "iqr":
            return self._aside(("-", ("q3", *operands), ("q1", *operands)))
        return self._aside((name, *operands))

    def _joined(self, word: str, sides: list[Any]) -> ast.Name:
        whole = sides[0]
        for side in sides[1:]:
            whole = (word, whole, side)
        return self._aside(whole)

    def _aside(self, tree: Tree) -> ast.Name:
        if _size(tree) > expression.LONGEST:
            raise ExpressionError("this formula is too involved. Split it into steps.")
        self._pieces[name := f"{_PIECE}{len(self._pieces)}"] = tree
        return ast.Name(name)

    def _restored(self, tree: Tree) -> Tree:
        if isinstance(tree, tuple) and tree[0] != "number":
            return tree[0], *map(self._restored, tree[1:])
        return self._pieces.get(tree, tree) if isinstance(tree, str) else tree


def _size(tree: Tree) -> int:
    """A piece can stand twice, as b does in a < b < c, so a tree can outgrow its text."""
    return 1 + sum(map(_size, tree[1:])) if isinstance(tree, tuple) else 1
