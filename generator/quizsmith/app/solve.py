"""Works a method on a user's own table."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from quizsmith.methods.solving.entry import Entry, Results, find_entry
from quizsmith.runtime.errors import InputError, setting, suggestion
from quizsmith.runtime.reading import Location, Source
from quizsmith.runtime.single_file import OutputFile
from quizsmith.tables.table import MissingValue, Table
from quizsmith.working.numbers import Degenerate
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain
from quizsmith.working.writeup.precision import Precision
from quizsmith.working.writeup.steps import plain_number, write_up

if TYPE_CHECKING:
    from quizsmith.record.question import Step


@dataclass(frozen=True)
class Solved:
    title: str
    steps: "list[Step]" = field(repr=False)
    warnings: list[str]
    _found: Results

    @cached_property
    def results(self) -> dict[str, Any]:
        """Unrounded, as plain numbers, texts and lists."""
        return dict(json.loads(self.results_json()))

    def results_json(self) -> str:
        try:
            return json.dumps(self._found, default=_as_json, allow_nan=False, ensure_ascii=False)
        except ValueError:
            raise InputError("a result is too large to compute.", "Rescale the columns.") from None


def solve(
    method: str,
    /,
    table: Source,
    *,
    pdf: Location | None = None,
    force: bool = False,
    wording: Callable[[str], str] = str,
    **options: object,
) -> Solved:
    """Work `method` on a table, or "bisect" on an expression, and write the steps to any `pdf`.

    With `wording`, a front end puts the settings that the steps name in its own terms.
    """
    entry = find_entry(method)
    known = {option.name: option for option in entry.options}
    for name in sorted(options.keys() - known):
        raise InputError(f"{method} does not take {setting(name)}.", suggestion(name, known))
    given = {name: option.read(options.get(name)) for name, option in known.items()}
    file = OutputFile(Path(pdf), "solve", ".pdf", force) if pdf else None
    try:
        if entry.rows is None:
            work = Working()
            found = entry.run(work, str(table), **given)
        else:
            data = entry.read(table, given)
            work, data, found = _on_table(entry, entry.rows, data, **given)
            work.preface(plain(wording(" ".join(data.account()))))
    except Degenerate as fault:
        cause = re.sub(r"\\(.)", r"\1", str(fault)).rstrip(".")  # Names come as Markdown.
        raise InputError(f"{cause}.", file=table if entry.rows else "") from None
    steps, warnings = write_up(work, Precision(work, {}), {}), []
    if file:
        from quizsmith.output.pdf.documents import working_pdf
        from quizsmith.output.pdf.engine import missing_letter_warnings

        document = working_pdf(entry.title, steps)
        file.write(document.data)
        warnings = missing_letter_warnings(document.missing_letters)
    return Solved(entry.title, steps, warnings, found)


def _on_table(
    entry: Entry, limits: tuple[int, int], data: Table, /, drop_missing: bool, **options: Any
) -> tuple[Working, Table, Results]:
    """Only the method knows which columns it uses, so it starts again after each that has gaps."""
    while True:
        data.require_rows(*limits)
        work = Working()
        try:
            found = entry.run(work, data, **options)
        except MissingValue as gap:
            if not drop_missing:
                remedy = (
                    f"Fill it in, leave the column out, or add {setting('drop_missing', True)} to "
                    "leave out such rows."
                )
                raise InputError(gap.cause, remedy, file=data.source, place=gap.place) from None
            data = data.without_gaps()
            continue
        if drop_missing:
            found = {**found, "rows_used": data.row_numbers, "rows_dropped": data.dropped}
        return work, data, found


def _as_json(value: Any) -> object:
    """A numpy array or number, or a fraction."""
    return value.tolist() if hasattr(value, "tolist") else plain_number(value)
