"""A nearest neighbour that changes once the variables are standardised."""

from collections.abc import Mapping
from fractions import Fraction

from quizsmith import Draw, Problem, Working, question, stated, table
from quizsmith.methods import distance

# The owner, the subject, and a wide and a narrow variable: name, unit, mean and SD.
SETTINGS = (
    ("A bank", "customer", ("income", "dollars", 62000, 15000), ("age", "years", 48, 10)),
    ("An estate agent", "flat", ("price", "dollars", 380000, 50000), ("floor area", "m²", 80, 10)),
    ("A dealer", "car", ("distance driven", "km", 90000, 20000), ("age", "years", 8, 2)),
    ("A clinic", "patient", ("daily walking", "steps", 8000, 2000), ("sleep", "hours", 7, 1)),
    (
        "A coffee chain",
        "café",
        ("weekly revenue", "dollars", 12000, 3000),
        ("size", "seats", 45, 10),
    ),
)
# How far from P on each variable, in tenths of an SD: near when raw, near when scaled, neither.
GAPS = (((1, 3), (13, 21)), ((5, 9), (1, 6)), ((11, 18), (2, 14)))


def neighbours(
    work: Working, target: distance.Point, others: Mapping[str, distance.Point], sds: distance.Point
) -> None:
    raw = {
        name: distance.between(work, target, row, of=f"raw:{name}", label=f"Raw, P to {name}")
        for name, row in others.items()
    }
    distance.nearest(work, "raw", raw, label="Nearest on the raw values")
    work.say("The mean cancels when two z-scores are subtracted, so divide each gap by its SD.")
    scaled = {
        name: work.step(
            distance.STANDARDISED, of=name, label=f"Scaled, P to {name}", x=target, y=row, s=sds
        )
        for name, row in others.items()
    }
    distance.nearest(work, "scaled", scaled, label="Nearest on the z-scores")


@question("distance.scale-effect", title="Scale and the nearest neighbour", minutes=7, level="hard")
def scale_effect(draw: Draw) -> Problem:
    owner, subject, wide, narrow = draw.choice(SETTINGS)
    step = draw.sign()  # Either variable may come first.
    variables = (wide, narrow)[::step]
    means, sds = [each[2] for each in variables], [each[3] for each in variables]
    tenths = [Fraction(sd, 10) for sd in sds]
    target = [mean + draw.integer(-5, 5) * tenth for mean, tenth in zip(means, tenths, strict=True)]
    others = {
        name: [
            target[i] + draw.sign() * draw.integer(*gap) * tenths[i]
            for i, gap in enumerate(gaps[::step])
        ]
        for name, gaps in zip("QRS", draw.shuffled(GAPS), strict=True)
    }
    headings = [f"{name.capitalize()} ({unit})" for name, unit, _, _ in variables]
    problem = stated(
        """
        {{ owner }} uses Euclidean distance to find the {{ subject }} most like {{ subject }} P.

        {{ data }}

        Across all its {{ subject }}s, the means and standard deviations (SD) are:
        """,
        table(["", *headings], [["Mean", *means], ["SD", *sds]]),
        owner=owner,
        subject=subject,
        data=table(
            [subject.capitalize(), *headings],
            [[name, *row] for name, row in ({"P": target} | others).items()],
        ),
    )
    work = problem.solve(neighbours, target, others, sds)
    raw, scaled = work.decision("raw"), work.decision("scaled")
    problem.ask_which(f"Which {subject} is nearest to P on the raw values?", raw, shuffle=False)
    problem.ask(
        "Find the distance between P and Q on the z-scores.",
        work["d:Q"],
        decimals=2,
    )
    problem.ask_which(
        f"Which {subject} is nearest to P on the z-scores?",
        scaled,
        points=2,
        shuffle=False,
        meaning=f"Scaling changes P's nearest neighbour from {raw.pick} to {scaled.pick}.",
    )
    problem.explain(
        "Which variable all but decides the raw distances, and why? How do z-scores change that?",
        f"{wide[0].capitalize()}. Its differences, in {wide[1]}, are far larger numbers than "
        f"differences in {narrow[0]}, in {narrow[1]}, so the raw distance all but ignores "
        f"{narrow[0]}. Z-scores measure both in standard deviations, so the choice of units no "
        "longer decides the neighbour.",
        marking=[
            f"Says that {wide[0]} dominates the raw distance because of its scale.",
            "Says that z-scores put the variables on one scale.",
        ],
        points=2,
    )
    return problem
