"""How far one mistyped value moves each metric."""

from quizsmith import ANSWER, Draw, Formula, Mistake, Option, Problem, Working, question
from quizsmith.methods import distance

from ._profiles import pair, setting, stem, widest

Slip = tuple[list[int], list[int], int, int]
"""Two rows, the place of the error in the second, and what is typed there."""

FACTOR = Formula(
    "Factor",
    "factor = wrong / right",
    symbols={"factor": "k", "wrong": r"d_{\text{mistyped}}", "right": r"d_{\text{true}}"},
    mistakes=[
        Mistake("divided the true distance by the mistyped one", "right / wrong"),
        Mistake("gave the increase, not the factor", "wrong - right"),
    ],
)


def factors(work: Working, a: distance.Point, b: distance.Point, typed: distance.Point) -> None:
    for name, metric in distance.METRICS.items():
        right = distance.between(work, a, b, metric, of=name, label=f"{name}, true")
        wrong = distance.between(work, a, typed, metric, of=f"{name}:2", label=f"{name}, mistyped")
        work.step(FACTOR, of=name, wrong=wrong, right=right)


def extra_zero(draw: Draw, high: int, dimensions: int) -> Slip:
    """The error makes a difference far larger than the others."""
    a, b = pair(draw, high, draw.integers(dimensions, 1, 3))
    places = [index for index, value in enumerate(b) if value >= 4]
    draw.require(places, "an extra zero makes some value far out")
    place = draw.choice(places)
    return a, b, place, 10 * b[place]


def beside_a_wide_gap(draw: Draw, high: int, dimensions: int) -> Slip:
    """The error widens a small difference, and another stays the largest."""
    wide = draw.integer(high - 3, high - 1)
    a, b = pair(draw, high, [wide, *draw.integers(dimensions - 1, 1, 2)])
    place = draw.choice(i for i in range(dimensions) if abs(a[i] - b[i]) != wide)
    gap = draw.integer(wide // 2 + 1, 2 * wide // 3 + 1)
    values = [value for value in (a[place] - gap, a[place] + gap) if 1 <= value <= high]
    draw.require(values, "the mistyped value fits the scale")
    return a, b, place, draw.choice(values)


@question(
    "distance.outlier",
    title="One far value",
    minutes=6,
    options={"dimensions": Option("how many variables", range(3, 6), default=4)},
)
def outlier(draw: Draw, dimensions: int) -> Problem:
    story, variables = setting(draw, dimensions)
    is_largest = draw.chance()
    error = extra_zero if is_largest else beside_a_wide_gap
    a, b, slip, entered = error(draw, story.high, dimensions)
    typed = [*b[:slip], entered, *b[slip + 1 :]]
    problem = Problem(
        f"{stem(story, variables, {'A': a, 'B': b})}\n\n"
        f"These values are correct, but {story.subject} B's {b[slip]} for "
        f"{variables[slip].lower()} is then mistyped as {typed[slip]}."
    )
    work = problem.solve(factors, a, b, typed)
    straight, blocks = (work[f"factor:{name}"] for name in distance.METRICS)
    more, less = (straight, blocks) if is_largest else (blocks, straight)
    draw.require(more > 1.08 * less, "the factors differ clearly")
    for name in distance.METRICS:
        problem.ask(
            f"By what factor does the error multiply the {name} distance between A and B?",
            work[f"factor:{name}"],
            decimals=2,
            points=1.5,
            bounds=(0, None),
            meaning=f"By {name} distance, the two {story.subject}s now seem {ANSWER} times "
            "as far apart as they are.",
        )
    if is_largest:
        winner = "Euclidean"
        why = "The mistyped difference is by far the largest, so its square swamps the others."
        point = "Says that squaring gives the large, mistyped difference extra weight."
    else:
        winner, (largest, _) = "Manhattan", widest(variables, a, typed)
        why = (
            f"The difference in {largest} is still the largest. Its square dominates the "
            "Euclidean distance, so a smaller difference adds little there."
        )
        point = f"Says that squaring lets the larger difference, in {largest}, mask the error."
    problem.explain(
        "Which distance does the error distort more, relative to its true size? Use the formulas "
        "to explain why.",
        f"The {winner} distance. {why} The Manhattan distance counts each difference in "
        "proportion to its size.",
        marking=[f"Names the {winner} distance.", point],
        points=2,
    )
    return problem
