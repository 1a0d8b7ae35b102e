"""Measure how much predictors overlap, by their variance inflation factors."""

from typing import NamedTuple

from quizsmith import ANSWER, Draw, Problem, fixed, listed, question, rounded, size, stated, table
from quizsmith.methods import regression_diagnostics as diagnostics

from ._claims import Claim, statements


class Setting(NamedTuple):
    """The predictors all tend to rise together, so any of them may be the ones that overlap."""

    owner: str
    subjects: str
    response: str
    predictors: tuple[str, ...]


SETTINGS = (
    Setting("An estate agent", "houses", "price", ("floor area", "rooms", "windows", "plot size")),
    Setting("A heart clinic", "patients", "blood pressure", ("weight", "waist", "hips", "neck")),
    Setting("A car magazine", "cars", "fuel use", ("weight", "length", "power", "engine size")),
    Setting("A coffee chain", "cafés", "revenue", ("seats", "staff", "floor area", "rent")),
    Setting("A marketing agency", "campaigns", "sales", ("budget", "views", "clicks", "shares")),
    Setting("A bank", "customers", "card spending", ("income", "savings", "credit limit", "rent")),
    Setting("A city council", "libraries", "lending", ("stock", "staff", "members", "visits")),
)
CLAIMS = (
    Claim(
        "A model with high VIFs can still predict well for cases like its training data.",
        "A model with high VIFs always predicts badly, even for cases like its training data.",
        "Overlap blurs the separate slopes, but their combined effect is still estimated well.",
    ),
    Claim(
        "A VIF is always worked out from the predictors alone, without the response.",
        "For the same predictors and rows, a VIF can change with the response.",
        "The response plays no part in regressing one predictor on the others.",
    ),
    Claim(
        "The $F$ test can be significant while each slope's $t$ test is not.",
        "If the $F$ test is significant, at least one slope's $t$ test must be too.",
        "Overlapping predictors can matter as a group, while each adds little to the others.",
    ),
    Claim(
        "Dropping a predictor never raises the VIF of one that stays.",
        "Dropping a predictor may raise the VIF of one that stays.",
        "With fewer others to be regressed on, a predictor's $R^2$ cannot rise.",
    ),
    Claim(
        "Overlap between predictors makes the slopes less precise, but not biased.",
        "Overlap between predictors biases the least-squares slopes towards zero.",
        "The slopes stay right on average. They vary more from sample to sample.",
    ),
    Claim(
        "A VIF stays exactly the same if its predictor is put in other units.",
        "A high VIF can be lowered by putting its predictor in larger units.",
        "A change of units leaves every $R^2$ as it was.",
    ),
)


@question("regression.collinearity", title="Overlapping predictors: the VIF", minutes=5)
def collinearity(draw: Draw) -> Problem:
    owner, subjects, response, names = draw.choice(SETTINGS)
    n, limit = draw.integer(60, 200, 5), draw.once("limit", (5, 10))
    own_spread = draw.shuffled([0.6, 0.8, draw.choice((1, 3.5)), draw.rng.uniform(1.5, 4)])
    common, *own = draw.rng.normal(size=(5, n))
    columns = {
        name: common + spread * values / limit**0.5 * draw.rng.uniform(0.7, 1.1)
        for name, spread, values in zip(names, own_spread, own, strict=True)
    }
    shares = {name: rounded(r2, 2) for name, r2 in diagnostics.shares_explained(columns).items()}
    draw.require(max(shares.values()) < 0.98, "no predictor is all but a copy of another")
    whole, first = draw.decimal(0.45, 0.78, 0.01), draw.choice(n for n in names if shares[n] > 0.4)
    draw.require(whole not in shares.values(), "the two kinds of R² differ")
    problem = stated(
        f"""
        {owner} regresses the {response} of {n} {subjects} on four predictors, and gets
        $R^2 = {fixed(whole, 2)}$. Each predictor is then regressed on the other three.
        """,
        table(
            ["Predictor", *names],
            [["$R^2$ on the other three", *(fixed(r2, 2) for r2 in shares.values())]],
        ),
    )
    work = problem.solve(diagnostics.inflation, shares, whole, first, limit)
    high = work.decision("high")
    draw.require(0 < len(high.pick) < len(names), "some VIFs are over the limit, and some not")
    draw.require(all(size(work[f"VIF:{n}"] - limit) > 0.2 for n in names), "none is on the limit")
    problem.ask(
        f'Find the variance inflation factor (VIF) of "{first}".',
        work[f"VIF:{first}"],
        decimals=2,
        bounds=(0, None),
        meaning=f"Its overlap with the others makes the variance of its slope {ANSWER} times as "
        "large.",
    )
    problem.ask(
        f'How many times as large is the standard error of the slope for "{first}" as it would be '
        "if that predictor were uncorrelated with the others, all else being equal?",
        work["factor"],
        decimals=2,
        bounds=(0, None),
        meaning=f"So the confidence interval for that slope is {ANSWER} times as wide.",
    )
    quoted = [f'"{name}"' for name in names if name in high.pick]
    problem.ask_which(
        f"Which predictors have a VIF over {limit}?",
        high,
        shuffle=False,
        meaning=f"The other predictors repeat most of what is in {listed(quoted)}.",
    )
    problem.select("Which are true?", statements(draw, CLAIMS), points=2)
    return problem
