"""A model or a test that a TOML question fits to its data, and shows as R prints it."""

import re
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Annotated, Any, Literal

from pydantic import StrictBool

from quizsmith.methods import r_output
from quizsmith.methods.fitting import least_squares
from quizsmith.methods.regression_summary import INTERCEPT_NAME, summarise
from quizsmith.methods.solving.entry import read_table
from quizsmith.methods.t_test import Alternative, t_test
from quizsmith.questions.toml.heading import Table as Settings
from quizsmith.questions.toml.heading import in_toml, one_or_more
from quizsmith.questions.toml.sample import Output, Sample
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.tomlfile import validated
from quizsmith.tables.table import Table
from quizsmith.tables.terms import read_design
from quizsmith.working.numbers import Degenerate, Number, exact
from quizsmith.working.sheet import Working

_COLUMNS = dict(zip(("estimate", "se", "t", "p"), r_output.COLUMNS, strict=True))
_BLANK = "____"
_MOST_FACTORS = 4


class LinearModel(Settings):
    lm: str
    data: str = ""
    hide: Annotated[list[Literal["estimate", "se", "t", "p", "df"]], one_or_more] = []

    def fitted(self, sample: Sample, *, is_shown: bool) -> Output:
        response, right = _sides(self.lm, "lm", "mpg ~ weight + power")
        table = _table(sample)
        response, terms = _column(table, response), _terms(table, right)
        try:
            design = read_design(table, terms, response=response)
            y = table.numbers(response)
        except InputError as fault:
            raise _of_this_sample(fault) from None
        fit = least_squares(y, {_as_in_r(name): x for name, x in design.columns.items()})
        if not fit.residual_df or fit.rss <= fit.noise:
            raise Degenerate("the model fits perfectly, so it has no standard errors")
        summary = summarise(Working(), fit)
        cells = r_output.entries(fit, summary)
        hidden = {_COLUMNS.get(name) for name in self.hide if is_shown}
        text = r_output.lm_summary(
            table.name(response),
            sample.file.removesuffix(".csv"),
            fit,
            summary,
            blanks={cell: _BLANK for cell in cells if cell[1] in hidden},
            df=_BLANK * (is_shown and "df" in self.hide),
            terms=re.sub(r" *([+*]) *", r" \1 ", right),
        )
        if hidden & {r_output.T, r_output.P}:  # With one slope, F would give both away.
            text = text.rpartition("\n")[0]
        numbers: dict[str, Any] = {"df": fit.residual_df}
        unrounded: list[Sequence[Number]] = [
            summary.coefficients,
            summary.std_errors,
            summary.t,
            summary.p,
        ]
        for (field, column), values in zip(_COLUMNS.items(), unrounded, strict=True):
            numbers[field] = {
                name.replace(INTERCEPT_NAME, "intercept"): (
                    _number(cells[name, column]) if is_shown else float(value)
                )
                for name, value in zip([INTERCEPT_NAME, *fit.names], values, strict=True)
            }
        for field in ("rse", "r2", "adj_r2", "f"):
            value = float(getattr(summary, field))
            numbers[field] = exact(f"{value:.4g}") if is_shown else value
        lost = {*self.hide, *["f"] * bool(hidden & {r_output.T, r_output.P})} if is_shown else ()
        return Output(text, {name: one for name, one in numbers.items() if name not in lost})


