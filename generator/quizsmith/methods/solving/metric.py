"""The options of every method that measures distances."""

from quizsmith.methods import distance
from quizsmith.methods.solving.entry import Option
from quizsmith.runtime.errors import InputError, setting
from quizsmith.working.numbers import exact

_HIGHEST_ORDER = 1000

METRIC = (
    Option("metric", choices=("euclidean", "manhattan", "minkowski"), default="euclidean"),
    Option("p", "The order of a Minkowski distance: 1 or more.", kind=float),
)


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
