"""The `[draw]` table of a TOML question."""

import math
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool

from quizsmith.questions.draw import Draw
from quizsmith.questions.options import Option
from quizsmith.questions.toml.data_file import MOST_COLUMNS, SUFFIXES, DataFile, Rows
from quizsmith.questions.toml.formulas import Values, formula
from quizsmith.questions.toml.heading import Table
from quizsmith.questions.toml.reckoning import value_of
from quizsmith.questions.toml.sample import Sample
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.runtime.tomlfile import validated
from quizsmith.working.expression import Tree
from quizsmith.working.numbers import MINUS, Degenerate, Exact, Number, exact, working_places
from quizsmith.working.sheet import LONGEST_COLUMN
from quizsmith.working.writeup.steps import plain_number

_NUMBER = r"(-?[\d.]+)"
_RANGE = re.compile(
    rf"(?:(\d+) (different )?(?:of|from) )?{_NUMBER} to {_NUMBER}(?: (?:by|step) {_NUMBER})?"
)
_FILE = re.compile(
    rf"(?i)(?:(\d+) (?:\w+ )?(?:of|from) )?(\S.*(?:{'|'.join(map(re.escape, SUFFIXES))}))"
)
_FIELD = re.compile(r"\s*([^\W\d]\w*)\.(\S.*?)\s*")
_MOST_OPTION_VALUES = 1000
_Bounded = Annotated[float, Field(ge=-1e12, le=1e12)]


