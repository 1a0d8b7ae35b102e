"""Works out one formula of a TOML question, and writes its working.

A record can work only arithmetic out again, and should not hold a long column. So each piece that
is anything else is worked first, and goes into the arithmetic as a value.
"""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import repeat
from typing import Any

from quizsmith.questions.toml import lists
from quizsmith.questions.toml.formulas import (
    CONDITIONS,
    Values,
    is_condition,
    look_up,
    notation,
    typed,
)
from quizsmith.questions.toml.sample import Output, Word
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.working.expression import (
    ELEMENTWISE,
    REDUCTIONS,
    ExpressionError,
    Tree,
    evaluate_each,
    parse,
    variables,
)
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, show
from quizsmith.working.sheet import LONGEST_COLUMN, Working
from quizsmith.working.text import plain
from quizsmith.working.writeup.latex import symbol

Pairs = tuple[tuple[str, str], ...]

_TESTS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "and": operator.and_,
    "or": operator.or_,
}
_ON_A_BOX = {
    "median": "the thick line inside the box",
    "q1": "the left edge of the box",
    "q3": "the right edge of the box",
    "min": "the mark furthest to the left",
    "max": "the mark furthest to the right",
    "outliers": "the circles beyond the whiskers",
}
_IN_SOFTWARE = "Work it out in software, on every row"
_IN_OUTPUT = {"r2": "R^2", "adj_r2": r"R_{\text{adj}}^2", "rse": r"\text{RSE}", "f": "F"}


@dataclass(frozen=True)
class ReadBox:
    """A box plot's values, which the paper shows in no other way, and the lines of its grid."""

    values: list[Number]
    grid: frozenset[float]


@dataclass(frozen=True)
class Step:
    name: str
    tree: Tree
    label: str = ""
    symbols: Mapping[str, str] = field(default_factory=dict)
    where: Mapping[str, str] = field(default_factory=dict)
    mistakes: Mapping[str, Tree] = field(default_factory=dict)


def value_of(tree: Tree, values: Values) -> Any:
    """With no working."""
    return _Reckoning(values).value(tree)


def holds(test: Tree, values: Values) -> bool:
    """Of a list, each element must pass."""
    found = value_of(test, values)
    return all(found) if isinstance(found, list) else bool(found)


def worked(
    work: Working, step: Step, values: Values, boxes: Sequence[ReadBox] = (), *, of: str = ""
) -> Any:
    """One that is `of` something is part of another step, and has no line of its own."""
    reckoning = _Reckoning(values, work, step, boxes, of)
    try:
        tree = reckoning.arithmetic(step.tree)
        reckoning.work = None
        if isinstance(tree, str) and tree in reckoning.hows:
            return _found(work, step, reckoning, tree, of)
        slips = {name: reckoning.arithmetic(slip) for name, slip in step.mistakes.items()}
    except Degenerate as fault:
        raise Degenerate(f"{step.name} cannot be worked out: {fault}") from None
    own = _formula(
        step.label,
        f"{step.name} = {_text(tree)}",
        tuple(reckoning.symbols.items()),
        tuple(step.where.items()),
        tuple(Mistake(name, _text(slip)) for name, slip in slips.items()),
    )
    inputs = reckoning.numbers(tree, *slips.values())
    columns = {name: value for name, value in inputs.items() if isinstance(value, list)}
    try:
        if not _gives_list(tree, columns):
            if any(len(column) > LONGEST_COLUMN for column in columns.values()):
                raise TypeError("a mistake gives a list, where its step gives one number")
            return work.step(own, of=of, shown=not of, **inputs)
        if _reduces(tree):
            raise TypeError("give the sum or mean a step of its own, above this one")
        columns[step.name] = result = work.column(own, **inputs)
        heads = [f"${symbol(name, own.symbols).strip()}$" for name in columns]
        work.table(heads, zip(*columns.values(), strict=True), caption=own.title)
    except (TypeError, ValueError) as fault:
        cause = "its lists differ in length" if isinstance(fault, ValueError) else fault
        raise InputError(f"{cause}.") from None
    except IndexError:
        raise Degenerate(f"{step.name} cannot be worked out: its list is empty") from None
    return result


