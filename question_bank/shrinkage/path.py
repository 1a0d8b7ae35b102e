"""Read the coefficient paths of a ridge fit and a lasso fit to the same data."""

import math
from collections.abc import Mapping
from itertools import pairwise, product

from quizsmith import Draw, Plot, Problem, Stroke, axis, fixed, listed, named, question
from quizsmith.methods.shrinkage import Method, Paths, read_paths

from ._data import mixed_measures, title_of, uneven_data

LAST, GRID = 80, 10
STROKES: tuple[Stroke, ...] = ("solid", "dashed", "dotted", "thick")
RISES_WITH_LAMBDA = {"bias": True, "variance": False, "training RSS": True, "flexibility": False}
SIGNS: Mapping[Method, str] = {
    "ridge": "Ridge shrinks the coefficients smoothly, and leaves them all in the model.",
    "lasso": "Only the lasso takes coefficients to exactly zero.",
}


@question("shrinkage.path", title="Read coefficient paths", minutes=4)
def path(draw: Draw) -> Problem:
    from quizsmith.methods.penalised_fit import PenalisedFit, z_scores

    story, n = draw.story(), draw.integer(42, 54)
    measures = mixed_measures(draw, story, 4)
    y, columns = uneven_data(draw, story, measures, (0.55, 0.4, 0.29, 0.18), n)
    data = PenalisedFit(z_scores(story.response.name, y), columns)
    names = list(map(title_of, measures))
    paths: dict[Method, Paths] = {}
    for method in draw.shuffled(SIGNS):
        fits = {lam: data.slopes(method, lam) for lam in range(LAST + 1)}
        paths[method] = {name: {lam: fits[lam][j] for lam in fits} for j, name in enumerate(names)}
    titles = {method: f"Plot {number}" for number, method in enumerate(paths, start=1)}
    lasso = paths["lasso"]
    _require_legible(draw, paths["ridge"])
    at = _clear_lambda(draw, lasso)
    problem = story.problem(rf"""
        {story.owner} predicts the {story.response.name} of {n} {story.subjects}
        from four predictors. All the variables are standardised. The plots show the coefficients
        against the penalty's weight $\lambda$, one for ridge regression and one for the lasso.
        """)
    problem.figure(*(_plot(titles[method], paths[method], at) for method in paths))
    title = titles["lasso"]
    work = problem.solve(
        read_paths, lasso, title, at, lambda: _plot(title, lasso, at).rule(1, 0, at, "dash-dot")
    )
    asked, other = draw.shuffled(SIGNS)
    problem.choose(
        f"Which plot is for {'the lasso' if asked == 'lasso' else 'ridge regression'}?",
        titles[asked],
        {titles[other]: "took ridge to be the method that sets coefficients to zero"},
        order=list(titles.values()),
        why=SIGNS[asked],
    )
    problem.ask_which(
        "Which predictor's least-squares coefficient is the largest in size?",
        work.decision("largest"),
        meaning="With the others held fixed, one standard deviation of it moves the predicted "
        f"{story.response.name} most.",
    )
    kept = work.decision("kept")
    used = named(measure for measure in measures if title_of(measure) in kept.pick)
    problem.ask_which(
        rf"At $\lambda = {at}$, one method has dropped at least one predictor. Which predictors "
        "does it keep?",
        kept,
        meaning=f"That model predicts the {story.response.name} from {used} alone.",
    )
    _ask_trend(draw, problem, titles[draw.choice(SIGNS)])
    return problem


def _ask_trend(draw: Draw, problem: Problem, title: str) -> None:
    old, new = draw.pick(range(GRID, LAST // 2 + 1, GRID), 2)
    grows, pair = new > old, draw.pick(RISES_WITH_LAMBDA, 2)
    truth = {name: RISES_WITH_LAMBDA[name] == grows for name in pair}
    right, wrong = "", {}
    for rises in product((True, False), repeat=2):
        said = dict(zip(pair, rises, strict=True))
        text = ", ".join(f"{name} {'rises' if up else 'falls'}" for name, up in said.items())
        text = text[0].upper() + text[1:]
        if missed := [f"the {name}" for name in pair if said[name] != truth[name]]:
            wrong[text] = f"reversed the effect of λ on {listed(missed)}"
        else:
            right = text
    more, less = ("more", "less") if grows else ("less", "more")
    problem.choose(
        rf"In {title}, $\lambda$ goes from {old} to {new}. What usually happens to the model?",
        right,
        wrong,
        why=rf"A {'larger' if grows else 'smaller'} $\lambda$ makes the model {less} flexible. It "
        f"follows the training data {less} closely, with {more} bias and {less} variance.",
    )


def _require_legible(draw: Draw, ridge: Paths) -> None:
    starts = sorted(path[0] for path in ridge.values())
    *_, second, first = sorted(map(abs, starts))
    draw.require(second + 0.08 < first < 0.88, "one coefficient is clearly the largest, and fits")
    draw.require(min(b - a for a, b in pairwise(starts)) > 0.06, "the lines start apart")
    is_off_zero = all(path[LAST] * math.copysign(1, path[0]) > 0.04 for path in ridge.values())
    draw.require(is_off_zero, "no ridge line seems to reach zero")


def _clear_lambda(draw: Draw, lasso: Paths) -> int:
    """A grid line at which each coefficient is well off zero, or has been zero for a while."""
    clear = [
        at
        for at in range(GRID, LAST, GRID)
        if all(abs(path[at]) > 0.06 or not (path[at] or path[at - 3]) for path in lasso.values())
        and 0 < sum(bool(path[at]) for path in lasso.values()) < len(lasso)
    ]
    draw.require(clear, "some λ is easy to read")
    return draw.choice(clear)


def _plot(title: str, paths: Paths, at: int) -> Plot:
    read = (0, at, LAST)
    values = "; ".join(
        f"{name}: {listed(fixed(path[lam], 2) for lam in read)}" for name, path in paths.items()
    )
    plot = Plot(
        f"Coefficients against λ. At λ = {listed(read)} they are as follows. {values}.",
        axis("λ", 0, LAST, 2 * GRID, grid=GRID),
        axis("Coefficient", -0.9, 0.9, 0.4, grid=0.2),
        width=20,
        height=13,
        title=title,
    )
    for (name, coefficients), stroke in zip(paths.items(), STROKES, strict=True):
        plot.line(coefficients.items(), stroke, legend=name)
    return plot
