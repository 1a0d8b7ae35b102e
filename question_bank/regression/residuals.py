"""Find the residuals of a fitted line, and their sum of squares."""

from quizsmith import Draw, Problem, Working, compared, question
from quizsmith.methods import line_fit, regression

from ._claims import Claim, statements
from ._lines import NAMES, OPTIONS, Sample, small_sample

CLAIMS = (
    Claim(
        r"The residuals are estimates of the errors $\varepsilon$, which are unobserved.",
        r"The residuals are the errors $\varepsilon$, so the errors can be observed.",
        "An error is measured from the true line, which is unknown. A residual is measured from "
        "the fitted line.",
    ),
    Claim(
        "Any other straight line has a larger RSS on these data.",
        "The true line has a smaller RSS on these data than the fitted line.",
        "Least squares picks the line with the smallest RSS on the sample, so not even the true "
        "line beats it there.",
    ),
    Claim(
        "The residuals would add up to zero even if the fit were poor.",
        "If the residuals add up to zero, the line fits the data well.",
        "Least-squares residuals always add up to zero when there is an intercept, however poor "
        "the fit.",
    ),
    Claim(
        "A new sample would be likely to give a different fitted line.",
        "A new sample would give the same line, with different residuals.",
        "The fitted line is an estimate, so it varies from sample to sample. The true line does "
        "not.",
    ),
    Claim(
        "The RSS depends on the units in which $y$ is measured.",
        "The RSS depends on the units in which $x$ is measured.",
        "Residuals are in the units of $y$. New units for $x$ change the slope, but no prediction.",
    ),
    Claim(
        r"The gap between the fitted line and the true line is reducible error.",
        r"The gap between the fitted line and the true line is irreducible error.",
        r"More data would tend to close that gap. Only the variance of $\varepsilon$ is "
        "irreducible.",
    ),
)


def one_then_all(work: Working, sample: Sample, index: int) -> None:
    fitted = regression.predict(work, sample.line, [sample.x[index]], symbols={"x1": "x"})
    work.step(regression.RESIDUAL, y=sample.y[index], yhat=fitted)
    line_fit.residual_sum(work, sample.line, sample.x, sample.y)


@question(
    "regression.residuals", title="Residuals and the RSS", minutes=6, level="intro", options=OPTIONS
)
def residuals(draw: Draw, n: int) -> Problem:
    sample, index = small_sample(draw, n), draw.integer(0, n - 1)
    story, response = sample.story, sample.story.response
    problem = story.problem(
        """
        {{ owner }} has data on {{ n }} {{ subjects }}. The least-squares line is
        ${{ sample.latex }}$.

        {{ sample.table }}
        """,
        sample=sample,
        n=sample.count,
    )
    work = problem.solve(one_then_all, sample, index)
    e = work["e"]
    draw.require(e != 0, "the point is off the line")
    problem.ask(
        f"Find the residual for {story.subject} {NAMES[index]}.",
        e,
        unit=response.unit,
        meaning=f"This {story.subject}'s {response.name} is "
        f"{compared(e, response.unit, 'above', 'below')} what the line predicts.",
    )
    problem.ask(
        "Find the residual sum of squares, RSS.",
        work["RSS"],
        points=2,
        bounds=(0, None),
        meaning=f"This is the variation in the {response.name} that the line leaves unexplained.",
    )
    problem.select(
        r"Suppose the true model is $y = \beta_0 + \beta_1 x + \varepsilon$. Which are true?",
        statements(draw, CLAIMS),
        points=2,
    )
    return problem
