"""Choose a model by the one-standard-error rule, from a real ten-fold cross-validation."""

from collections.abc import Sequence
from functools import partial

from quizsmith import (
    Degenerate,
    Draw,
    Measure,
    Number,
    Plot,
    Problem,
    axis_around,
    named_axis,
    question,
    rounded,
    size,
    span,
    table,
)
from quizsmith.methods.cross_validation import one_se
from quizsmith.methods.cross_validation.one_se import Estimate

FOLDS, ROWS, PREDICTORS = 10, 100, 20
TRIES = 40
# Each runs from the simplest model to the most flexible.
SIZES = (1, 2, 3, 4, 6, 10, 20)
PENALTIES = (200, 100, 50, 20, 10, 5, 1)


def places_for(response: Measure) -> int:
    return 0 if span(response) > 150 else 1


def cross_validated(draw: Draw, response: Measure, is_ridge: bool, need: int) -> list[Estimate]:
    """Each model's estimate on simulated rows. They tend to `need` the model at that index."""
    import numpy as np

    x = draw.rng.normal(size=(ROWS, PREDICTORS))
    effects = (0.4 + 0.1 * need) ** np.arange(PREDICTORS)
    strength = draw.rng.uniform(0.7, 1.3) * (0.5 * 1.6**need if is_ridge else 1.2)
    signal = strength * x @ effects / np.linalg.norm(effects)
    y = signal + draw.rng.normal(size=ROWS)
    y *= 0.2 * float(span(response)) / y.std()
    fits = [(PREDICTORS, penalty) for penalty in PENALTIES] if is_ridge else [(p, 0) for p in SIZES]
    mses = np.empty((len(fits), FOLDS))
    for fold, held in enumerate(np.split(np.arange(ROWS), FOLDS)):
        kept, kept_y = np.delete(x, held, axis=0), np.delete(y, held)
        centred, new = kept - kept.mean(axis=0), x[held] - kept.mean(axis=0)
        gram, moments = centred.T @ centred, centred.T @ kept_y
        for model, (p, penalty) in enumerate(fits):
            b = np.linalg.solve(gram[:p, :p] + penalty * np.eye(p), moments[:p])
            mses[model, fold] = np.mean((y[held] - kept_y.mean() - new[:, :p] @ b) ** 2)
    places = places_for(response)
    return [
        Estimate(rounded(row.mean(), places), rounded(row.std(ddof=1) / FOLDS**0.5, places))
        for row in mses
    ]


def telling(draw: Draw, response: Measure, is_ridge: bool) -> list[Estimate]:
    """Estimates for which the rule picks a simpler model than the lowest, by a clear margin."""
    wanted = draw.integer(0, 4)
    for _ in range(TRIES):
        found = cross_validated(draw, response, is_ridge, need=wanted)
        lowest, second, *_ = sorted(found)
        cutoff = lowest.cv + lowest.se
        chosen = next(place for place, one in enumerate(found) if one.cv <= cutoff)
        is_clear = lowest.cv < second.cv and all(size(one.cv / cutoff - 1) > 0.015 for one in found)
        if is_clear and chosen == wanted < found.index(lowest) < len(found) - 1:
            return found
    raise Degenerate("the rule clearly picks a simpler model than the lowest")


def error_bars(heading: str, shown: Sequence[tuple[int, Estimate]], cutoff: Number = 0) -> Plot:
    ends = [one.cv + side * one.se for _, one in shown for side in (-1, 1)]
    plot = Plot(
        "The table's errors, with bars of one standard error each way."
        + " A dashed line marks the cut-off." * bool(cutoff),
        named_axis(heading, [str(setting) for setting, _ in shown]),
        axis_around("CV error", ends),
        height=9,
    )
    for x, (_, (cv, se)) in enumerate(shown, start=1):
        plot.line([(x, cv - se), (x, cv + se)])
        for end in (cv - se, cv + se):
            plot.line([(x - 0.08, end), (x + 0.08, end)])
    if cutoff:
        plot.rule(0, 1, cutoff, "dashed")
    return plot.points((x, one.cv) for x, (_, one) in enumerate(shown, start=1))


@question("resampling.one-se", title="The one-standard-error rule", minutes=4)
def one_standard_error(draw: Draw) -> Problem:
    story, is_ridge = draw.story(), draw.once("ridge", (False, True))
    found = list(
        zip(PENALTIES if is_ridge else SIZES, telling(draw, story.response, is_ridge), strict=True)
    )
    heading, shown = "Penalty, λ" if is_ridge else "Predictors", sorted(found)
    problem = story.problem(
        f"""
        {story.owner} compares seven {"ridge " * is_ridge}regressions for the
        {story.response.name} of {story.subjects}. Ten-fold cross-validation (CV) gives each a
        mean squared error, with a standard error (SE). The one-standard-error rule takes the
        lowest error and that model's SE, and picks the simplest model within one SE of it.
        """,
        table(
            [r"Penalty, $\lambda$" if is_ridge else heading, *(setting for setting, _ in shown)],
            [["CV error", *(one.cv for _, one in shown)], ["SE", *(one.se for _, one in shown)]],
        ),
    )
    problem.figure(error_bars(heading, shown))
    models = {
        rf"$\lambda = {setting}$" if is_ridge else f"{setting} predictor{'s' * (setting > 1)}": one
        for setting, one in found
    }
    work = problem.solve(one_se.choose, models, partial(error_bars, heading, shown))
    problem.ask(
        "Find the highest CV error that the rule would accept.",
        work["cutoff"],
        decimals=places_for(story.response),
        bounds=(0, None),
    )
    problem.ask_which(
        "Which model does the rule pick?",
        work.decision("model"),
        points=2,
        shuffle=False,
        meaning="A larger penalty shrinks the slopes more, and so gives a simpler model."
        if is_ridge
        else "Any model with fewer predictors is over the cut-off.",
    )
    problem.explain(
        "A manager asks why anyone would use a rule that can pass over the lowest error. Give "
        "a reply, in a sentence or two.",
        "Each CV error is only an estimate, and another split into folds could change their "
        "order, so models within one SE of the lowest do about equally well. Among those, the "
        "simplest is the least likely to overfit, and its fit varies least between samples.",
        marking=[
            "CV errors are noisy, so a gap of under one SE may be chance",
            "A gain from simplicity: less overfitting, a steadier fit, or easier to explain",
        ],
        points=2,
    )
    return problem