class Range(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    low: Annotated[_Bounded, Field(alias="from")]
    to: _Bounded
    step: Annotated[float, Field(ge=1e-6)] | None = None
    count: Annotated[int, Field(ge=1, le=LONGEST_COLUMN)] | None = None
    distinct: bool = False

    @property
    def stride(self) -> Exact:
        """By default, the last place in which the ends are given."""
        places = max(working_places(exact(end)) for end in (self.low, self.to))
        return exact(self.step or 10.0**-places)

    @property
    def size(self) -> int:
        return (exact(self.to) - exact(self.low)) // self.stride + 1


def _under_own_names(columns: object) -> object:
    if not isinstance(columns, list):
        return columns
    return {str(one).split(".", 1)[-1]: one for one in columns}


class Columns(Table):
    table: Annotated[
        dict[str, str],
        BeforeValidator(_under_own_names),
        Field(min_length=1, max_length=MOST_COLUMNS),
    ]
    handout: StrictBool = False


@dataclass(frozen=True)
class Source:
    """How one value is drawn."""

    draw: Callable[[Draw, Values], Any]
    space: int = 1
    option: Option | None = None
    is_handout: bool = False
    columns: tuple[str, ...] = ()
    """Of the file that it is drawn from, if any."""


def sample_named(name: str, values: Values) -> Sample:
    """Without a name, the only one."""
    samples = {key: value for key, value in values.items() if isinstance(value, Sample)}
    if name in samples or (not name and len(samples) == 1):
        return samples[name or next(iter(samples))]
    if not samples:
        raise InputError(
            "it needs a table of data, drawn above it.",
            'Under [draw], add d = { file = "a.csv", rows = 9 } or d = { table = ["x", "y"] }.',
        )
    if name:
        raise InputError(f'no table "{name}".', suggestion(name, samples))
    raise InputError(
        "there are several tables.", f'Name one, as in data = "{next(iter(samples))}".'
    )


def source(
    name: str, written: object, earlier: list[str], folder: Path, shown: Collection[str]
) -> Source:
    """`shown` has the names that the paper prints."""
    if isinstance(written, str) and (
        found := _RANGE.fullmatch(" ".join(written.replace(MINUS, "-").lower().split()))
    ):
        count, distinct, low, high, step = found.groups()
        # "0.5 to 2.0" and "1.00 to 3.00" go in steps of their last place.
        places = max(len(end.partition(".")[2]) for end in (low, high))
        written = {
            "from": low,
            "to": high,
            "step": step or 10.0**-places,
            "count": count,
            "distinct": bool(distinct),
        }
    match written:
        case {"pick": str(other), **rest} if not rest:
            tree = formula(other, earlier)
            return Source(lambda draw, values: _pick(draw, value_of(tree, values)))
        case {"values": list(items), **rest} if not rest and 0 < len(items) <= LONGEST_COLUMN:
            return Source(lambda *_: list(map(_exactly, items)))
        case {"table": _}:
            return _from_columns(name, validated(Columns, written, ""), earlier)
        case dict() if written.keys() & {"lm", "t_test"}:
            from quizsmith.questions.toml.r_models import model_of

            model = model_of(written)
            return Source(
                lambda _, values: model.fitted(
                    sample_named(model.data, values), is_shown=name in shown
                )
            )
        case dict() if written.keys() & {"file", "rows", "columns"}:
            rows = validated(Rows, written, "")
            file = DataFile(name, rows, folder)
            return Source(
                lambda draw, _: file.draw(draw), file.space, None, rows.handout, file.columns
            )
        case dict():
            return _from_range(name, validated(Range, written, ""))
        case [_, *_]:
            plain = [item for item in written if isinstance(item, str | int | float)]
            option = (
                Option(f"the value of {name}", plain) if len(plain) == len(written) > 1 else None
            )
            return Source(lambda draw, _: _exactly(draw.choice(written)), len(written), option)
        case str():
            derive = _formula_or_column(name, written, earlier)
            return Source(lambda _, values: derive(values))
        case int() | float() if math.isfinite(written):
            return Source(lambda *_: _exactly(written))
    raise InputError('give a range such as "10 to 20", a list to choose from, or a formula.')


def _formula_or_column(name: str, text: str, earlier: list[str]) -> Callable[[Values], Any]:
    """A column's name may be anything, so "cars.fuel use" is tried as that first."""
    field = _FIELD.fullmatch(text)
    owner, key = field.groups() if field and field[1] in earlier else ("", "")
    if not owner:
        _refuse_near_misses(text)
    tree: Tree | InputError
    try:
        tree = formula(text, earlier)
    except InputError as fault:
        if not owner:
            raise
        tree = fault

    def derive(values: Values) -> Any:
        fields = values[owner] if isinstance(values.get(owner), dict) else {}
        if key in fields:
            return fields[key]
        if isinstance(tree, InputError):
            close = suggestion(key, fields, " ").strip()
            raise InputError(f'"{owner}" has no "{key}".', close) if close else tree
        try:
            return value_of(tree, values)
        except Degenerate as fault:
            raise Degenerate(f"{name} cannot be worked out: {fault}") from None

    return derive


def _refuse_near_misses(text: str) -> None:
    if re.fullmatch(r"\s*[\d.]+\s*(\.\.|–|:)\s*[\d.]+\s*|\d+-\d+", text):
        raise InputError('write a range as "10 to 20".')
    if file := _FILE.fullmatch(" ".join(text.split())):
        raise InputError(
            "rows of a file are drawn with braces.",
            f'Write {{ file = "{file[2]}", rows = {file[1] or 6} }}.',
        )
    if re.match(r"\s*\d+ (different )?(of|from) ", text):
        raise InputError(
            '"of" draws from a range, as in "5 of 1 to 9".',
            'For rows of a file, write { file = "data.csv", rows = 5 }.',
        )


def _from_columns(name: str, asked: Columns, earlier: list[str]) -> Source:
    makers = {head: _formula_or_column(name, text, earlier) for head, text in asked.table.items()}

    def made(_: Draw, values: Values) -> Sample:
        columns = {head: make(values) for head, make in makers.items()}
        for head, column in columns.items():
            if not isinstance(column, list) or not all(isinstance(c, Number | str) for c in column):
                raise InputError(f'the column "{head}" is not a list of numbers or words.')
        if len(lengths := set(map(len, columns.values()))) > 1:
            raise InputError(f"its columns differ in length: {sorted(lengths)}.")
        if not all(lengths):
            raise Degenerate(f"{name} has a row")
        return Sample(name, columns, is_handout=asked.handout)

    return Source(made, is_handout=asked.handout)


def _from_range(name: str, span: Range) -> Source:
    if span.to < span.low:
        raise InputError(f"the range runs from {span.low:g} down to {span.to:g}.", "Swap its ends.")
    if span.distinct and (span.count or 1) > span.size:
        raise InputError(f"the range has only {span.size} different values.", "Widen it.")

    def at(index: int) -> Exact:
        return Exact(exact(span.low) + index * span.stride)

    def values(draw: Draw, _: Values) -> object:
        if span.count is None:
            return at(draw.integer(0, span.size - 1))
        return [
            at(int(i)) for i in draw.rng.choice(span.size, span.count, replace=not span.distinct)
        ]

    option = None
    if span.count is None and 1 < span.size <= _MOST_OPTION_VALUES:
        option = Option(f"the value of {name}", [plain_number(at(i)) for i in range(span.size)])
    return Source(values, span.size ** (span.count or 1), option)


def _exactly(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_exactly, value))
    if isinstance(value, dict):
        return {key: _exactly(item) for key, item in value.items()}
    return exact(value) if type(value) in (int, float) else value


def _pick(draw: Draw, items: object) -> object:
    if not isinstance(items, list):
        raise InputError('pick needs a list, such as "5 of 1 to 9".')
    draw.require(items, "there is something to pick")
    return draw.choice(items)
