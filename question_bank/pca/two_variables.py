"""The first component of a 2 × 2 covariance matrix, by hand."""

from quizsmith import Draw, Problem, fixed, question
from quizsmith.methods import components

# Who records what, the two variables, and the sign of their covariance.
SETTINGS = (
    ("A college records two marks, out of 100, for each student", "algebra", "statistics", 1),
    ("A clinic records two blood pressures, in mmHg, for each patient", "morning", "evening", 1),
    ("A courier records two times, in minutes, for each trip", "outward", "return", 1),
    ("A grocer records two monthly totals, in dollars, for each customer", "tea", "coffee", -1),
    ("A gym records two times, in minutes, for each visit", "treadmill", "weights", -1),
)
# Half the gap between the variances, the covariance, and their whole hypotenuse.
TRIPLES = ((3, 4, 5), (6, 8, 10), (5, 12, 13), (9, 12, 15), (8, 15, 17), (12, 16, 20), (7, 24, 25))


@question("pca.two-variables", title="Components of two variables", minutes=7, level="hard")
def two_variables(draw: Draw) -> Problem:
    opening, first, second, sign = draw.choice(SETTINGS)
    *legs, radius = draw.choice(TRIPLES)
    gap, covariance = draw.shuffled(legs)
    gap *= draw.sign()
    middle = radius + draw.integer(3, 30)
    a, b, d = middle + gap, sign * covariance, middle - gap
    problem = Problem(
        r"""
        {{ opening }}: {{ first }} ($x_1$) and {{ second }} ($x_2$). The units are the same, so
        the variables are centred but not scaled. Their covariance matrix is

        $$S = \begin{pmatrix} {{ a }} & {{ b }} \\ {{ b }} & {{ d }} \end{pmatrix}$$
        """,
        opening=opening,
        first=first,
        second=second,
        a=a,
        b=b,
        d=d,
    )
    work = problem.solve(components.two_variables, a, b, d)
    problem.ask(
        "Find the variance of the first principal component.",
        work["lambda1"],
        points=2,
        bounds=(0, None),
    )
    problem.ask(
        "What proportion of the total variance does the first component explain?",
        work["PVE"],
        decimals=3,
        bounds=(0, 1),
        meaning=f"One score in place of two keeps about {fixed(100 * work['PVE'], 0)}% of the "
        "variance.",
    )
    problem.ask(
        r"The first component is $\phi_1 x_1 + \phi_2 x_2$, with $\phi_1^2 + \phi_2^2 = 1$ and "
        r"$\phi_1 > 0$. Find $\phi_2$.",
        work["phi2"],
        decimals=2,
        points=2,
        bounds=(-1, 1),
        meaning=f"The component {'combines' if b > 0 else 'contrasts'} the {first} and {second} "
        f"figures. The {first if a > d else second} figure varies more, so it has more weight.",
    )
    return problem
