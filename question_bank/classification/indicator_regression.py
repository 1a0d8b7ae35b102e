"""Classify with a straight line fitted to 0s and 1s, and see where that fails."""

from quizsmith import Draw, Problem, Statement, exact, linear, opposites, question, rounded
from quizsmith.methods import classification

from ._settings import SETTINGS

# Claims in one group bear on each other, so a draw takes one at most.
_CLAIMS = (
    opposites(
        "If the 0 and the 1 were swapped, the slope would change sign.",
        "Each fitted value would become 1 minus what it was.",
        "If the 0 and the 1 were swapped, the slope would stay the same.",
        "Each fitted value would become 1 minus what it was, so the slope changes sign.",
    ),
    (
        Statement(
            "Three unordered classes would call for ordinal logistic regression.",
            False,
            "Ordinal regression needs an order. Unordered classes call for multinomial regression.",
        ),
        Statement(
            "Three unordered classes would suit multinomial logistic regression.",
            True,
            "It gives each class a probability, and assumes no order.",
        ),
    ),
    opposites(
        "A line fitted to three classes coded 1, 2 and 3 would treat them as ordered.",
        "The fit would treat class 2 as lying halfway between the others.",
        "A line fitted to three classes would make the same calls however they were coded.",
        "Codes such as 1, 2 and 3 put one class in the middle, and the fit depends on which.",
    ),
    opposites(
        "The variance of $y$ depends on the probability of the positive class.",
        "A response of 0 or 1 has variance $p(1 - p)$, where $p$ is that probability.",
        "At a given $x_1$, the errors about this line can be normally distributed.",
        "At any $x_1$, the error can take only two values.",
    ),
)


@question(
    "classification.indicator-regression", title="Linear regression on a 0/1 response", minutes=5
)
def indicator_regression(draw: Draw) -> Problem:
    setting = draw.choice(SETTINGS)
    measure = draw.choice(setting.measures)
    low, high = int(measure.low), int(measure.high)
    direction = 1 if measure.effect > 0 else -1
    slope = rounded(direction * draw.rng.uniform(1.2, 1.5) / (high - low), 3)
    centre = exact(low + (high - low) * draw.rng.uniform(0.4, 0.6))
    intercept = rounded(exact(0.5) - slope * centre, 2)
    draw.require(abs(intercept) >= 0.05, "the intercept matters")
    beyond = [x for x in range(max(low, 2), high + 1) if abs(intercept + slope * x - 0.5) > 0.52]
    draw.require(beyond, "some fitted value is not a probability")
    x = draw.choice(beyond)
    threshold = draw.decimal(0.3, 0.7)
    line = rf"\hat{{y}} = {linear([intercept, slope], 'x_1')}"
    rule = setting.rule(r"$\hat{y}$", threshold)
    problem = Problem(rf"""
        {setting.task} It codes {setting.positive} as $y = 1$ and {setting.negative} as
        $y = 0$, and fits a line by least squares:

        $${line}$$

        Here $x_1$ is the {measure.name}, in {measure.units}. {rule}
        """)
    work = problem.solve(classification.indicator_line, [intercept, slope], x, threshold)
    is_high = work["yhat"] > 1
    problem.ask(
        f"Find the fitted value when {measure.at(x)}.",
        work["yhat"],
        decimals=3,
        meaning=f"The {setting.subject} is called "
        f"{setting.positive if is_high else setting.negative}, but a value "
        f"{'above 1' if is_high else 'below 0'} cannot be a probability. Logistic regression "
        "avoids this.",
    )
    problem.ask(
        "At what value of $x_1$ does the predicted class change?",
        work["x"],
        decimals=1,
        unit=measure.unit,
        bounds=(0, None),
        meaning=f"A {setting.subject} is called {setting.positive} when the {measure.name} is "
        f"{'above' if slope > 0 else 'below'} this.",
    )
    claims = [draw.choice(group) for group in _CLAIMS]
    draw.require(len({claim.true for claim in claims}) == 2, "some claims are true and some false")
    problem.select("Which are true?", claims, points=2)
    return problem
