"""`quizsmith solve knn`."""

import click

from quizsmith.cli.methods._metric import metric_options
from quizsmith.cli.methods._new_case import case_options, class_rows, measured
from quizsmith.cli.solving import Results, one_of, table_method
from quizsmith.methods import distance, neighbours, scaling
from quizsmith.runtime.errors import InputError
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain


@table_method("knn", "Nearest neighbours")
@case_options
@click.option("--k", type=int, required=True, help="The number of neighbours.")
@click.option("--classify", is_flag=True, help="Take a response of numbers as classes.")
@metric_options
@click.option(
    "--scale",
    type=one_of("none", "z", "minmax"),
    default="none",
    show_default=True,
    help="How to scale the predictors, by the table's own figures.",
)
def command(
    work: Working,
    table: Table,
    y: str,
    x: str | None,
    at: str,
    k: int,
    classify: bool,
    metric: distance.Metric,
    scale: scaling.Scale,
) -> Results:
    """Predict a new case from its k nearest rows.

    The neighbours vote on a text response, and a response of numbers is averaged. A tie for the
    last place or in the vote is reported, not broken. It takes up to 200,000 rows.

    \b
    Example:
      quizsmith solve knn customers.csv --y plan --x spend,visits --at 100,6 --k 3 --scale z
    """
    if not 1 <= k <= len(table):
        raise InputError(f"--k {k}: give a number from 1 to {len(table):,}, the number of rows.")
    how = neighbours.Search(metric, scale)
    columns, point = measured(table, y, x, at)
    labels, response = table.labels(), plain(table.name(y))
    if table.is_numeric(y) and not classify:
        values = table.numbers(y)
        rows = neighbours.search(work, labels, columns, (response, values), point, k, how)
        mean = work.step(neighbours.AVERAGE, y=[values[row] for row in rows], k=k)
        return {"neighbors": [row + 1 for row in rows], "prediction": mean}
    members = class_rows(table, y)
    spelt = {plain(name): name for name in members}
    by_row = {row: shown for shown, name in spelt.items() for row in members[name]}
    classes = [by_row[row] for row in range(len(table))]
    rows = neighbours.search(work, labels, columns, (response, classes), point, k, how)
    votes = [classes[row] for row in rows]
    shares = neighbours.shares(work, votes, list(spelt))
    return {
        "neighbors": [row + 1 for row in rows],
        "prediction": spelt[neighbours.vote(work, votes, list(spelt))],
        "classes": list(members),
        "shares": shares,
    }
