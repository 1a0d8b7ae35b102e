"""The t test of one mean, or of the gap between two, on the values themselves."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, variance
from typing import Literal

from quizsmith.working.numbers import Degenerate, Number

Alternative = Literal["two.sided", "less", "greater"]


@dataclass(frozen=True)
class TTest:
    """`lower` and `upper` are the ends of the 95% interval."""

    means: list[float]
    mu: float
    alternative: Alternative
    is_pooled: bool
    t: float
    df: float
    p: float
    lower: float
    upper: float


def t_test(
    groups: Sequence[Sequence[Number]],
    mu: float = 0,
    alternative: Alternative = "two.sided",
    *,
    pooled: bool = False,
) -> TTest:
    """Of two groups, the first's mean minus the second's, by Welch's test unless `pooled`."""
    from scipy.special import stdtr, stdtrit

    sizes = list(map(len, groups))
    if min(sizes) < 2:
        raise Degenerate("each group of a t test has two values or more")
    means = list(map(fmean, groups))
    variances = [variance(map(float, group)) for group in groups]
    if not any(variances):
        raise Degenerate("the values of a t test vary")
    df: float = sum(sizes) - len(groups)
    if pooled:
        variances = [sum((n - 1) * v for n, v in zip(sizes, variances, strict=True)) / df] * 2
    shares = [v / n for n, v in zip(sizes, variances, strict=False)]
    if len(groups) == 2 and not pooled:
        df = sum(shares) ** 2 / sum(s**2 / (n - 1) for n, s in zip(sizes, shares, strict=True))
    estimate, error = means[0] - sum(means[1:]), math.sqrt(sum(shares))
    t = (estimate - mu) / error
    below, above = float(stdtr(df, t)), float(stdtr(df, -t))
    p = {"less": below, "greater": above}.get(alternative, 2 * min(below, above))
    reach = error * float(stdtrit(df, 0.975 if alternative == "two.sided" else 0.95))
    lower = -math.inf if alternative == "less" else estimate - reach
    upper = math.inf if alternative == "greater" else estimate + reach
    return TTest(means, mu, alternative, pooled, t, df, p, lower, upper)
