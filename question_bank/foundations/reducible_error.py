"""Split a prediction's error into the part that a better fit removes and the part that stays."""

from quizsmith import Draw, Problem, compared, exact, fixed, linear, question, rounded, size
from quizsmith.methods import error_sources


@question(
    "foundations.reducible-error", title="Reducible and irreducible error", minutes=5, level="hard"
)
def reducible_error(draw: Draw) -> Problem:
    story = draw.story()
    response = story.response
    measure = draw.choice(m for m in story.measures if abs(m.effect) >= 0.4)
    centre, middle = (response.low + response.high) / 2, (measure.low + measure.high) / 2
    slope = rounded(measure.effect * draw.rng.uniform(0.8, 1.2), 1)
    fitted_slope = slope + draw.sign() * exact(draw.choice([0.1, 0.2]))
    truth = [rounded(centre - slope * middle, 0), slope]
    shift = draw.sign() * draw.integer(2, 7)
    fitted = [rounded(centre - fitted_slope * middle, 0) + shift, fitted_slope]
    x = draw.value(measure)
    sigma = draw.integer(3, 8) * (2 if response.step > 1 else 1)
    y = rounded(truth[0] + slope * x, 0) + draw.sign() * draw.integer(2, 2 * sigma)
    draw.require(truth[0] != fitted[0], "the intercepts differ")
    problem = story.problem(
        r"""
        {{ owner }} simulates data on {{ subjects }}. The {{ response.name }}
        ($y$, in {{ response.units }}) depends on the {{ measure.name }}
        ($x$, in {{ measure.units }}) through $y = f(x) + \varepsilon$. The noise
        $\varepsilon$ is independent of $x$, with mean 0 and standard deviation
        $\sigma = {{ sigma }}$. The true function and a line fitted to a small sample are

        $$f(x) = {{ truth }} \qquad \hat{y} = {{ fitted }}$$

        One {{ subject }} has $x = {{ x }}$ and $y = {{ y }}$.
        """,
        measure=measure,
        sigma=sigma,
        truth=linear(truth, "x"),
        fitted=linear(fitted, "x"),
        x=x,
        y=y,
    )
    work = problem.solve(error_sources.split_error, truth, fitted, (x, y), sigma)
    gap, epsilon = work["r"], work["epsilon"]
    draw.require(size(gap) >= 1.5, "the fitted line is clearly off")
    draw.require(len({size(gap), size(epsilon), sigma}) == 3, "the errors differ in size")
    problem.ask(
        r"This {{ subject }}'s prediction error, $y - \hat{y}$, is the sum of a reducible "
        "and an irreducible part. Find the reducible part, with its sign.",
        gap,
        decimals=1,
        unit=response.unit,
        meaning=f"Here the fitted line is {compared(gap, response.unit, 'too low', 'too high')}. "
        "A better fit could remove that.",
    )
    problem.ask(
        r"Find $\varepsilon$ for this {{ subject }}.",
        epsilon,
        decimals=1,
        unit=response.unit,
        meaning="Even the true function would miss by this much.",
    )
    problem.ask(
        "Find the lowest expected squared error that any prediction from $x$ could have.",
        work["noise"],
        bounds=(0, None),
    )
    problem.ask(
        "Find the fitted line's expected squared error for a new {{ subject }} with $x = {{ x }}$.",
        work["expected"],
        decimals=2,
        bounds=(0, None),
        meaning=f"A perfect fit would remove {fixed(gap**2, 2)} of this. The other "
        f"{work['noise']} is noise, which would remain.",
    )
    return problem
