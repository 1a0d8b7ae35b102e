"""Choose among nested models by k-fold cross-validation."""

from dataclasses import replace

from quizsmith import Draw, Exact, Option, Problem, Statement, fixed, question, rounded, table
from quizsmith.methods import cross_validation as cv
from quizsmith.methods.fitting import least_squares

from ..regression._models import fitted_model, simulate, span

MODELS = {"Model 1": 1, "Model 2": 3, "Model 3": 5}
FACTS = (
    (
        "The rows are split into folds once, before the first round.",
        "The rows are split into new folds afresh before every round.",
        "The split is made once. Only the choice of held-out fold changes.",
    ),
    (
        "The model is fitted again from scratch in every round.",
        "One fit to the whole data set is usually scored on each fold in turn.",
        "Each round needs a fit that has not seen its held-out fold.",
    ),
    (
        "Another random split could give a different estimate.",
        "The estimate is the same however the rows are dealt into folds.",
        "The estimate depends on which rows share a fold.",
    ),
    (
        "With one row per fold, it is leave-one-out.",
        "With a single fold, it is leave-one-out.",
        "Leave-one-out has as many folds as rows.",
    ),
    (
        "The chosen model is then refitted to the whole data set.",
        "The fit from the best-scoring round is the one to keep.",
        "The rounds only estimate the error. The final fit uses all the rows.",
    ),
    (
        "Each row is held out exactly once.",
        "A row can be held out in several rounds.",
        "Each row is in one fold, and each fold is held out once.",
    ),
    (
        "More folds usually take longer to compute.",
        "More folds always give each fit fewer training rows.",
        "More folds mean more fits, each to a larger share of the rows.",
    ),
)


@question(
    "resampling.k-fold",
    title="k-fold cross-validation",
    minutes=5,
    options={"folds": Option("how many folds", range(3, 11))},
)
def k_fold(draw: Draw, folds: int | None) -> Problem:
    import numpy as np

    story, k = draw.story(), folds or draw.once("folds", (4, 5))
    n, useful = k * draw.integer(8, 20), draw.choice([1, 1, 3, 3, 5])
    measures = draw.shuffled(story.measures)
    true = [*measures[:useful], *(replace(m, effect=0) for m in measures[useful:])]
    y, columns = simulate(draw, fitted_model(draw, story, true), n, noise=0.1)
    places = 0 if span(story.response) > 100 else 1
    scores: dict[str, list[Exact]] = {}
    training: dict[str, Exact] = {}
    for model, size in MODELS.items():
        used = {m.column: np.array(columns[m.column]) for m in measures[:size]}
        fit = least_squares(y, used)
        squares = cv.held_out_errors(np.array(y), used, fit, k).reshape(k, -1) ** 2
        scores[model] = [rounded(mse, places) for mse in squares.mean(axis=1)]
        training[model] = rounded(fit.rss / n, places)
    # Many folds fit across the page only with short headings.
    corner, prefix = ("", "Fold ") if k <= 6 else ("Fold", "")
    problem = story.problem(
        f"""
        {story.owner} predicts the {story.response.name}, in {story.response.units},
        from data on {n} {story.subjects}. Models 1, 2 and 3 have one, three and five
        predictors. The table gives each model's mean squared error (MSE) on each of {k} equal
        folds in cross-validation, and its training MSE on all the rows.
        """,
        table(
            [corner, *(f"{prefix}{fold}" for fold in range(1, k + 1)), "Training"],
            ([model, *scores[model], training[model]] for model in MODELS),
        ),
    )
    asked = draw.choice(MODELS)
    work = problem.solve(cv.compare_models, n, scores, training, asked)
    best = work.decision("best")
    problem.ask(
        f"How many {story.subjects} are used for training in each round?",
        work["rows"],
        bounds=(1, n),
    )
    problem.ask(
        f"Find the cross-validation estimate of the test MSE of {asked}.",
        work[f"CV:{asked}"],
        decimals=1,
        bounds=(0, None),
    )
    problem.ask_which(
        "Which model has the lowest estimated test error?",
        best,
        points=2,
        shuffle=False,
        meaning=f"For a new {story.subject}, it should miss by roughly "
        f"{fixed(work[f'CV:{best.pick}'] ** 0.5, 1)} {story.response.unit}, the root of its MSE.",
    )
    truths = draw.shuffled([True, False, draw.chance()])
    facts = zip([FACTS[0], *draw.pick(FACTS[1:], 2)], truths, strict=True)
    problem.select(
        "Which are true of $k$-fold cross-validation?",
        [Statement(right if true else wrong, true, why) for (right, wrong, why), true in facts],
    )
    return problem
