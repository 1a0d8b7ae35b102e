"""`quizsmith solve kmeans`."""

import click

from quizsmith.cli.methods._scaling import scale_options, scaled_rows
from quizsmith.cli.solving import Results, table_method
from quizsmith.methods import scaling
from quizsmith.runtime.errors import InputError
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain

_MOST_CLUSTERS = 100


@table_method("kmeans", "k-means clustering")
@click.option("--start", metavar="1,2", help="The rows that are the first centres, from 1.")
@click.option("--k", type=click.IntRange(1, _MOST_CLUSTERS), help="How many, if no --start.")
@click.option("--break-ties", is_flag=True, help="Send a tied row to the lowest-numbered centre.")
@scale_options
def command(
    work: Working,
    table: Table,
    start: str | None,
    k: int | None,
    break_ties: bool,
    columns: str | None,
    scale: scaling.Scale,
    sd: scaling.Convention,
) -> Results:
    """Cluster the rows by k-means, with Lloyd's algorithm.

    Cluster j grows from the j-th row of --start. With --scale, the centres are on that scale.
    It takes up to 200,000 rows and 100 clusters.

    \b
    Example:
      quizsmith solve kmeans customers.csv --columns spend,visits --start 1,2 --scale z
    """
    from quizsmith.methods import table_kmeans

    if start is None and k is None:
        raise InputError("give the rows to start from, such as --start 1,2, or a number as --k 2.")
    first = [] if start is None else _row_numbers(start, len(table), k)
    rows = scaled_rows(work, table, columns, scale, sd)
    if k and not first:
        first = table_kmeans.choose_start(work, rows, k)
    data = table_kmeans.Data(table.labels(), [plain(name) for name in table.used], rows)
    found = table_kmeans.cluster(work, data, first, break_ties=break_ties)
    return {"clusters": found.clusters, "centers": found.centres, "within_ss": found.within}


def _row_numbers(typed: str, rows: int, k: int | None) -> list[int]:
    """The rows of `--start`, counted from 0."""
    numbers: list[int] = []
    for piece in map(str.strip, typed.split(",")):
        if not (piece.isdecimal() and len(piece) < 10 and 1 <= int(piece) <= rows):
            raise InputError(
                f'--start: "{piece[:40]}" is not a row number from 1 to {rows:,}. '
                "Give numbers with commas between, such as --start 1,2."
            )
        if int(piece) in numbers:
            raise InputError(f"--start names row {piece} twice. Start from rows that differ.")
        numbers.append(int(piece))
    if len(numbers) > _MOST_CLUSTERS:
        raise InputError(f"--start names {len(numbers):,} rows. Give {_MOST_CLUSTERS} at most.")
    if k not in (None, len(numbers)):
        raise InputError(f"--k is {k}, but --start names {len(numbers)}. Leave one of them out.")
    return [number - 1 for number in numbers]
