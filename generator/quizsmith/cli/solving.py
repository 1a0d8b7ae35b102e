"""What every method of `quizsmith solve` shares: reading the table, and printing the working."""

import json
import re
from collections.abc import Callable, Mapping
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizsmith.cli import completion
from quizsmith.cli.console import display, force_option, save
from quizsmith.record.storage import to_json
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.single_file import OutputFile
from quizsmith.tables.sheet import MOST_ROWS, read_sheet
from quizsmith.tables.table import Table
from quizsmith.working.numbers import Degenerate
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain
from quizsmith.working.writeup.precision import Precision
from quizsmith.working.writeup.steps import plain_number, write_up

if TYPE_CHECKING:
    from quizsmith.record.question import Step

Results = Mapping[str, object]
Method = Callable[..., Results]


def one_of(*names: str) -> "click.Choice[str]":
    return click.Choice(names, case_sensitive=False)


def method(name: str, title: str) -> Callable[[Method], click.Command]:
    """Make a command of a function that takes a `Working` and its options, and gives results."""

    def decorate(solve: Method) -> click.Command:
        @click.command(name)
        @click.option("--json", "as_json", is_flag=True, help="Unrounded results, and the steps.")
        @click.option("--pdf", type=click.Path(path_type=Path), help="Also write the working here.")
        @force_option
        @wraps(solve)
        def command(as_json: bool, pdf: Path | None, force: bool, **options: Any) -> None:
            file = OutputFile(pdf, "solve", ".pdf", force) if pdf else None
            work = Working()
            try:
                results = solve(work, **options)
            except Degenerate as fault:
                cause = re.sub(r"\\(.)", r"\1", str(fault)).rstrip(".")  # Names come as Markdown.
                place = f"{options['file']}: " if "file" in options else ""
                raise InputError(f"{place}{cause}.") from None
            _print(title, results, write_up(work, Precision(work, {}), {}), as_json, file)

        return command

    return decorate


def table_method(
    name: str, title: str, *, fewest_rows: int = 2, most_rows: int = MOST_ROWS
) -> Callable[[Method], click.Command]:
    """As `method`, for a function that takes a `Table` after the `Working`."""

    def decorate(solve: Method) -> click.Command:
        @method(name, title)
        @click.argument("file", type=completion.TABLE_FILE)
        @click.option("--label", metavar="COLUMN", help="The column that names the rows.")
        @click.option("--sheet", metavar="NAME", help="Which sheet of a workbook.")
        @click.option("--decimal", type=one_of(".", ","), help="The decimal mark, if unclear.")
        @wraps(solve)
        def on_table(
            work: Working,
            file: str,
            label: str | None,
            sheet: str | None,
            decimal: str | None,
            **options: Any,
        ) -> Results:
            table = Table(read_sheet(file, sheet, spaces=True), label=label, decimal=decimal)
            table.require_rows(fewest_rows, most_rows)
            results = solve(work, table, **options)
            work.preface(plain(" ".join(table.account())))
            return results

        return on_table

    return decorate


def _print(
    title: str, results: Results, steps: "list[Step]", as_json: bool, pdf: OutputFile | None
) -> None:
    try:
        wanted = results if as_json else {}
        text = json.dumps(wanted, default=_as_json, allow_nan=False, ensure_ascii=False)
    except ValueError:
        raise InputError("a result is too large to compute. Rescale the columns.") from None
    if pdf:
        from quizsmith.output.pdf.documents import working_pdf

        save(pdf, working_pdf(title, steps))
    if as_json:
        click.echo(f'{{"results": {text}, "steps": {to_json(steps)}}}')
    else:
        from quizsmith.output.terminal.questions import inline, working

        display([inline(f"**{title}**"), *working(steps)])


def _as_json(value: Any) -> object:
    """A numpy array or number, or a fraction."""
    return value.tolist() if hasattr(value, "tolist") else plain_number(value)