class TTest(Settings):
    t_test: str
    data: str = ""
    mu: float = 0
    alternative: Alternative = "two.sided"
    var_equal: StrictBool = False
    hide: Annotated[list[Literal["t", "df", "p", "interval"]], one_or_more] = []

    def fitted(self, sample: Sample, *, is_shown: bool) -> Output:
        table = _table(sample)
        response, _, group = (side.strip() for side in self.t_test.partition("~"))
        response, group = table.name(response), group and table.name(group)
        values, groups = table.numbers(response), {}
        if group:
            levels = table.levels(group)
            order = float if table.is_numeric(group) else str.casefold
            for level in sorted(set(levels), key=order):
                groups[level] = [v for v, own in zip(values, levels, strict=True) if own == level]
            if len(groups) != 2:
                raise Degenerate(f'"{group}" has exactly two groups, as a t test needs')
        test = t_test(
            list(groups.values()) or [values], self.mu, self.alternative, pooled=self.var_equal
        )
        cells = r_output.t_test_entries(test)
        hidden = [n for one in self.hide for n in {"interval": ("lower", "upper")}.get(one, [one])]
        blanks = dict.fromkeys(hidden if is_shown else (), _BLANK)
        data = f"{response} by {group}" if group else f"{sample.file[:-4]}${response}"
        numbers: dict[str, Any] = {
            name: _number(cells[name]) if is_shown else getattr(test, name)
            for name in ("t", "df", "p", "lower", "upper")
            if name not in blanks and "Inf" not in cells[name]
        }
        means = list(map(_number, cells["means"].split())) if is_shown else test.means
        numbers["mean"] = dict(zip(groups, means, strict=True)) if groups else means[0]
        return Output(r_output.t_test_summary(test, data, list(groups), blanks), numbers)


def model_of(written: Mapping[str, Any]) -> LinearModel | TTest:
    return validated(LinearModel, written, "") if "lm" in written else validated(TTest, written, "")


def _table(sample: Sample) -> Table:
    return read_table(sample.as_file(), {"sheet": None, "label": None, "decimal": "."})


def _of_this_sample(fault: InputError) -> Degenerate:
    """Another sample may do, as when this one has a single town."""
    return Degenerate(in_toml(fault).cause.rstrip("."))


def _sides(formula: str, key: str, example: str) -> tuple[str, str]:
    response, tilde, right = (side.strip() for side in formula.partition("~"))
    if not (response and tilde and right):
        raise InputError(f'write the model as in R: {key} = "{example}".')
    return response, right


def _terms(table: Table, right: str) -> list[str]:
    """In R's order: single columns, then their products."""
    seen: dict[str, int] = {}
    terms: dict[tuple[str, ...], None] = {}
    for text in right.split("+"):
        crossed = [[_factor(table, one) for one in side.split(":")] for side in text.split("*")]
        if len(crossed) > _MOST_FACTORS:
            raise InputError(f"a model may cross up to {_MOST_FACTORS} terms with *.")
        for factor in (factor for side in crossed for factor in side):
            seen.setdefault(factor, len(seen))
        for count in range(1, len(crossed) + 1):
            for sides in combinations(crossed, count):
                terms[tuple(sorted({f for side in sides for f in side}, key=seen.__getitem__))] = (
                    None
                )
    return [":".join(term) for term in sorted(terms, key=len)]


def _factor(table: Table, text: str) -> str:
    if power := re.fullmatch(r"\s*I\((.+?)\s*\^\s*(\d)\s*\)\s*", text):
        return f"{table.name(power[1])}^{power[2]}"
    return _column(table, text.strip())


def _column(table: Table, text: str) -> str:
    try:
        return table.name(text)
    except InputError as fault:
        if not re.search(r"[-(^]|^\s*[.01]?\s*$", text):
            raise
        advice = (
            "A term is a column, I(a^2), a:b or a*b. Work out any other as a column first, as in "
            'logs = { table = { y = "log(cars.mpg)", x = "cars.weight" } }.'
        )
        if re.match(r"(as\.)?factor\(", text):
            advice = "A column of words is a factor already. Save this one as words in the file."
        elif text == ".":
            advice = "Name each predictor, with + between."
        raise InputError(fault.cause, advice) from None


def _as_in_r(markdown: str) -> str:
    factors = re.sub(r"\\(.)", r"\1", markdown).split(":")
    return ":".join(f"I({one})" if "^" in one else one.replace("=", "", 1) for one in factors)


def _number(printed: str) -> Number:
    return exact(printed.lstrip("< "))
