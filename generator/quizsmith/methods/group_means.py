"""One-way analysis of variance, as a regression on a 0/1 dummy for each group but a baseline."""

from collections.abc import Mapping, Sequence

from quizsmith.methods.regression_summary import F_OVERALL, RESIDUAL_DF
from quizsmith.methods.scaling import MEAN
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

DUMMY_COEFFICIENT = Formula(
    "Coefficient of a dummy",
    "b = own - b0",
    symbols={"own": r"\bar{y}_{\text{group}}"},
    mistakes=[
        Mistake("gave the group's own mean", "own"),
        Mistake("subtracted the other way round", "b0 - own"),
        Mistake("measured from the mean of all the values", "own - mean(everyone)"),
    ],
)
BASELINE_MEAN = Formula(
    "Intercept",
    "b0 = sum(y) / n",
    symbols={"y": "y_i"},
    mistakes=[Mistake("took the mean of all the values", "mean(everyone)")],
)
WITHIN_GROUP = Formula("Sum of squares within a group", "SS = sum((y - mean)^2)")
WITHIN_GROUPS = Formula("Add over the groups", "RSS = sum(SS)")

_F_SLIPS = (
    Mistake("left out the degrees of freedom", "(TSS - RSS) / RSS"),
    Mistake("divided by the number of groups, not dummies", "((TSS - RSS) / (p + 1)) / (RSS / df)"),
    Mistake("did not subtract RSS from TSS", "(TSS / p) / (RSS / df)"),
)


def one_way(
    work: Working, groups: Mapping[str, Sequence[Number]], baseline: str, level: str, tss: Number
) -> None:
    """Steps `b0`, `b` for the dummy of `level`, `RSS` and `F`."""
    everyone = [value for values in groups.values() for value in values]

    def mean_of(name: str, *, shown: bool) -> Number:
        symbols = {"mean": DUMMY_COEFFICIENT.symbols["own"], "x": "y_i"}
        values = groups[name]
        return work.step(MEAN, of=name, symbols=symbols, shown=shown, x=values, n=len(values))

    work.say(
        f'Least squares predicts each group by its own mean. For "{baseline}" every dummy is 0, '
        "so its mean is the intercept."
    )
    b0 = work.step(BASELINE_MEAN, y=groups[baseline], n=len(groups[baseline]), everyone=everyone)
    own = mean_of(level, shown=True)
    work.step(DUMMY_COEFFICIENT, own=own, b0=b0, everyone=everyone)
    # The table's means are its own steps, so that a wrong intercept does not spoil the RSS.
    means = {name: own if name == level else mean_of(name, shown=False) for name in groups}
    within = {
        name: work.step(WITHIN_GROUP, of=name, y=values, mean=means[name], shown=False)
        for name, values in groups.items()
    }
    work.table(
        ["Group", "Mean", "Sum of squares about that mean, SS"],
        [(name, means[name], within[name]) for name in groups],
    )
    rss = work.step(WITHIN_GROUPS, SS=list(within.values()))
    dummies = len(groups) - 1
    df = work.step(RESIDUAL_DF, n=len(everyone), p=dummies)
    work.step(F_OVERALL, TSS=tss, RSS=rss, p=dummies, df=df, mistakes=_F_SLIPS)