@lru_cache(maxsize=1024)
def _formula(
    title: str, equation: str, symbols: Pairs, where: Pairs, mistakes: tuple[Mistake, ...]
) -> Formula:
    """The same object each time, by which a replay knows what it need not work again."""
    return Formula(title, equation, symbols=dict(symbols), where=dict(where), mistakes=mistakes)


def _found(work: Working, step: Step, reckoning: "_Reckoning", piece: str, of: str) -> Any:
    """A step that is all one piece."""
    value, how = reckoning.inputs[piece], reckoning.hows[piece]
    slips = {Mistake(name): reckoning.value(slip) for name, slip in step.mistakes.items()}
    if any(isinstance(slip, Number) != isinstance(value, Number) for slip in slips.values()):
        raise InputError("a step and its mistakes must all give one number, or all a list.")
    own, written = symbol(step.name, step.symbols).strip(), reckoning.symbols[piece]
    if isinstance(value, Number):
        return work.find(
            f"{step.name}:{of}" if of else step.name,
            value,
            label=step.label or "Value",
            how=f"{how}. It is ${written}$",
            symbol="" if of else own,
            mistakes=slips,
        )
    for mistake, mistaken in slips.items():
        value = mistaken if work.makes(mistake) else value
    lead = f"{step.label}: " * bool(step.label)
    work.say(f"{lead}${own}$ is ${written}$: {_in_brief(value)}.")
    return value


