"""A logistic fit as R's `glm` makes it, laid out as `summary` prints it from R 4.3 on."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from quizsmith import Degenerate
from quizsmith.methods.r_output import Entries, coefficient_lines, entries, formatted

_MOST_ITERATIONS = 25
_SETTLED = 1e-8
_DEVIANCE_DIGITS = 5


@dataclass(frozen=True)
class Glm:
    """The intercept is first in each list but `names`. `t` holds the z values."""

    names: list[str]
    coefficients: list[float]
    std_errors: list[float]
    t: list[float]
    p: list[float]
    n: int
    null_deviance: float
    deviance: float
    iterations: int

    @property
    def deviances(self) -> list[str]:
        """The null deviance and the residual one, as printed."""
        return formatted([self.null_deviance, self.deviance], _DEVIANCE_DIGITS)


def glm(positive: Sequence[bool], columns: Mapping[str, Sequence[int]]) -> Glm:
    """It starts and stops where R does, since R's iterations and standard errors depend on that."""
    import numpy as np

    y = np.array(positive, dtype=float)
    design = np.column_stack([np.ones(len(y)), *columns.values()])

    def deviance(log_odds: Any) -> float:
        return 2 * float(np.logaddexp(0, (1 - 2 * y) * log_odds).sum())

    log_odds = (2 * y - 1) * math.log(3)
    for iteration in range(1, _MOST_ITERATIONS + 1):
        p, before = 1 / (1 + np.exp(-log_odds)), deviance(log_odds)
        weights = p * (1 - p)
        covariance = np.linalg.inv(design.T * weights @ design)
        b = covariance @ design.T @ (weights * log_odds + y - p)
        log_odds = design @ b
        after = deviance(log_odds)
        if abs(after - before) < _SETTLED * (after + 0.1):
            errors = np.sqrt(np.diag(covariance))
            z = (b / errors).tolist()
            tails = [math.erfc(abs(value) / math.sqrt(2)) for value in z]
            null = deviance(math.log(y.sum() / (1 - y).sum()))
            return Glm(
                list(columns), b.tolist(), errors.tolist(), z, tails, len(y), null, after, iteration
            )
    raise Degenerate("the fit settles")


def glm_entries(fit: Glm) -> Entries:
    """The columns go by the names that they have for `lm`."""
    return entries(*_as_lm(fit))


def glm_summary(response: str, data: str, fit: Glm, blanks: Mapping[tuple[str, str], str]) -> str:
    call = f"glm(formula = {response} ~ {' + '.join(fit.names)}, family = binomial, data = {data})"
    header, *rows = coefficient_lines(*_as_lm(fit), blanks)
    size = len(fit.coefficients)
    dfs = [str(fit.n - 1), str(fit.n - size)]
    widest = max(map(len, fit.deviances))
    deviances = zip(("Null", "Residual"), fit.deviances, dfs, strict=True)
    lines = [
        "Call:",
        *_wrapped(call),
        "",
        "Coefficients:",
        header.replace("t value", "z value").replace("|t|", "|z|"),
        *rows,
        "",
        "(Dispersion parameter for binomial family taken to be 1)",
        "",
        *(
            f"{name:>8} deviance: {text:>{widest}}  on {df:>{len(dfs[0])}}  degrees of freedom"
            for name, text, df in deviances
        ),
        f"AIC: {formatted([fit.deviance + 2 * size], _DEVIANCE_DIGITS)[0]}",
        "",
        f"Number of Fisher Scoring iterations: {fit.iterations}",
    ]
    return "\n".join(line.rstrip() for line in lines)


def _as_lm(fit: Glm) -> tuple[Any, Any]:
    """R prints both tables of coefficients alike, and a `Glm` has every field that one needs."""
    return fit, fit


def _wrapped(call: str) -> list[str]:
    """R starts a new line at the first argument that would begin beyond column 60."""
    first, *arguments = call.split(", ")
    lines = [first]
    for argument in arguments:
        lines[-1] += ", "
        if len(lines[-1]) > 60:
            lines.append("    ")
        lines[-1] += argument
    return lines
