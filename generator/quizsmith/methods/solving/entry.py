"""How a method offers itself to `solve`: as the `entry` of a file `solve_NAME.py` in `methods/`."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from quizsmith.runtime.errors import InputError, setting, suggestion
from quizsmith.runtime.reading import Source
from quizsmith.tables.sheet import MOST_ROWS, read_sheet
from quizsmith.tables.table import Table

Results = Mapping[str, object]
Reader = Callable[[Source, dict[str, Any]], Table]


def read_table(file: Source, options: dict[str, Any]) -> Table:
    """Takes those that say how to read the file out of `options`."""
    sheet = read_sheet(file, options.pop("sheet"), spaces=True)
    return Table(sheet, label=options.pop("label"), decimal=options.pop("decimal"))


@dataclass(frozen=True)
class Option:
    name: str
    help: str | None = None
    placeholder: str | None = None
    _: KW_ONLY
    kind: type = str
    choices: tuple[str, ...] = ()
    default: object = None
    required: bool = False
    within: tuple[int, int | None] | None = None
    many: bool = False
    """It takes a list, or a text such as "a,b"."""
    pair: bool = False

    def read(self, value: object) -> Any:
        """`value` in the form that the entry takes."""

        def refusal(wanted: str) -> InputError:
            return InputError(f"{setting(self.name)} is {value!r}.", f"Give {wanted}.")

        if value is None:
            if self.required:
                raise InputError(f"{setting(self.name)} is needed.", self.help or "")
            return False if self.kind is bool else self.default
        if isinstance(value, Iterable) and not isinstance(value, str):
            items = list(map(str, value))
            if items and (self.many or (self.pair and len(items) == 2)):
                return items
            if not self.pair:
                raise refusal("one value or more" if self.many else "one value")
        if self.pair:
            raise refusal("two values")
        if self.choices:
            if str(value).casefold() not in self.choices:
                raise refusal("one of " + ", ".join(map(repr, self.choices)))
            return str(value).casefold()
        if self.kind is bool:
            if value not in (True, False):
                raise refusal("True or False")
            return bool(value)
        try:
            read = self.kind(str(value))
        except ValueError:
            raise refusal("a whole number" if self.kind is int else "a number") from None
        least, most = self.within or (read, None)
        if read < least or (most and read > most):
            raise refusal(f"a whole number from {least}" + (f" to {most:,}" if most else ""))
        return read


@dataclass(frozen=True)
class Entry:
    title: str
    options: tuple[Option, ...]
    run: Callable[..., Results]
    """Takes a `Working`, the table or expression, and each option. Its docstring is the help."""
    rows: tuple[int, int] | None
    """The fewest and the most. None if it works on an expression, and not on a table."""
    read: Reader = read_table


_READING = (
    Option("label", "The column that names the rows.", "COLUMN"),
    Option("sheet", "Which sheet of a workbook.", "NAME"),
    Option("decimal", "The decimal mark, if unclear.", choices=(".", ",")),
    Option("drop_missing", "Leave out rows with a gap in a column that is used.", kind=bool),
)


def on_table(
    title: str,
    *options: Option,
    fewest_rows: int = 2,
    most_rows: int = MOST_ROWS,
    read: Reader = read_table,
) -> Callable[[Callable[..., Results]], Entry]:
    return lambda run: Entry(title, _READING + options, run, (fewest_rows, most_rows), read)


def on_expression(title: str, *options: Option) -> Callable[[Callable[..., Results]], Entry]:
    return lambda run: Entry(title, options, run, None)


def entry_modules() -> dict[str, str]:
    """The module of each method, by name. None is imported, so that listing them is quick."""
    root = Path(__file__).parents[1]
    found = (path.relative_to(root).with_suffix("").parts for path in root.rglob("solve_*.py"))
    return {
        parts[-1].removeprefix("solve_").replace("_", "-"): ".".join(["quizsmith.methods", *parts])
        for parts in sorted(found, key=lambda parts: parts[-1])
    }


def find_entry(name: str) -> Entry:
    modules = entry_modules()
    if name not in modules:
        raise InputError(f'no method "{name}".', suggestion(name, modules))
    entry: Entry = import_module(modules[name]).entry
    return entry