class _Reckoning:
    def __init__(
        self,
        values: Values,
        work: Working | None = None,
        step: Step | None = None,
        boxes: Sequence[ReadBox] = (),
        of: str = "",
    ) -> None:
        self.work = work
        self.inputs: Values = {}
        self.symbols = dict(step.symbols if step else {})
        self.hows: dict[str, str] = {}
        """How each piece was found."""
        self._values, self._step, self._boxes, self._of = values, step, boxes, of
        self._written: dict[str, Tree] = {}

    def value(self, tree: Tree) -> Any:
        tree = self.arithmetic(tree)
        return self.inputs[tree] if isinstance(tree, str) else self._evaluated(tree)

    def arithmetic(self, tree: Tree) -> Tree:
        """`tree` with a name, among the `inputs`, for each piece."""
        if isinstance(tree, str):
            value = look_up(tree, self._values)
            if tree.isidentifier():
                self.inputs[tree] = value
                return tree
            is_output = isinstance(self._values.get(tree.partition(".")[0]), Output)
            how = "Read it from the output" if is_output else "Look it up"
            piece, field = self._piece(tree, value, how, is_plain=True), tree.partition(".")[2]
            if is_output and field in _IN_OUTPUT:
                self.symbols[piece] = self.symbols.get(field, _IN_OUTPUT[field])
            return piece
        if isinstance(tree, int) or tree[0] == "number":
            return tree
        operation, *branches = tree
        if (read := self._read_off(tree)) is not None:
            return self._piece(tree, read, f"Read {_ON_A_BOX[operation]}")
        if operation in CONDITIONS:
            return self._piece(tree, self._tested(tree), "Count a yes as one", is_plain=True)
        if operation not in ELEMENTWISE and operation not in REDUCTIONS:
            return self._on_lists(tree)
        whole = (operation, *map(self.arithmetic, branches))
        if operation in REDUCTIONS:
            used = [self.inputs[name] for name in variables(whole)]
            is_one_list = len(whole) == 2 and whole[1] in self.inputs and type(used[0]) is list
            if self.work and operation == "mean" and is_one_list and not used[0]:
                raise Degenerate("its list is empty")
            if operation == "count" and is_one_list and whole[1] in self.hows:
                return self._piece(tree, len(used[0]), "Count them")
            if any(isinstance(one, list) and len(one) > LONGEST_COLUMN for one in used):
                return self._piece(tree, self._evaluated(whole), _IN_SOFTWARE)
        return whole

    def numbers(self, *trees: Tree) -> Values:
        needed = {name: self.inputs[name] for tree in trees for name in variables(tree)}
        for name, value in needed.items():
            _require_numbers(value, self._written.get(name, name))
        return needed

    def _evaluated(self, tree: Tree) -> Any:
        try:
            return evaluate_each(tree, self.numbers(tree))
        except TypeError as fault:
            raise InputError(f"{fault}.") from None
        except IndexError:
            raise Degenerate("its list is empty") from None

    def _piece(self, tree: Tree, value: Any, how: str, *, is_plain: bool = False) -> str:
        """One that `is_plain` needs no line in the key."""
        name = f"piece__{len(self._written)}"
        self._written[name] = tree
        if self._step:
            written = notation(tree, self._step.symbols)
            self.symbols[name] = f"({written})" if is_condition(tree) else written
        # A number that is a step's result stays one, so that a student's own follows through.
        if not (self.work and self.work.source(value)):
            self.hows[name] = how
            if self.work and self._step and tree is not self._step.tree and not is_plain:
                if isinstance(value, Number):
                    place = f"{self._step.name}:{self._of}{name}"
                    value = self.work.find(place, value, label=f"${written}$", how=how)
                else:
                    self.work.say(f"${written}$: {_in_brief(value)}.")
        self.inputs[name] = value
        return name

    def _on_lists(self, tree: tuple[Any, ...]) -> str:
        operation, *branches = tree
        first, *others = operands = list(map(self.value, branches))
        if operation == "index":
            return self._piece(tree, lists.at(first, *others), "Pick it out", is_plain=True)
        if operation == "span":
            _require_numbers(operands, "the end of a run")
            if not all(isinstance(end, Number) and end == int(end) for end in operands):
                raise InputError("a run goes from one whole number to another, as in x[2:4].")
            if not 0 <= others[0] - first < 10**4:
                raise Degenerate("a run of places is backwards, or longer than any list")
            places = list(range(int(first), int(others[0]) + 1))
            return self._piece(tree, places, "", is_plain=True)
        if not isinstance(first, list):
            raise InputError(f"{operation} needs a list.")
        if operation == "filter":
            if not isinstance(others[0], list) or len(others[0]) != len(first):
                raise InputError("the comparison in square brackets needs a list of equal length.")
            kept = [value for value, passes in zip(first, others[0], strict=True) if passes]
            return self._piece(tree, kept, "Keep the rows that pass the test")
        if operation not in ("sort", "rev"):
            for operand, branch in zip(operands, branches, strict=True):
                _require_numbers(operand, branch)
        function = lists.FUNCTIONS[operation]
        try:
            return self._piece(tree, function.run(*operands), function.how)
        except IndexError:
            raise Degenerate("its list is empty") from None
        except TypeError:
            raise InputError(f"these values do not suit {operation}().") from None

    def _read_off(self, tree: tuple[Any, ...]) -> Any:
        """What a student reads from a box plot, or None."""
        operation, *branches = tree
        if not self._boxes or operation not in _ON_A_BOX or len(branches) > 1:
            return None
        values = value_of(branches[0], self._values)
        _require_numbers(values, branches[0])
        ordered = sorted(values) if isinstance(values, list) else []
        if not (box := next((box for box in self._boxes if box.values == ordered), None)):
            return None
        if operation == "outliers":
            found = lists.FUNCTIONS[operation].run(values)
            if len(set(found)) < len(found):
                raise Degenerate("two outliers are equal, and their circles would look like one")
            return found
        found = (REDUCTIONS.get(operation) or lists.FUNCTIONS[operation].run)(values)
        if float(found) not in box.grid:
            raise Degenerate(
                f"{_ON_A_BOX[operation]} falls between the lines of the plot's grid, and cannot "
                "be read. Round the values where they are drawn, or show them in a table"
            )
        return found

    def _tested(self, tree: tuple[Any, ...]) -> Any:
        """1 where it holds, and 0 where it does not."""
        sign, *branches = tree
        sides = list(map(self.value, branches))
        lengths = {len(side) for side in sides if isinstance(side, list)}
        if len(lengths) > 1:
            raise InputError(f"lists of different lengths, {sorted(lengths)}, are compared.")
        if not lengths:
            return _compared(sign, *sides)
        columns = (side if isinstance(side, list) else repeat(side) for side in sides)
        flags = list(map(_compared, repeat(sign), *columns))
        used = (one for side in sides for one in (side if isinstance(side, list) else [side]))
        # Where the rows depend on an earlier answer, a student's own may rightly keep others.
        if self.work and self._step and len(flags) <= LONGEST_COLUMN:
            names = (self._values.get(name) for name in variables(tree))
            if any(map(self.work.source, (*used, *names))):
                rows = [str(row) for row in range(1, len(flags) + 1)]
                self.work.decide(
                    f"{self._step.name}:{self._of}rows {len(self._written)}",
                    frozenset(row for row, flag in zip(rows, flags, strict=True) if flag),
                    among=rows,
                    label="Rows",
                    because=f"they have ${notation(tree, self._step.symbols)}$",
                )
        return flags


