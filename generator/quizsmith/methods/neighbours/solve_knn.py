"""The "knn" entry of `solve`."""

from dataclasses import replace

from quizsmith.methods import distance, neighbours, scaling
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.methods.solving.new_case import CASE, class_rows, measured
from quizsmith.methods.solving.options import METRIC, SCALE, chosen_metric
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.table import Listed, Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain


@on_table(
    "Nearest neighbours",
    *CASE,
    Option("k", "The number of neighbours.", kind=int, required=True),
    Option("classify", "Take a response of numbers as classes.", kind=bool),
    *METRIC,
    replace(SCALE, help="How to scale the predictors, by the table's own figures."),
)
def entry(
    work: Working,
    table: Table,
    y: str,
    x: Listed | None,
    at: Listed,
    k: int,
    classify: bool,
    metric: distance.MetricName,
    p: float | None,
    scale: scaling.Scale,
) -> Results:
    """Predict a new case from its k nearest rows.

    The neighbours vote on a text response, and a response of numbers is averaged. A tie for the
    last place or in the vote is reported, not broken. It takes up to 200,000 rows.

    Example: customers.csv `y='plan'` `x='spend,visits'` `at='100,6'` `k=3` `scale='z'`
    """
    how = chosen_metric(metric, p)
    if not 1 <= k <= len(table):
        raise InputError(
            f"{setting('k', k)}: give a number from 1 to {len(table):,}, the number of rows."
        )
    columns, point = measured(table, y, x, at)
    labels, response = table.labels(), plain(table.name(y))
    if table.is_numeric(y) and not classify:
        values = table.numbers(y)
        rows = neighbours.search(work, labels, columns, (response, values), point, k, how, scale)
        mean = work.step(neighbours.AVERAGE, y=[values[row] for row in rows], k=k)
        return {"neighbors": [table.row_numbers[row] for row in rows], "prediction": mean}
    members = class_rows(table, y)
    spelt = {plain(name): name for name in members}
    by_row = {row: shown for shown, name in spelt.items() for row in members[name]}
    classes = [by_row[row] for row in range(len(table))]
    rows = neighbours.search(work, labels, columns, (response, classes), point, k, how, scale)
    votes = [classes[row] for row in rows]
    shares = neighbours.shares(work, votes, list(spelt))
    return {
        "neighbors": [table.row_numbers[row] for row in rows],
        "prediction": spelt[neighbours.vote(work, votes, list(spelt))],
        "classes": list(members),
        "shares": shares,
    }
