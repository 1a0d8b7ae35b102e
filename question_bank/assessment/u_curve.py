"""Tell the training curve from the test curve, and read a model's error from them."""

from dataclasses import dataclass
from itertools import accumulate

from quizsmith import Degenerate, Draw, Plot, Problem, axis, named_axis, question, span
from quizsmith.methods import error_curves

MODELS = 7
GRID_LINES = 16
TRIES = 40


@dataclass(frozen=True)
class Dial:
    """What sets a method's flexibility. Its `settings` run from the stiffest to the loosest."""

    models: str
    heading: str
    name: str
    settings: tuple[int, ...]


DIALS = (
    Dial("regression trees of different depths", "Depth", "depth {}", (1, 2, 3, 4, 5, 6, 7)),
    Dial("polynomials of different degrees", "Degree", "degree {}", (1, 2, 3, 4, 5, 6, 7)),
    Dial(
        "nearest-neighbour models, each averaging a different number of neighbours, $k$",
        "Neighbours, k",
        "$k = {}$",
        (80, 40, 20, 10, 5, 3, 2),
    ),
)
UNDERFITS = (
    "It underfits. Its error is high even on the training rows, and falls on new rows as "
    "flexibility grows. It is too stiff to follow the true pattern, so the trouble is bias.",
    [
        "Underfits, as both errors are high (or more flexibility lowers the test error)",
        "Bias: it is too stiff for the true pattern",
    ],
)
OVERFITS = (
    "It overfits. Its training error is the lowest, but its test error has risen from its "
    "minimum. It follows noise that will not recur in new rows, so the trouble is variance.",
    [
        "Overfits, as its training error is low but its test error has risen",
        "Variance: it follows the noise in the training rows",
    ],
)


def heights(draw: Draw, best: int) -> tuple[list[int], list[int]]:
    """The training and test errors in grid lines, from the stiffest model to the loosest."""
    floor = draw.integer(7, 9)
    gains = sorted(draw.integers(best, 1, 2) if best > 2 else draw.integers(best, 2, 4))
    losses = sorted(draw.integers(MODELS - 1 - best, 1, 1 if best < 2 else 2))
    test = [*reversed([*accumulate(gains, initial=floor)]), *accumulate(losses, initial=floor)]
    del test[best]
    training = [test[0] - 1]
    for fall in [*(gain + draw.chance(0.3) for gain in reversed(gains)), *[1] * len(losses)]:
        training.append(training[-1] - fall)
    return training, test


def curves_on_grid(draw: Draw) -> tuple[list[int], list[int], int]:
    """Both curves and the irreducible error. Redrawing here keeps each model as often the best."""
    best = draw.integer(1, MODELS - 2)
    for _ in range(TRIES):
        training, test = heights(draw, best)
        noise = min(test) - draw.integer(1, 2)
        if max(test) < GRID_LINES and 0 < training[-1] < noise:
            return training, test, noise
    raise Degenerate("the curves fit the grid, and the loosest model fits some noise")


@question("assessment.u-curve", title="Training and test error curves", minutes=5)
def u_curve(draw: Draw) -> Problem:
    story, dial = draw.story(), draw.once("dial", DIALS)
    training, test, noise = curves_on_grid(draw)
    # A typical miss is about a tenth of the response's range.
    wanted = span(story.response) ** 2 / 800
    unit = min((5, 10, 20, 50, 100, 200), key=lambda unit: abs(unit - wanted))
    asked = draw.choice(i for i in range(MODELS) if training[i] > noise < test[i] - 1)
    draw.require(test[asked] != 2 * noise, "the answer is not the printed irreducible error")
    names = [dial.name.format(setting) for setting in dial.settings]
    choices = [name[0].upper() + name[1:] for name in names]
    drawn = dict(zip(draw.shuffled(["Curve 1", "Curve 2"]), (training, test), strict=True))
    problem = story.problem(f"""
        {story.owner} predicts the {story.response.name} of {story.subjects}, in
        {story.response.units}. It fits seven {dial.models}. One curve gives their mean squared
        error (MSE) on the training set, and the other on a large test set. Each point lies on a
        grid line. Take the irreducible error to be {noise * unit}.
        """)
    across = sorted(range(MODELS), key=dial.settings.__getitem__)
    read = {name: [unit * drawn[name][i] for i in across] for name in sorted(drawn)}
    plot = Plot(
        f"MSE against {dial.heading.lower()}, at {', '.join(map(str, sorted(dial.settings)))}. "
        + " ".join(f"{name}: {', '.join(map(str, mses))}." for name, mses in read.items()),
        named_axis(dial.heading, [str(dial.settings[i]) for i in across]),
        axis("MSE", 0, GRID_LINES * unit, 2 * unit, grid=unit),
        height=12,
    )
    for (name, mses), is_first in zip(read.items(), (True, False), strict=True):
        points = list(enumerate(mses, start=1))
        plot.line(points, "solid" if is_first else "dashed")
        plot.points(points, "dot" if is_first else "square", legend=name)
    problem.figure(plot)
    curves = {
        name: {choice: unit * height for choice, height in zip(choices, curve, strict=True)}
        for name, curve in drawn.items()
    }
    work = problem.solve(error_curves.read_curves, curves, noise * unit, choices[asked])
    problem.ask_which("Which curve is for the test set?", work.decision("curve"), shuffle=False)
    problem.ask_which(
        f"Which model should predict new {story.subjects} best?",
        work.decision("model"),
        shuffle=False,
    )
    problem.ask(
        f"How much of the test MSE of the model with {names[asked]} is reducible?",
        work["reducible"],
        bounds=(0, None),
        meaning="This is its squared bias plus its variance. No model can remove the rest.",
    )
    end = draw.choice((0, -1))
    model, marking = OVERFITS if end else UNDERFITS
    problem.explain(
        f"Does the model with {names[end]} underfit, overfit, or do neither? Say how the curves "
        "show it, and explain it in terms of bias or variance.",
        model,
        marking=marking,
        points=2,
    )
    return problem