def _compared(sign: str, left: Any, right: Any) -> int:
    if sign in ("and", "or"):
        return int(_TESTS[sign](left, right))
    if isinstance(left, Number) and isinstance(right, Number):
        # Subtraction forgives binary noise.
        return int(_TESTS[sign](ELEMENTWISE["-"][1](left, right), 0))
    if isinstance(left, str) and isinstance(right, str) and sign in ("==", "!="):
        for cell, other in ((left, right), (right, left)):
            if isinstance(cell, Word) and not isinstance(other, Word) and not cell.could_be(other):
                advice = suggestion(other, cell.levels.values())
                raise InputError(f'that column is never "{other}".', advice)
        return int(_TESTS[sign](left.casefold(), right.casefold()))
    raise InputError("text can be compared only with text, by == or !=.")


def _require_numbers(value: object, tree: Tree) -> None:
    items = value if isinstance(value, list) else [value]
    if all(isinstance(item, Number) and not isinstance(item, bool) for item in items):
        return
    name = f'"{tree}"' if isinstance(tree, str) and tree[0] != '"' else "a value in it"
    if isinstance(value, dict):
        advice = f"Name one of its fields or columns: {', '.join(list(value)[:10])}."
        raise InputError(f"{name} is a table, and not a number.", advice)
    if any(isinstance(item, list) for item in items):
        raise InputError(f"{name} has rows and columns.", "Pick one number, as in m[1, 2].")
    raise InputError(
        f"{name} is not a number.",
        "Write numbers without quotes. Text can only be compared, as in sum(town == 'Ely').",
    )


def _in_brief(value: object) -> str:
    items = value if isinstance(value, list) else [value]
    if len(items) > LONGEST_COLUMN or any(isinstance(item, list | dict) for item in items):
        return f"{len(items):,} values"
    texts = (show(item) if isinstance(item, Number) else plain(str(item)) for item in items)
    return ", ".join(texts) or "none"


def _text(tree: Tree) -> str:
    try:
        parse(text := typed(tree))
    except ExpressionError as fault:
        raise InputError(str(fault)) from None
    return text


def _gives_list(tree: Tree, columns: Values) -> bool:
    if not isinstance(tree, tuple):
        return tree in columns
    is_mapped = tree[0] != "number" and tree[0] not in REDUCTIONS
    return is_mapped and any(_gives_list(branch, columns) for branch in tree[1:])


def _reduces(tree: Tree) -> bool:
    return isinstance(tree, tuple) and (tree[0] in REDUCTIONS or any(map(_reduces, tree[1:])))
