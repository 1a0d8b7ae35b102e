"""How far one mistyped value moves each metric."""

from quizsmith import ANSWER, Draw, Formula, Mistake, Option, Problem, Working, fixed, question
from quizsmith.methods import distance

from ._profiles import pair, setting, stem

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


@question(
    "distance.outlier",
    title="One far value",
    minutes=6,
    options={"dimensions": Option("how many variables", range(3, 6), default=4)},
)
def outlier(draw: Draw, dimensions: int) -> Problem:
    story, variables = setting(draw, dimensions)
    a, b = pair(draw, story.high, draw.integers(dimensions, 1, 3))
    slips = [index for index, value in enumerate(b) if value >= 4]
    draw.require(slips, "an extra zero makes some value far out")
    slip = draw.choice(slips)
    typed = [value * 10 if index == slip else value for index, value in enumerate(b)]
    problem = Problem(
        f"{stem(story, variables, {'A': a, 'B': b})}\n\n"
        f"These values are correct, but {story.subject} B's {b[slip]} for "
        f"{variables[slip].lower()} is then mistyped as {typed[slip]}."
    )
    work = problem.solve(factors, a, b, typed)
    straight, blocks = (work[f"factor:{name}"] for name in distance.METRICS)
    draw.require(straight > 1.2 * blocks, "the factors differ clearly")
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
    problem.explain(
        "Which distance does the error distort more, relative to its true size? Use the formulas "
        "to explain why.",
        f"The Euclidean distance: it is multiplied by {fixed(straight, 2)}, and the Manhattan "
        f"distance by {fixed(blocks, 2)}. Squaring lets the one large difference swamp the others, "
        "while the Manhattan distance counts each difference in proportion to its size.",
        marking=[
            "Names the Euclidean distance.",
            "Says that squaring gives a large difference extra weight.",
        ],
        points=2,
    )
    return problem
