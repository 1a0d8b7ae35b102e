"""Ridge and lasso with one predictor, where each has a closed form."""

from quizsmith import Draw, Exact, Measure, Problem, Story, Working, counted, fixed, question, size
from quizsmith.methods import shrinkage
from quizsmith.methods.shrinkage import Method

from ..regression._models import middle, span
from ._data import two_figures


@question("shrinkage.one-predictor", title="Shrinking one slope", minutes=9, level="hard")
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
    mean_x, sd = round(middle(measure)), round(span(measure) / 12**0.5)
    mean_y = round(middle(response) + span(response) * draw.rng.uniform(-0.08, 0.08))
    new = mean_x + draw.sign() * draw.integer(sd // 2 + 1, 3 * sd // 2)

    def shrink_and_predict(work: Working) -> None:
        slope = shrinkage.one_predictor(work, sxx, sxy, lambdas, Exact(percent, 100))
        work.say("The intercept is not penalised, so it is the mean response.")
        work.step(shrinkage.STANDARDISED_PREDICTION, ybar=mean_y, b=slope, x=new, xbar=mean_x, s=sd)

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
    work = problem.solve(shrink_and_predict)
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
    problem.ask(
        f"In the original units, the {response.name} has mean {mean_y}, and the {measure.name} has "
        f"mean {mean_x} and standard deviation {sd}. Use ridge with "
        rf"$\lambda = {lambdas['ridge']}$ to predict the {response.name} when {measure.at(new)}.",
        work["yhat"],
        decimals=1,
        unit=response.unit,
        meaning=f"Least squares would put it further from the mean of "
        f"{counted(mean_y, response.unit)}.",
    )
    _ask_why_shrink(problem, story, measure)
    return problem


def _ask_why_shrink(problem: Problem, story: Story, measure: Measure) -> None:
    problem.explain(
        f"Least squares fits these {story.subjects} better than ridge does. Why might ridge still "
        rf"predict new {story.subjects} better, and how should $\lambda$ be chosen?",
        f"The least-squares slope for the {measure.name} partly follows the noise in this sample. "
        "Shrinking it adds some bias, but may cut the variance by more. Choose the "
        r"$\lambda$ with the lowest error on held-out data, as by cross-validation.",
        marking=[
            "Says that shrinking lowers the variance (follows the noise less).",
            "Names cross-validation, or the error on a validation set.",
        ],
        points=2,
    )
