"""The options of every method that measures distances."""

from functools import wraps
from typing import Any

import click

from quizsmith.cli.solving import Method, Results, one_of
from quizsmith.methods import distance
from quizsmith.runtime.errors import InputError
from quizsmith.tables.table import Table
from quizsmith.working.numbers import exact
from quizsmith.working.sheet import Working

_HIGHEST_ORDER = 1000

_metric = click.option(
    "--metric",
    type=one_of("euclidean", "manhattan", "minkowski"),
    default="euclidean",
    show_default=True,
)
_order = click.option("--p", type=float, help="The order of a Minkowski distance: 1 or more.")


def metric_options(solve: Method) -> Method:
    """Add `--metric` and `--p`, which reach `solve` as one `metric`."""

    @_metric
    @_order
    @wraps(solve)
    def with_metric(
        work: Working, table: Table, metric: distance.MetricName, p: float | None, **options: Any
    ) -> Results:
        return solve(work, table, metric=_chosen_metric(metric, p), **options)

    return with_metric


def _chosen_metric(name: distance.MetricName, p: float | None) -> distance.Metric:
    if name != "minkowski":
        metric = distance.BY_EUCLIDEAN if name == "euclidean" else distance.BY_MANHATTAN
        if p not in (None, metric.p):
            raise InputError(f"--p {p:g} needs --metric minkowski. Add that, or leave --p out.")
        return metric
    if p is None:
        raise InputError("--metric minkowski needs an order, such as --p 3.")
    if not 1 <= p <= _HIGHEST_ORDER:
        raise InputError(f"--p {p:g}: give an order from 1 to {_HIGHEST_ORDER:,}.")
    return distance.minkowski(exact(p))
