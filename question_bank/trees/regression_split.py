"""Choose between two splits of a regression tree by RSS, and predict from the winner."""

from collections.abc import Sequence

from quizsmith import Draw, Mistake, Number, Problem, Working, counted, exact, question, table
from quizsmith.methods import trees

Rows = Sequence[tuple[int, int]]


def solve(work: Working, rows: Rows, cuts: Sequence[Number], new: int) -> None:
    scores, predictions, neighbours = {}, {}, {}
    for number, cut in enumerate(cuts, start=1):
        name = f"split {number}"
        left, right = [y for x, y in rows if x < cut], [y for x, y in rows if x >= cut]
        scores[name], means = trees.split_rss(work, left, right, of=name)
        side = int(new >= cut)
        predictions[name] = ("left", "right")[side], means[side]
        neighbours[name] = means[1 - side]
    best = work.best(
        "split",
        scores,
        min,
        label="Better split",
        because="its RSS is the smaller",
        reversed_by=Mistake("took the split with the larger RSS"),
    )
    where, mean = predictions[best]
    work.find(
        "prediction",
        mean,
        label="Prediction",
        how=f"The value {new} falls on the {where} of {best}. The mean of that side",
        mistakes={Mistake("used the mean of the other side"): neighbours[best]},
    )


@question("trees.regression-split", title="Splitting a regression tree", minutes=6)
def regression_split(draw: Draw) -> Problem:
    story = draw.story()
    response, measure = story.response, draw.choice(story.measures)
    xs = sorted(draw.integers(6, int(measure.low), int(measure.high), distinct=True))
    cuts = [exact(xs[i] + xs[i + 1]) / 2 for i in (1, 3)]
    between = [x for x in range(xs[1], xs[4]) if cuts[0] < x < cuts[1] and x not in xs]
    draw.require(between, "a new value fits between the two cuts")
    new = draw.choice(between)

    # Three pairs whose means differ by even steps, so that every side has a whole mean.
    step, direction = int(response.step), 1 if measure.effect > 0 else -1
    start = step * round((response.low + response.high) / 2 / step + draw.integer(-8, 8))
    down, up = draw.integers(2, 1, 6, distinct=True)
    ys: list[int] = []
    for rise in (-2 * down, 0, 2 * up):
        spread = draw.sign() * draw.integer(1, 4)
        ys += [start + step * (direction * rise + offset) for offset in (spread, -spread)]

    problem = story.problem(
        """
        {{ owner }} grows a regression tree to predict {{ response.name }} from
        {{ measure.name }}. One node holds these six {{ subjects }}.

        {{ rows }}

        Split 1 sends those with {{ measure.name }} below {{ cuts[0] }} to the left, and the rest
        to the right. Split 2 does the same at {{ cuts[1] }}. Each side predicts its own mean.
        """,
        measure=measure,
        cuts=cuts,
        rows=table(
            [story.subject.capitalize(), *"PQRSTU"],
            [[measure.heading, *xs], [response.heading, *ys]],
        ),
    )
    work = problem.solve(solve, list(zip(xs, ys, strict=True)), cuts, new)
    for name in ("split 1", "split 2"):
        problem.ask(
            f"Find the residual sum of squares (RSS) of {name}, over both sides.",
            work[f"RSS:{name}"],
            points=2,
        )
    problem.ask(
        f"Using only the better split, what does the tree predict when {measure.at(new)}?",
        work["prediction"],
        unit=response.unit,
        meaning=f"Every {story.subject} on that side gets the same predicted {response.name}, "
        f"{counted(work['prediction'], response.unit)}.",
    )
    return problem
