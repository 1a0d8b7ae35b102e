"""The options that several methods take, and how each is read."""

from typing import TYPE_CHECKING, TypedDict, Unpack

from quizsmith.methods import distance, scaling
from quizsmith.methods.solving.entry import Option
from quizsmith.runtime.errors import InputError, setting, suggestion
from quizsmith.tables.numerals import NO, YES
from quizsmith.tables.table import Listed, Table, as_read
from quizsmith.working.numbers import Number, exact
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed, plain

if TYPE_CHECKING:
    from quizsmith.tables.terms import Design

RESPONSE = Option("y", "The response.", "COLUMN", required=True)
TERMS = Option("x", "[default: every other column but an id]", "TERMS", many=True)

COLUMNS = Option("columns", "[default: every column of numbers but an id]", "A,B", many=True)
SD = Option(
    "sd",
    "Whether the SD of a z-score divides by n − 1 or by n.",
    choices=("sample", "population"),
    default="sample",
)
SCALE = Option(
    "scale", "How to scale each column first.", choices=("none", "z", "minmax"), default="none"
)
SCALING = (COLUMNS, SCALE, SD)

_HIGHEST_ORDER = 1000

METRIC = (
    Option("metric", choices=("euclidean", "manhattan", "minkowski"), default="euclidean"),
    Option("p", "The order of a Minkowski distance: 1 or more.", kind=float),
)

_MOST_CLASSES = 10

POSITIVE = Option("positive", "The class of interest. [default: yes, true or 1]", "CLASS")


def stated_design(work: Working, table: Table, y: str, x: Listed | None) -> "Design":
    """The working says how any text columns were coded."""
    from quizsmith.tables.terms import read_design

    design = read_design(table, x, response=y)
    if design.baselines:
        work.say(design.account())
    return design


class Scaling(TypedDict):
    columns: Listed | None
    scale: scaling.Scale
    sd: scaling.Convention


def scaled_rows(work: Working, table: Table, **how: Unpack[Scaling]) -> list[tuple[Number, ...]]:
    """The rows of the chosen columns, with the working of any scaling."""
    raw = {plain(name): table.numbers(name) for name in table.columns(how["columns"], numeric=True)}
    return scaling.standardize_table(work, table.labels(), raw, how["scale"], sd=how["sd"])


def chosen_metric(name: distance.MetricName, p: float | None) -> distance.Metric:
    if name != "minkowski":
        metric = distance.BY_EUCLIDEAN if name == "euclidean" else distance.BY_MANHATTAN
        if p not in (None, metric.p):
            raise InputError(
                f"{setting('p', format(p, 'g'))} needs {setting('metric', 'minkowski')}.",
                f"Add that, or leave {setting('p')} out.",
            )
        return metric
    if p is None:
        raise InputError(
            f"{setting('metric', 'minkowski')} needs an order, such as {setting('p', 3)}."
        )
    if not 1 <= p <= _HIGHEST_ORDER:
        raise InputError(
            f"{setting('p', format(p, 'g'))}: give an order from 1 to {_HIGHEST_ORDER:,}."
        )
    return distance.minkowski(exact(p))


def positive_rows(work: Working, table: Table, column: str, positive: str | None) -> list[bool]:
    """Whether each row is of the positive class. The working says which classes count as which."""
    cells, name = table.levels(column), table.name(column)
    classes = sorted(set(cells), key=str.casefold)
    if len(classes) > _MOST_CLASSES:
        raise InputError(
            f'"{name}" has {len(classes):,} different values, so it does not hold classes.',
            "Name the column that does.",
            file=table.source,
        )
    wanted = as_read("yes" if positive is None else positive).casefold()
    folded = {level.casefold() for level in classes}
    # "F" and "N" both spell no, so as a column's only two values they must mean something else.
    is_yes_no = folded <= YES | NO and (len(folded) == 1 or not (folded <= YES or folded <= NO))
    if is_yes_no and wanted in YES | NO:
        spellings = YES if wanted in YES else NO
    elif positive is None:
        raise InputError(
            f'"{name}" holds {_quoted(classes, "and")}.',
            f"Say which class is positive, with {setting('positive')}.",
            file=table.source,
        )
    elif wanted in folded:
        spellings = frozenset([wanted])
    else:
        raise InputError(
            f'"{name}" is never "{positive}".', suggestion(positive, classes), file=table.source
        )
    ours = [level for level in classes if level.casefold() in spellings]
    others = [level for level in classes if level not in ours]
    account = f'A row is positive if "{name}" is {_quoted(ours or [wanted], "or")}'
    if others:
        account += f", and negative if it is {_quoted(others, 'or')}"
    work.say(plain(f"{account}."))
    return [cell in ours for cell in cells]


def _quoted(classes: list[str], last: str) -> str:
    return listed((f'"{level}"' for level in classes), last)
