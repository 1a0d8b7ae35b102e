"""Lays out a fit as R's `summary(lm)` prints it, with any entries replaced by blanks."""

import math
from collections.abc import Mapping, Sequence

from quizsmith import Number
from quizsmith.methods.fitting import Fit
from quizsmith.methods.regression_summary import INTERCEPT_NAME, Summary

ESTIMATE, ERROR, T, P = COLUMNS = ("Estimate", "Std. Error", "t value", "Pr(>|t|)")
Entries = dict[tuple[str, str], str]
"""The table of coefficients as text, by term and column."""

_DIGITS = 4
_EPSILON = 2.0**-52
_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."), (1, ""))
_LEGEND = "Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"


def entries(fit: Fit, summary: Summary) -> Entries:
    names = [INTERCEPT_NAME, *fit.names]
    both = [float(value) for value in (*summary.coefficients, *summary.std_errors)]
    places = max(1, _DIGITS - 1 - math.floor(math.log10(min(map(abs, both)))))
    texts = _format([round(value, places) for value in both])
    texts += _format([round(float(t), _DIGITS - 1) for t in summary.t])
    texts += _p_values(summary.p, _DIGITS - 1)
    return dict(zip([(name, c) for c in COLUMNS for name in names], texts, strict=True))


def lm_summary(
    response: str,
    data: str,
    fit: Fit,
    summary: Summary,
    *,
    blanks: Mapping[tuple[str, str], str] | None = None,
    df: str = "",
) -> str:
    """`df` stands in for the residual degrees of freedom. A blank p-value takes its stars too."""
    blanks, df = blanks or {}, df or str(fit.residual_df)
    f_p = "< 2.2e-16" if summary.f_p < _EPSILON else _format([summary.f_p])[0]
    r2, adjusted, f = (f"{float(v):5.4g}" for v in (summary.r2, summary.adj_r2, summary.f))
    lines = [
        "Call:",
        f"lm(formula = {response} ~ {' + '.join(fit.names)}, data = {data})",
        "",
        "Residuals:",
        *_residuals(fit),
        "",
        "Coefficients:",
        *_coefficients(fit, summary, blanks),
        "",
        f"Residual standard error: {_format([summary.rse])[0]} on {df} degrees of freedom",
        f"Multiple R-squared:  {r2},\tAdjusted R-squared:  {adjusted}",
        f"F-statistic: {f} on {len(fit.names)} and {df} DF,  p-value: {f_p}",
    ]
    return "\n".join(line.expandtabs().rstrip() for line in lines)


def _residuals(fit: Fit) -> list[str]:
    import numpy as np

    quartiles = np.quantile(fit.residuals, [0, 0.25, 0.5, 0.75, 1]).tolist()
    places = max(0, round(_DIGITS + 1 - math.log10(max(map(abs, quartiles)))))
    rows = [["Min", "1Q", "Median", "3Q", "Max"], _format([round(q, places) for q in quartiles])]
    width = max(len(text) for row in rows for text in row)
    return [" ".join(text.rjust(width) for text in row) for row in rows]


def _coefficients(fit: Fit, summary: Summary, blanks: Mapping[tuple[str, str], str]) -> list[str]:
    names, cells = [INTERCEPT_NAME, *fit.names], entries(fit, summary)
    # R pads the estimates and their errors to one width.
    shared = max(len(text) for (_, column), text in cells.items() if column in (ESTIMATE, ERROR))
    cells |= blanks
    lines = [name.ljust(max(map(len, names))) for name in ("", *names)]
    for column in COLUMNS:
        texts = [column, *(cells[name, column] for name in names)]
        width = max(shared * (column in (ESTIMATE, ERROR)), *map(len, texts))
        lines = [f"{line} {text:>{width}}" for line, text in zip(lines, texts, strict=True)]
    stars = [
        "" if (name, P) in blanks else next(mark for limit, mark in _STARS if p <= limit)
        for name, p in zip(names, summary.p, strict=True)
    ]
    lines = [f"{line} {mark}" for line, mark in zip(lines, ["", *stars], strict=True)]
    return [*lines, "---", _LEGEND] if any(stars) else lines


def _p_values(values: Sequence[float], digits: int) -> list[str]:
    """R's `format.pval`, which formats the small ones apart from the rest."""
    texts: dict[float, str] = {}
    for low, high in ((_EPSILON, 1e-4), (1e-4, math.inf)):
        if group := [p for p in values if low <= p < high]:
            texts.update(zip(group, _format(group, digits), strict=True))
    tiny = "< 2e-16" if any(len(text) > len("<2e-16") for text in texts.values()) else "<2e-16"
    return [texts.get(p, tiny) for p in values]


def _format(values: Sequence[Number], digits: int = _DIGITS) -> list[str]:
    """R's `format`: shared places that show each to `digits` figures, or powers if narrower."""
    numbers = [float(value) + 0.0 for value in values]
    parts = [f"{abs(number):.{digits - 1}e}".split("e") for number in numbers]
    needs = [(len(lead.rstrip("0")) - 2, int(power)) for lead, power in parts]
    places = max(0, *(decimals - power for decimals, power in needs))
    in_full = [f"{number:.{places}f}" for number in numbers]
    as_powers = [f"{number:.{max(needs)[0]}e}" for number in numbers]
    return min(in_full, as_powers, key=lambda texts: max(map(len, texts)))
