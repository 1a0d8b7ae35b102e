"""Work out the ridge and lasso objectives, and compare fits by them."""

from quizsmith import Draw, Problem, question, table
from quizsmith.methods import shrinkage
from quizsmith.methods.shrinkage import Candidate, Method

from ._data import mixed_measures, title_of, two_figures, uneven_data

METHODS: tuple[Method, Method] = ("ridge", "lasso")
NAMED = {"ridge": "ridge regression", "lasso": "the lasso"}


@question("shrinkage.penalty", title="The ridge and lasso objectives", minutes=6)
def penalty(draw: Draw) -> Problem:
    from quizsmith.methods.penalised_fit import PenalisedFit

    story, n, judge = draw.story(), draw.integer(20, 50), draw.once("judge", METHODS)
    measures = mixed_measures(draw, story, 3)
    data = PenalisedFit(*uneven_data(draw, story, measures, (0.5, 0.35, 0.25), n))
    grids = {
        "ridge": [n * share for share in (0.15, 0.7, 2)],
        "lasso": [data.lasso_cutoff * share for share in (0.1, 0.35, 0.6)],
    }
    intercept, fits = round(data.intercept), {}
    for name, lam in zip("PQR", draw.shuffled(grids[judge]), strict=True):
        slopes = [round(b) for b in data.slopes(judge, lam)]
        fits[name] = Candidate(intercept, slopes, round(data.rss(intercept, slopes)))
    draw.require(min(fits["P"].slopes) < 0 < max(fits["P"].slopes), "P has slopes of both signs")
    lambdas = {m: two_figures(draw.choice(grids[m]) * draw.rng.uniform(0.9, 1.1)) for m in METHODS}
    problem = story.problem(
        r"""
        {{ owner }} predicts {{ response.name }}, in {{ response.units }}, from three standardised
        predictors. The table shows three candidate fits to the same data. Ridge regression and the
        lasso each minimise an objective, $\text{RSS} + \lambda \times \text{penalty}$, with no
        factor of $1/2$ or $1/n$.
        """,
        table(
            ["Fit", "Intercept", *map(title_of, measures), "RSS"],
            [(name, fit.intercept, *fit.slopes, fit.rss) for name, fit in fits.items()],
        ),
    )
    work = problem.solve(shrinkage.compare, fits, lambdas, judge)
    for method, charged in zip(METHODS, ("square", "size"), strict=True):
        problem.ask(
            rf"Find the {method} objective of fit P when $\lambda = {lambdas[method]}$.",
            work[f"objective:{method}:P"],
            bounds=(0, None),
            meaning=f"{NAMED[method].capitalize()} charges for the {charged} of each slope. The "
            "intercept is not penalised.",
        )
    problem.ask_which(
        rf"Which fit does {NAMED[judge]} prefer when $\lambda = {lambdas[judge]}$?",
        work.decision("best"),
        points=2,
        shuffle=False,
        meaning=rf"At this $\lambda$, it strikes the best balance between fitting the "
        f"{story.response.name} closely and keeping the slopes small.",
    )
    return problem
