"""The "kmeans" entry of `solve`."""

from typing import Unpack

from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.methods.solving.options import SCALING, Scaling, scaled_rows
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.table import Listed, Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain

_MOST_CLUSTERS = 100


@on_table(
    "k-means clustering",
    Option("start", "The rows that are the first centres, from 1.", "1,2", many=True),
    Option("k", "How many, if no `start=`.", kind=int, within=(1, _MOST_CLUSTERS)),
    Option("break_ties", "Send a tied row to the lowest-numbered centre.", kind=bool),
    *SCALING,
)
def entry(
    work: Working,
    table: Table,
    start: Listed | None,
    k: int | None,
    break_ties: bool,
    **scaling: Unpack[Scaling],
) -> Results:
    """Cluster the rows by k-means, with Lloyd's algorithm.

    Cluster j grows from the j-th row of `start=`. With `scale=`, the centres are on that scale.
    It takes up to 200,000 rows and 100 clusters.

    Example: customers.csv `columns='spend,visits'` `start='1,2'` `scale='z'`
    """
    from quizsmith.methods.kmeans.table import Data, choose_start, cluster

    if start is None and k is None:
        raise InputError(
            f"give the rows to start from, such as {setting('start', '1,2')}, or a number as "
            f"{setting('k', 2)}."
        )
    first = [] if start is None else _start_rows(start, table, k)
    rows = scaled_rows(work, table, **scaling)
    if k and not first:
        first = choose_start(work, rows, k)
    data = Data(table.labels(), [plain(name) for name in table.used], rows, table.row_numbers)
    return cluster(work, data, first, break_ties=break_ties)


def _start_rows(typed: Listed, table: Table, k: int | None) -> list[int]:
    """The places in `table` of the rows of `start`, counted from 0."""
    rows = len(table) + len(table.dropped)
    numbers: list[int] = []
    for piece in map(str.strip, typed.split(",") if isinstance(typed, str) else typed):
        if not (piece.isdecimal() and len(piece) < 10 and 1 <= int(piece) <= rows):
            raise InputError(
                f'{setting("start")}: "{piece[:40]}" is not a row number from 1 to {rows:,}.',
                f"Give numbers with commas between, such as {setting('start', '1,2')}.",
            )
        if int(piece) in table.dropped:
            raise InputError(
                f"{setting('start')} names row {piece}, which has a missing value.",
                "Start from another row.",
            )
        if int(piece) in numbers:
            raise InputError(
                f"{setting('start')} names row {piece} twice.", "Start from rows that differ."
            )
        numbers.append(int(piece))
    if len(numbers) > _MOST_CLUSTERS:
        raise InputError(
            f"{setting('start')} names {len(numbers):,} rows.", f"Give {_MOST_CLUSTERS} at most."
        )
    if k not in (None, len(numbers)):
        raise InputError(
            f"{setting('k')} is {k}, but {setting('start')} names {len(numbers)}.",
            "Leave one of them out.",
        )
    return [table.row_numbers.index(number) for number in numbers]
