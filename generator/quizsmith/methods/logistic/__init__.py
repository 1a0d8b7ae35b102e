"""Using a fitted logistic regression. Its equation gives the natural log of the positive's odds."""

from collections.abc import Mapping, Sequence

from quizsmith.methods.significance import decide_significant
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number, show
from quizsmith.working.sheet import Working

LOG_ODDS = Formula(
    "Log-odds",
    "z = b0 + b1 * x1 + b2 * x2",
    where={
        "z": "log-odds",
        "b0": "intercept",
        "b1": "slopes",
        "b2": "slopes",
        "x1": "predictors",
        "x2": "predictors",
    },
    mistakes=[
        Mistake("left out the intercept", "b1 * x1 + b2 * x2"),
        Mistake("took every slope as positive", "b0 + abs(b1) * x1 + abs(b2) * x2"),
    ],
)
PROBABILITY = Formula(
    "Probability from log-odds",
    "p = 1 / (1 + exp(-z))",
    where={"z": "log-odds", "p": "probability of the positive class"},
    mistakes=[
        Mistake(
            "dropped the minus sign, so found the other class's probability", "1 / (1 + exp(z))"
        ),
        Mistake("gave the odds, not the probability", "exp(z)"),
    ],
)
ODDS_RATIO = Formula(
    "Odds ratio",
    "OR = exp(b * d)",
    where={"OR": "odds ratio", "b": "slope", "d": "rise in its predictor"},
    mistakes=[
        Mistake("gave the factor for a rise of one unit", "exp(b)"),
        Mistake("multiplied the one-unit factor by the rise", "d * exp(b)"),
    ],
)
ODDS = Formula(
    "Before the rise", "odds = p / (1 - p)", where={"p": "probability of the positive class"}
)
NEW_ODDS = Formula("After the rise", "after = odds * OR", symbols={"after": r"\text{new odds}"})
FROM_ODDS = Formula(
    "Back to a probability",
    "p = after / (1 + after)",
    symbols={**NEW_ODDS.symbols, "p": r"p_{\text{new}}"},
    mistakes=[
        Mistake("multiplied the probability, not the odds, by the factor", "before * OR"),
        Mistake("gave the new odds, not the probability", "after"),
    ],
)
LOGIT = Formula(
    "Log-odds from a probability",
    "z = ln(p / (1 - p))",
    where={"z": "log-odds", "p": "probability of the positive class"},
    mistakes=[
        Mistake("gave the odds, not their logarithm", "p / (1 - p)"),
        Mistake("used logarithms to base 10", "log10(p / (1 - p))"),
        Mistake("turned the odds upside down", "ln((1 - p) / p)"),
    ],
)
BOUNDARY = Formula(
    "Solve for the first predictor",
    "x1 = (z - b0 - b2 * x2) / b1",
    mistakes=[
        Mistake("set the log-odds to 0, as for a threshold of 0.5", "(-b0 - b2 * x2) / b1"),
        Mistake("used the threshold itself as the log-odds", "(p - b0 - b2 * x2) / b1"),
        Mistake("left out the second predictor", "(z - b0) / b1"),
    ],
)
Z_VALUE = Formula(
    "z value",
    "z = b / SE",
    where={"b": "estimate", "SE": "its standard error"},
    mistakes=[
        Mistake("divided the standard error by the estimate", "SE / b"),
        Mistake("divided by the square of the standard error", "b / SE^2"),
    ],
)
DEVIANCE_EXPLAINED = Formula(
    "Share of the deviance explained",
    "share = (D0 - D) / D0",
    where={"D0": "null deviance", "D": "residual deviance"},
    mistakes=[
        Mistake("gave the share left unexplained", "D / D0"),
        Mistake("divided by the residual deviance", "(D0 - D) / D"),
    ],
)


def classify(
    work: Working,
    coefficients: Sequence[Number],
    x: Sequence[Number],
    threshold: Number,
    classes: Sequence[str],
) -> None:
    """Steps `z`, `p` and `class`. The positive class comes first, and needs p above `threshold`."""
    b0, b1, b2 = coefficients
    z = work.step(LOG_ODDS, b0=b0, b1=b1, b2=b2, x1=x[0], x2=x[1])
    p = work.step(PROBABILITY, z=z)
    positive, negative = classes
    work.compare(
        "class",
        p,
        threshold,
        above=positive,
        below=negative,
        label="Class",
        because=f"$p$ is {'above' if p > threshold else 'below'} {show(threshold)}",
        mistakes={
            Mistake("used a threshold of 0.5"): positive if p > 0.5 else negative,
            Mistake("compared the log-odds with the threshold"): (
                positive if z > threshold else negative
            ),
        },
    )


def raise_predictor(work: Working, b: Number, rise: Number, before: Number) -> None:
    """Steps `OR` and `p`: what a rise in one predictor does to the odds, and to a probability."""
    work.say(
        "A rise of $d$ in a predictor with coefficient $b$ adds $bd$ to the log-odds, so it "
        "multiplies the odds by $e^{bd}$."
    )
    ratio = work.step(ODDS_RATIO, b=b, d=rise)
    after = work.step(NEW_ODDS, odds=work.step(ODDS, p=before), OR=ratio)
    work.step(FROM_ODDS, after=after, before=before, OR=ratio)


def boundary(work: Working, coefficients: Sequence[Number], x2: Number, threshold: Number) -> None:
    """Steps `z` and `x1`: where the probability equals `threshold`, for a given `x2`."""
    b0, b1, b2 = coefficients
    z = work.step(LOGIT, p=threshold)
    work.step(BOUNDARY, z=z, b0=b0, b1=b1, b2=b2, x2=x2, p=threshold)


def wald_tests(
    work: Working, blank: str, b: Number, se: Number, z: Mapping[str, Number], critical: Number
) -> None:
    """Steps `z` of the term `blank`, from `b` and `se`, and `significant`, among those of `z`."""
    z = {**z, blank: work.step(Z_VALUE, b=b, SE=se)}
    decide_significant(work, "z", z, critical, list(z))
