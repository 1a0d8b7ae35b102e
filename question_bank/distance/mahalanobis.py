"""How unusual two observations are, once the correlation of their variables is allowed for."""

from collections.abc import Mapping
from fractions import Fraction

from quizsmith import Draw, Number, Problem, Working, given, question, stated, table
from quizsmith.methods import distance
from quizsmith.methods.distance import correlated

# The owner, the subject, the correlation's sign, and two variables: name, unit, mean and SD.
SETTINGS = (
    ("A clinic", "patient", 1, ("height", "cm", 170, 8), ("weight", "kg", 76, 12)),
    ("An estate agent", "flat", 1, ("area", "m²", 75, 16), ("rent", "dollars", 1500, 300)),
    ("A grocer", "order", 1, ("size", "items", 32, 10), ("cost", "dollars", 110, 36)),
    ("A dealer", "car", -1, ("age", "years", 7, 2), ("price", "dollars", 15000, 4000)),
    (
        "A running club",
        "runner",
        -1,
        ("weekly distance", "km", 44, 12),
        ("race time", "minutes", 52, 6),
    ),
    ("A farm", "field", -1, ("weed cover", "%", 22, 6), ("harvest", "tonnes", 60, 8)),
)
Z_SCORES = [Fraction(halves, 2) for halves in range(1, 6)]
DEFINITION = (
    "With z-scores $z_1$ and $z_2$, the Mahalanobis distance from the mean is "
    r"$$D = \sqrt{\frac{z_1^2 - 2 r z_1 z_2 + z_2^2}{1 - r^2}}$$"
)


def distances(
    work: Working,
    rows: Mapping[str, distance.Point],
    means: distance.Point,
    sds: distance.Point,
    r: Number,
) -> None:
    for name, row in rows.items():
        correlated.mahalanobis(work, row, means, sds, r, of=name)


@question("distance.mahalanobis", title="Mahalanobis distance", minutes=7, level="hard")
def mahalanobis(draw: Draw) -> Problem:
    owner, subject, trend, *variables = draw.choice(SETTINGS)
    names, units, means, sds = zip(*variables, strict=True)
    r = trend * draw.decimal(0.5, 0.8)
    rows = {}
    for name, agrees in zip("PQ", draw.shuffled([1, -1]), strict=True):
        sign = draw.sign()
        # A row far out against the trend would not be believable.
        z1, z2 = draw.pick(Z_SCORES if agrees > 0 else Z_SCORES[:3], 2)
        rows[name] = [means[0] + sign * z1 * sds[0], means[1] + sign * agrees * trend * z2 * sds[1]]
    problem = stated(
        f"""
        {owner} looks for unusual {subject}s. Across all of them, {names[0]} and {names[1]} have
        a correlation of $r = {given(r)}$, and these means and standard deviations (SD).
        """,
        table(
            ["", "Mean", "SD", *(f"{subject.capitalize()} {name}" for name in rows)],
            [
                [f"{name.capitalize()} ({unit})", *cells]
                for name, unit, *cells in zip(names, units, means, sds, *rows.values(), strict=True)
            ],
        ),
        DEFINITION,
    )
    work = problem.solve(distances, rows, means, sds, r)
    nearer, further = sorted(rows, key=lambda name: work[f"D:{name}"])
    draw.require(work[f"D:{further}"] - work[f"D:{nearer}"] > 0.1, "one is clearly more unusual")
    verdict = f"{subject.capitalize()} {further} is the more unusual: its distance is the larger."
    for name in rows:
        problem.ask(
            f"Find $D$ for {subject} {name}.",
            work[f"D:{name}"],
            decimals=2,
            points=1.5,
            bounds=(0, None),
            meaning=verdict if name == "Q" else "",
        )
    sides = dict(zip("RS", draw.shuffled([1, -1]), strict=True))
    usual, odd = sorted(sides, key=lambda name: -trend * sides[name])
    problem.explain(
        f"{subject.capitalize()} R has z-scores $(1, {sides['R']})$, and S has "
        f"$(1, {sides['S']})$. Which is more unusual? Explain in terms of {names[0]} and "
        f"{names[1]}, without calculating.",
        f"{odd}. Above-average {names[0]} usually comes with "
        f"{'above' if trend > 0 else 'below'}-average {names[1]}, as it does for {usual}. {odd} "
        "goes against that pattern, so its Mahalanobis distance is larger, though both are "
        "equally far from the mean on each variable.",
        marking=[
            f"Names {odd}.",
            f"Says that it goes against the {'positive' if trend > 0 else 'negative'} correlation.",
        ],
        points=2,
    )
    return problem
