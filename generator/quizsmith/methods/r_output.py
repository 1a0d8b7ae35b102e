"""Lays out a fit or a test as R's `summary(lm)` or `t.test` does, with any entries left blank."""

import math
import textwrap
from collections.abc import Mapping, Sequence

from quizsmith.methods.fitting import Fit
from quizsmith.methods.regression_summary import INTERCEPT_NAME, Summary
from quizsmith.methods.t_test import TTest
from quizsmith.working.numbers import Number

ESTIMATE, ERROR, T, P = COLUMNS = ("Estimate", "Std. Error", "t value", "Pr(>|t|)")
Entries = dict[tuple[str, str], str]
"""The table of coefficients as text, by term and column."""

_DIGITS = 4
_USUAL_DIGITS = 7
_WIDTH = 80
_MOST_DF_IN_FULL = 5
_EPSILON = 2.0**-52
_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."), (1, ""))
_LEGEND = "Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"


def entries(fit: Fit, summary: Summary) -> Entries:
    names = [INTERCEPT_NAME, *fit.names]
    both = [float(value) for value in (*summary.coefficients, *summary.std_errors)]
    places = max(1, _DIGITS - 1 - math.floor(math.log10(min(filter(None, map(abs, both))))))
    texts = formatted([round(value, places) for value in both])
    texts += formatted([round(float(t), _DIGITS - 1) for t in summary.t])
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
    terms: str = "",
) -> str:
    """`df` stands in for the residual degrees of freedom. A blank p-value takes its stars too.

    `terms` is the right side of the formula, if that is not the names of the slopes.
    """
    blanks, df = blanks or {}, df or str(fit.residual_df)
    f_p = "< 2.2e-16" if summary.f_p < _EPSILON else formatted([summary.f_p])[0]
    r2, adjusted, f = (f"{float(v):5.4g}" for v in (summary.r2, summary.adj_r2, summary.f))
    lines = [
        "Call:",
        f"lm(formula = {response} ~ {terms or ' + '.join(fit.names)}, data = {data})",
        "",
        "Residuals:",
        *_residuals(fit),
        "",
        "Coefficients:",
        *coefficient_lines(fit, summary, blanks),
        "",
        f"Residual standard error: {formatted([summary.rse])[0]} on {df} degrees of freedom",
        f"Multiple R-squared:  {r2},\tAdjusted R-squared:  {adjusted}",
        f"F-statistic: {f} on {len(fit.names)} and {df} DF,  p-value: {f_p}",
    ]
    return "\n".join(line.expandtabs().rstrip() for line in lines)


def t_test_entries(test: TTest) -> dict[str, str]:
    ends = {"lower": test.lower, "upper": test.upper}
    finite = {name: end for name, end in ends.items() if math.isfinite(end)}
    return {
        "t": formatted([test.t], _DIGITS + 1)[0],
        "df": formatted([test.df], _DIGITS + 1)[0],
        "p": "< 2.2e-16" if test.p < _EPSILON else formatted([test.p])[0],
        "lower": "-Inf",
        "upper": "Inf",
        **dict(zip(finite, formatted(list(finite.values()), _USUAL_DIGITS), strict=True)),
        "means": " ".join(formatted(test.means, _USUAL_DIGITS)),
    }


def t_test_summary(test: TTest, data: str, groups: Sequence[str], blanks: Mapping[str, str]) -> str:
    """`groups` is empty for one sample. `blanks` are named as in `t_test_entries`."""
    cells = t_test_entries(test) | dict(blanks)
    title = (" Two" if test.is_pooled else "Welch Two") if groups else "One"
    between = " and ".join(f"group {group}" for group in groups)
    estimate = f"difference in means between {between}" if groups else "mean"
    side = {"less": "less than", "greater": "greater than"}.get(test.alternative, "not equal to")
    claim = f"alternative hypothesis: true {estimate} is {side} {test.mu:.15g}"
    p = cells["p"] if cells["p"].startswith("<") else f"= {cells['p']}"
    width = max(len(cells["lower"]), len(cells["upper"]))
    names = [f"mean in group {group}" for group in groups] or ["mean of x"]
    lines = [
        f"\t{title} Sample t-test".expandtabs(),
        "",
        f"data:  {data}",
        f"t = {cells['t']}, df = {cells['df']}, p-value {p}",
        *textwrap.wrap(claim, _WIDTH),
        "95 percent confidence interval:",
        f" {cells['lower']:>{width}} {cells['upper']:>{width}}",
        "sample estimates:",
        *_named_row(names, cells["means"].split()),
    ]
    return "\n".join(lines)


def _named_row(names: Sequence[str], texts: Sequence[str]) -> list[str]:
    width = max(map(len, [*names, *texts]))
    across = max(1, _WIDTH // (width + 1))
    return [
        " ".join(text.rjust(width) for text in row[start : start + across])
        for start in range(0, len(names), across)
        for row in (names, texts)
    ]


def _residuals(fit: Fit) -> list[str]:
    import numpy as np

    if fit.residual_df <= _MOST_DF_IN_FULL:
        rows = [str(row) for row in range(1, fit.n + 1)]
        return _named_row(rows, formatted(fit.residuals.tolist()))
    quartiles = np.quantile(fit.residuals, [0, 0.25, 0.5, 0.75, 1]).tolist()
    places = max(0, round(_DIGITS + 1 - math.log10(max(map(abs, quartiles)))))
    texts = formatted([round(quartile, places) for quartile in quartiles])
    return _named_row(["Min", "1Q", "Median", "3Q", "Max"], texts)


def coefficient_lines(
    fit: Fit, summary: Summary, blanks: Mapping[tuple[str, str], str]
) -> list[str]:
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
            texts.update(zip(group, formatted(group, digits), strict=True))
    tiny = "< 2e-16" if any(len(text) > len("<2e-16") for text in texts.values()) else "<2e-16"
    return [texts.get(p, tiny) for p in values]


def formatted(values: Sequence[Number], digits: int = _DIGITS) -> list[str]:
    """R's `format`: shared places that show each to `digits` figures, or powers if narrower."""
    numbers = [float(value) + 0.0 for value in values]
    parts = [f"{abs(number):.{digits - 1}e}".split("e") for number in numbers]
    needs = [(len(lead.rstrip("0")) - 2, int(power)) for lead, power in parts]
    places = max(0, *(decimals - power for decimals, power in needs))
    in_full = [f"{number:.{places}f}" for number in numbers]
    as_powers = [f"{number:.{max(needs)[0]}e}" for number in numbers]
    return min(in_full, as_powers, key=lambda texts: max(map(len, texts)))
