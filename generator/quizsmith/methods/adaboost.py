"""One round of AdaBoost for two classes, from weights that sum to 1.

Books differ. With `halved`, α = ½ ln((1 − ε) / ε), and weights are multiplied by exp(α) if the row
is wrong and exp(−α) if it is right. Without, as in AdaBoost.M1, α has no half and right rows are
left alone. The weights are the same either way once they are rescaled.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed

_SYMBOLS = {"error": r"\varepsilon", "alpha": r"\alpha", "missed": "w_i", "new": "w'"}
_ODDS = "(1 - error) / error"
_NOT_RESCALED = "did not rescale the weights to sum to 1"
_SWAPPED = "swapped the rules for right and wrong rows"

ERROR = Formula(
    "Weighted error",
    "error = sum(missed)",
    symbols=_SYMBOLS,
    where={"missed": "the weights of the wrong rows"},
    mistakes=[
        Mistake("gave the share of rows that are wrong, without their weights", "wrong / n"),
        Mistake("added the weights of the rows that are right", "1 - sum(missed)"),
    ],
)
HALVED_SAY = Formula(
    "Say of the stump",
    f"alpha = ln({_ODDS}) / 2",
    symbols=_SYMBOLS,
    where={"error": "weighted error"},
    mistakes=[
        Mistake("left out the half", f"ln({_ODDS})"),
        Mistake("used logarithms to base 10", f"log10({_ODDS}) / 2"),
    ],
)
WHOLE_SAY = replace(
    HALVED_SAY,
    equation=f"alpha = ln({_ODDS})",
    mistakes=[
        Mistake("halved α, as another form of AdaBoost does", f"ln({_ODDS}) / 2"),
        Mistake("used logarithms to base 10", f"log10({_ODDS})"),
    ],
)


def _total(wrong: str, right: str) -> Formula:
    """From the weights themselves, so that it follows through from a student's own α."""
    return Formula(
        "Total before rescaling",
        f"Z = Wwrong{wrong} + Wright{right}",
        symbols=_SYMBOLS | {f"W{side}": rf"W_{{\text{{{side}}}}}" for side in ("wrong", "right")},
        mistakes=[Mistake(_SWAPPED, f"Wwrong{right} + Wright{wrong}")],
    )


def _new_weight(title: str, factor: str, other: str) -> Formula:
    return Formula(
        title,
        f"new = w{factor} / Z",
        symbols=_SYMBOLS,
        where={"w": "old weight", "Z": "the total of the multiplied weights"},
        mistakes=[Mistake(_NOT_RESCALED, f"w{factor}"), Mistake(_SWAPPED, f"w{other} / Z")],
    )


_UP, _DOWN = " * exp(alpha)", " * exp(-alpha)"
HALVED_TOTAL = _total(_UP, _DOWN)
WHOLE_TOTAL = _total(_UP, "")
HALVED_WRONG = _new_weight("New weight of a wrong row", _UP, _DOWN)
HALVED_RIGHT = _new_weight("New weight of a right row", _DOWN, _UP)
WHOLE_WRONG = _new_weight(HALVED_WRONG.title, _UP, "")
WHOLE_RIGHT = _new_weight(HALVED_RIGHT.title, "", _UP)


def reweight(
    work: Working,
    weights: Mapping[str, Number],
    wrong: Collection[str],
    rows: Collection[str],
    *,
    halved: bool = True,
) -> None:
    """Steps `error`, `alpha`, and `new:ROW` for each of `rows`. The stump misses those `wrong`."""
    say, total, raised, lowered = (
        (HALVED_SAY, HALVED_TOTAL, HALVED_WRONG, HALVED_RIGHT)
        if halved
        else (WHOLE_SAY, WHOLE_TOTAL, WHOLE_WRONG, WHOLE_RIGHT)
    )
    work.say(f"The stump is wrong about {listed(wrong)}.")
    missed = [weights[row] for row in wrong]
    error = work.step(ERROR, missed=missed, wrong=len(wrong), n=len(weights))
    alpha = work.step(say, error=error)
    rescale = work.step(total, Wwrong=sum(missed), Wright=1 - sum(missed), alpha=alpha)
    for row in rows:
        formula = raised if row in wrong else lowered
        work.step(
            formula, of=row, label=f"New weight of {row}", w=weights[row], alpha=alpha, Z=rescale
        )
