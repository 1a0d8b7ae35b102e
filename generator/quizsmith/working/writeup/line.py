"""One line of a key: the formula, the numbers put in, the arithmetic on the way, the result."""

from collections.abc import Iterator, Sequence
from math import isqrt

from quizsmith.working.expression import Tree, evaluate, variables
from quizsmith.working.numbers import MINUS, full_places, show
from quizsmith.working.sheet import LONGEST_COLUMN
from quizsmith.working.steps import Calculation
from quizsmith.working.writeup.latex import filled, latex, symbol
from quizsmith.working.writeup.precision import Precision

EQUALS, ROUGHLY = "=", r"\approx"
_LARGEST_SURD = 1000


def line(step: Calculation, precision: Precision, *, with_formula: bool) -> list[str]:
    """The line in pieces. The last is the result."""
    tree = step.formula.tree
    numbers: dict[str, str | Sequence[str]] = {}
    is_exact = True
    for name in variables(tree):
        value = step.inputs[name]
        values = value if isinstance(value, Sequence) else [value]
        # Only the ends of a long list are printed; its length still counts, for a mean.
        ends = values if len(values) <= LONGEST_COLUMN else [*values[:3], values[-1]]
        texts = [precision.text(number) for number in ends]
        texts[3:3] = texts[:1] * (len(values) - len(ends))
        numbers[name] = texts if isinstance(value, Sequence) else texts[0]
        is_exact &= all(precision.places(number) is None for number in ends)

    pieces = [symbol(step.formula.result, step.symbols)]
    if with_formula:
        pieces.append(f"{EQUALS} {latex(tree, step.symbols)}")
    result = precision.text(step.value).replace(MINUS, "-")
    put_in = filled(tree, numbers)
    stages = [latex(put_in, {})]
    if is_exact and r"\cdots" not in stages[0] and "×" not in stages[0]:
        stages += _stages(put_in)
    relation = EQUALS if is_exact else ROUGHLY
    pieces += [f"{relation} {stage}" for stage in dict.fromkeys(stages) if stage != result]
    is_exact &= precision.places(step.value) is None
    return [*pieces, f"{EQUALS if is_exact else ROUGHLY} {result}"]


def _stages(tree: Tree) -> Iterator[str]:
    """What a tutor writes between the numbers and the result, so long as it is exact."""
    match tree:
        case ("sqrt" | "root" | "exp" | "ln" | "log2" as operation, inner, *rest):
            if isinstance(inner, tuple) and inner[0] in ("+", "-"):
                yield latex((operation, _terms_done(inner), *rest), {})
            done = _done(inner)
            yield latex((operation, done, *rest), {})
            match operation, done:
                case "sqrt", ("number", str(text)) if text.isdigit():
                    yield from _surd(int(text))
        case ("/", top, bottom):
            yield latex(("/", _done(top), _done(bottom)), {})
        case ("+" | "-", _, _):
            yield latex(_terms_done(tree), {})


def _terms_done(tree: Tree) -> Tree:
    match tree:
        case ("+" | "-" as operation, left, right):
            return (operation, _terms_done(left), _done(right))
    return _done(tree)


def _done(tree: Tree) -> Tree:
    """`tree` worked out, if it comes to a short decimal."""
    value = evaluate(tree, {})
    is_short = not isinstance(value, float) and full_places(value) is not None
    return ("number", show(value)) if is_short else tree


def _surd(radicand: int) -> list[str]:
    """√72 as 6√2, which is how some calculators give it."""
    if radicand > _LARGEST_SURD:
        return []
    factor = max((n for n in range(1, isqrt(radicand) + 1) if not radicand % n**2), default=1)
    rest = radicand // factor**2
    return [rf"{factor} \sqrt{{{rest}}}"] if factor > 1 and rest > 1 else []
