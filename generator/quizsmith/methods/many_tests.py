"""Bonferroni's correction and the Benjamini–Hochberg procedure. A p-value on a cut-off passes."""

from collections.abc import Sequence

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed

_UNCORRECTED = Mistake("held each p-value against the level itself")

ADJUSTED = Formula(
    "Bonferroni-adjusted p-value",
    "adjusted = min(1, m * p)",
    symbols={"adjusted": r"p_{\text{adj}}"},
    where={"m": "number of tests", "p": "p-value"},
    mistakes=[Mistake("divided the p-value by the number of tests", "p / m")],
)
BONFERRONI = Formula(
    "Bonferroni cut-off",
    "cutoff = alpha / m",
    where={"alpha": "family-wise error rate", "m": "number of tests"},
)
RANK_CUT_OFF = Formula(
    "Benjamini–Hochberg cut-off",
    "c_j = j * q / m",
    where={
        "j": "rank, smallest p-value first",
        "q": "false discovery rate",
        "m": "number of tests",
    },
)


def correct(work: Working, p_values: Sequence[Number], asked: int, level: Number) -> None:
    """Step `adjusted`, of the test at index `asked`; the counts `bonferroni` and `discoveries`."""
    m, ranked = len(p_values), sorted(p_values)
    uncorrected = sum(p <= level for p in ranked)
    work.step(ADJUSTED, m=m, p=p_values[asked])
    cutoff = work.step(BONFERRONI, alpha=level, m=m)
    passed = [p for p in ranked if p <= cutoff]
    work.find(
        "bonferroni",
        len(passed),
        label="Bonferroni",
        how="Share the level equally among the tests, and count the p-values within that share. "
        f"That leaves {listed(passed) if passed else 'none'}. Rejections",
        mistakes={_UNCORRECTED: uncorrected},
    )
    cutoffs = work.column(RANK_CUT_OFF, j=list(range(1, m + 1)), q=level, m=m)
    passes = [p <= own for p, own in zip(ranked, cutoffs, strict=True)]
    work.table(
        ["Rank, $j$", "Sorted p-value", "Cut-off, $jq / m$", "Within it"],
        zip(
            range(1, m + 1), ranked, cutoffs, ("yes" if ok else "no" for ok in passes), strict=True
        ),
    )
    last = max((rank for rank, ok in enumerate(passes, start=1) if ok), default=0)
    work.find(
        "discoveries",
        last,
        label="Benjamini–Hochberg",
        how="Sort the p-values, and find the last that is within the cut-off for its rank. "
        "Reject it and all before it, even those over their own cut-offs. Rejections",
        mistakes={
            Mistake("stopped at the first p-value over its cut-off"): [*passes, False].index(False),
            Mistake("counted only the p-values within their own cut-offs"): sum(passes),
            _UNCORRECTED: uncorrected,
        },
    )
