"""Ridge and lasso with one predictor, where each has a closed form."""

from quizsmith import Draw, Exact, Problem, fixed, question, size
from quizsmith.methods import shrinkage
from quizsmith.methods.shrinkage import Method

from ..regression._models import span
from ._data import two_figures


@question("shrinkage.one-predictor", title="Shrinking one slope", minutes=6, level="hard")
def one_predictor(draw: Draw) -> Problem:
    story, sxx = draw.story(), draw.integer(20, 80, 2)
    response, measure = story.response, draw.choice(story.measures)
    # The standard deviation of a uniform predictor is its range over √12.
    per_sd = measure.effect * span(measure) / 12**0.5
    sxy = round(per_sd * sxx * draw.rng.uniform(0.7, 1.3))
    reach = draw.rng.uniform(1.1, 1.5) if draw.chance(0.15) else draw.rng.uniform(0.15, 0.8)
    lambdas: dict[Method, int] = {
        "ridge": draw.integer(5, 60),
        "lasso": two_figures(2 * abs(sxy) * reach),
    }
    percent = draw.choice((20, 25, 30, 40, 60, 70, 75, 80))
    problem = story.problem(
        r"""
        {{ owner }} regresses {{ response.name }} ($y$, in {{ response.units }}) on
        {{ measure.name }} ($x$) for {{ n }} {{ subjects }}. The response is centred and the
        predictor standardised, giving $S_{xx} = \sum x^2 = {{ sxx }}$ and
        $S_{xy} = \sum xy = {{ sxy }}$.

        Ridge regression minimises $\text{RSS} + \lambda b^2$, so its slope is
        $b = S_{xy} / (S_{xx} + \lambda)$. The lasso minimises $\text{RSS} + \lambda |b|$: it moves
        $S_{xy}$ towards zero by $\lambda / 2$, stopping at zero, and then divides by $S_{xx}$.
        """,
        measure=measure,
        n=sxx + 1,
        sxx=sxx,
        sxy=sxy,
    )
    work = problem.solve(shrinkage.one_predictor, sxx, sxy, lambdas, Exact(percent, 100))
    ridge, lasso = work["ridge"], work["lasso"]
    draw.require(size(work["needed"] - lambdas["ridge"]) > 2, "the two ridge penalties differ")
    problem.ask(
        rf"Find the ridge slope when $\lambda = {lambdas['ridge']}$.",
        ridge,
        decimals=2,
        meaning=f"When the {measure.name} is one standard deviation more, ridge puts the "
        f"{response.name} {fixed(size(ridge), 2)} {response.unit} "
        f"{'higher' if ridge > 0 else 'lower'}: a smaller effect than least squares finds.",
    )
    problem.ask(
        rf"Find the lasso slope when $\lambda = {lambdas['lasso']}$.",
        lasso,
        decimals=2,
        meaning=f"The lasso keeps the {measure.name} in the model, with a smaller effect."
        if lasso
        else f"The lasso drops the {measure.name} from the model.",
    )
    problem.ask(
        r"Find the smallest $\lambda$ at which the lasso slope is zero.",
        work["cutoff"],
        bounds=(0, None),
        meaning=f"From there on, the lasso predicts the mean {response.name} for every "
        f"{story.subject}.",
    )
    problem.ask(
        rf"Find the $\lambda$ at which the ridge slope is {percent}% of the least-squares slope.",
        work["needed"],
        decimals=1,
        bounds=(0, None),
        meaning=rf"A larger $\lambda$ shrinks the slope further, but ridge never drops the "
        f"{measure.name} altogether.",
    )
    return problem
