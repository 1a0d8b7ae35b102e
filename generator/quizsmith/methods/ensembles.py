"""Combining trees: by vote, by averaging, out of bag, and by boosting on squared error."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed

_HALF = Fraction(1, 2)
_FITS = {"f": r"\hat{f}_0", "updated": r"\hat{f}_1", "rate": r"\lambda"}

MEAN_PROBABILITY = Formula(
    "Mean probability",
    "average = sum(p) / B",
    symbols={"average": r"\bar{p}", "p": "p_b"},
    where={"p": "the probability from tree $b$", "B": "the number of trees"},
    mistakes=[
        Mistake("gave the share of the votes", "votes / B"),
        Mistake("took the median", "middle"),
        Mistake("averaged the other class's probabilities", "1 - sum(p) / B"),
    ],
)
OUT_OF_BAG = Formula(
    "Out-of-bag prediction",
    "prediction = sum(t) / m",
    symbols={"prediction": r"\hat{y}", "t": "t_b"},
    where={"m": "trees whose samples omit the row", "t": "their predictions"},
    mistakes=[
        Mistake("averaged all the trees", "mean(every)"),
        Mistake("divided by the number of all the trees", "sum(t) / B"),
    ],
)
LEFT_OUT = Formula(
    "Chance that a sample leaves a row out",
    "q = (1 - 1 / n)^n",
    where={"n": "the number of rows"},
    mistakes=[
        Mistake("found the chance of being in the sample", "1 - (1 - 1 / n)^n"),
        Mistake("allowed for one draw, not all n", "1 - 1 / n"),
        Mistake("used the chance of being picked in one draw", "1 / n"),
        Mistake("used the large-sample limit, 1/e", "exp(-1)"),
    ],
)
EXPECTED = Formula("Expected number of trees", "E = B * q")
RESIDUAL = Formula(
    "Residual",
    "r = y - f",
    symbols=_FITS,
    mistakes=[Mistake("reversed the signs of the first residuals", "f - y")],
)
NEW_RESIDUAL = Formula(
    "New residual",
    "r = y - updated",
    symbols=_FITS,
    mistakes=[
        Mistake("subtracted the response from the new prediction", "updated - y"),
        Mistake("kept the first residual", "y - f"),
    ],
)
LEAF = Formula(
    "Mean residual in the leaf",
    "h = sum(r) / m",
    symbols={"r": "r_i"},
    mistakes=[
        Mistake("fitted the tree to the responses, not the residuals", "mean(y)"),
        Mistake("added the residuals, but did not average them", "sum(r)"),
    ],
)
UPDATE = Formula(
    "Boosting update",
    "updated = f + rate * h",
    symbols=_FITS,
    where={
        "updated": "new prediction",
        "f": "prediction so far",
        "rate": "learning rate",
        "h": "the new tree's output",
    },
    mistakes=[
        Mistake("left out the learning rate", "f + h"),
        Mistake("also shrank the old prediction, by 1 − λ", "f + rate * (h - f)"),
        Mistake("used the row's own residual, not the leaf's mean", "f + rate * own"),
    ],
)

IN_BAG = Mistake("took the trees that were trained on the row")


def combine(work: Working, probabilities: Sequence[Number], classes: Sequence[str]) -> None:
    """Steps `votes` and `average`; decisions `by vote` and `by mean`. The cut-off is 0.5.

    The probabilities, an odd number of them, are those of the first of the two `classes`.
    """
    trees = len(probabilities)
    above = [p for p in probabilities if p > _HALF]
    votes = work.find(
        "votes",
        len(above),
        label="Votes",
        how="A tree votes for the class if its probability is above the cut-off. "
        f"Count those above 0.5 ({listed(above)})",
        mistakes={Mistake("counted the votes for the other class"): trees - len(above)},
    )
    first, second = classes
    by_vote = first if 2 * votes > trees else second
    by_mean = first if 2 * sum(probabilities) > trees else second
    work.compare(
        "by vote",
        votes,
        trees * _HALF,
        above=first,
        below=second,
        label="By majority vote",
        because=f"it has {max(len(above), trees - len(above))} of the {trees} votes",
        mistakes={Mistake("went by the mean probability"): by_mean},
    )
    middle = sorted(probabilities)[trees // 2]
    average = work.step(MEAN_PROBABILITY, p=probabilities, B=trees, votes=len(above), middle=middle)
    work.compare(
        "by mean",
        average,
        _HALF,
        above=first,
        below=second,
        label="By mean probability",
        because=f"the mean is {'above' if average > _HALF else 'below'} 0.5",
        mistakes={Mistake("went by the majority vote"): by_vote},
    )


def out_of_bag(
    work: Working, samples: Mapping[str, Sequence[str]], predictions: Mapping[str, Number], row: str
) -> None:
    """The decision `trees`, and step `prediction`. Both mappings are by tree."""
    without = frozenset(tree for tree, sample in samples.items() if row not in sample)
    trees = work.decide(
        "trees",
        without,
        among=samples,
        label="Out-of-bag trees",
        because=f"their samples do not hold {row}",
        mistakes={IN_BAG: frozenset(samples) - without},
    )
    used = [value for tree, value in predictions.items() if tree in trees]
    work.step(OUT_OF_BAG, t=used, m=len(used), every=list(predictions.values()), B=len(samples))


def expected_out_of_bag(work: Working, rows: int, trees: int) -> None:
    """Step `E`: how many of the `trees` leave a given row out, on average."""
    work.say(f"A sample is $n = {rows}$ draws, and each misses the row with chance $1 - 1/n$.")
    work.step(EXPECTED, B=trees, q=work.step(LEFT_OUT, n=rows))


def boost(work: Working, leaf: Mapping[str, Number], start: Number, rate: Number, row: str) -> None:
    """Steps `h`, `updated` and `r:next` for `row`. `leaf` has the responses in that row's leaf."""
    responses = list(leaf.values())
    residuals = work.column(RESIDUAL, y=responses, f=start)
    work.table(
        ["In the leaf", "Response, $y$", r"Residual, $r = y - \hat{f}_0$"],
        zip(leaf, responses, residuals, strict=True),
    )
    output = work.step(LEAF, r=residuals, m=len(leaf), y=responses)
    own = residuals[list(leaf).index(row)]
    updated = work.step(UPDATE, f=start, rate=rate, h=output, own=own)
    work.step(NEW_RESIDUAL, of="next", label="New residual", y=leaf[row], updated=updated, f=start)
