"""Which predictors pass a two-sided test, by their t or z values."""

from collections.abc import Mapping, Sequence

from quizsmith.working.formula import Mistake
from quizsmith.working.numbers import Number, fixed, size
from quizsmith.working.sheet import Working
from quizsmith.working.steps import Scores
from quizsmith.working.text import listed


def kept_sign(symbol: str) -> Mistake:
    return Mistake(f"compared {symbol}, not its size, with the critical value")


def decide_significant(
    work: Working, symbol: str, values: Mapping[str, Number], critical: Number, among: Sequence[str]
) -> None:
    """The decision `significant`. `among` has the predictors in the order that the key gives."""
    passed = frozenset(name for name in among if size(values[name]) > critical)
    wrong = {
        kept_sign(symbol): frozenset(name for name in among if values[name] > critical),
        Mistake("picked the predictors that are not significant"): frozenset(among) - passed,
    }
    sizes = listed(f"{fixed(size(values[name]), 2)} for {name}" for name in among)
    work.decide(
        "significant",
        passed,
        among=among,
        label="Significant",
        because=f"$|{symbol}|$ must be over {fixed(critical, 2)}, and it is {sizes}",
        mistakes={mistake: pick for mistake, pick in wrong.items() if pick},
        compares=Scores("over", values, by_size=True, threshold=critical),
    )
