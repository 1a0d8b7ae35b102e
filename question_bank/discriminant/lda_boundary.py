"""The LDA boundary on one predictor, and how the priors move it."""

import math

from quizsmith import Draw, Exact, Problem, counted, question, table
from quizsmith.methods import discriminant

# The owner, the subject, the predictor, its unit, a range for the lower mean, and the classes,
# the one with the lower mean first.
SETTINGS = (
    ("A sleep clinic", "patient", "resting pulse", "beats a minute", (58, 68), ("Healthy", "Ill")),
    ("A gym", "member", "average visit", "minutes", (35, 55), ("Leaves", "Renews")),
    ("An orchard", "apple", "weight", "grams", (130, 160), ("Standard", "Premium")),
    ("A college", "student", "entry test score", "marks", (40, 54), ("Core", "Advanced")),
    ("A letting agent", "flat", "floor area", "m²", (42, 56), ("One bedroom", "Two bedrooms")),
    ("A grocer", "customer", "weekly spending", "dollars", (50, 80), ("Basic plan", "Family plan")),
)


@question("discriminant.lda-boundary", title="The LDA boundary", minutes=6, level="hard")
def lda_boundary(draw: Draw) -> Problem:
    owner, subject, predictor, unit, span, classes = draw.choice(SETTINGS)
    sd = draw.integer(5, 10)
    low = draw.integer(*span)
    high = low + 2 * draw.integer(sd * 3 // 4 + 1, sd + 1)
    rare = Exact(draw.choice((10, 15, 20, 25, 30)), 100)
    priors = draw.shuffled([rare, Exact(1 - rare)])
    means = dict(zip(classes, (low, high), strict=True))
    middle = (low + high) // 2
    towards = 1 if priors[0] > priors[1] else -1
    shift = sd**2 * math.log((1 - rare) / rare) / (high - low)
    draw.require(1.3 < shift < (high - low) / 2, "the boundary is off centre, between the means")
    # Half of the cases fall between the two boundaries, where the priors decide.
    between = draw.integer(1, math.floor(shift - 0.3))
    x = middle + towards * draw.choice([between, math.ceil(shift + 0.3) + draw.integer(0, 2)])
    problem = Problem(
        r"""
        {{ owner }} classifies {{ subject }}s by {{ predictor }}, $x$ ({{ unit }}). It uses
        linear discriminant analysis (LDA), with a shared standard deviation of
        $\sigma = {{ sd }}$.

        {{ data }}

        LDA picks the class with the larger score. The scores are close, so do not round their
        terms.

        $$\delta_k(x) = \frac{x \mu_k}{\sigma^2} - \frac{\mu_k^2}{2\sigma^2} + \ln \pi_k$$
        """,
        owner=owner,
        subject=subject,
        predictor=predictor,
        unit=unit,
        sd=sd,
        data=table(
            ["$k$", "Class", r"Mean, $\mu_k$", r"Prior, $\pi_k$"],
            zip((1, 2), classes, means.values(), priors, strict=True),
        ),
    )
    work = problem.solve(discriminant.boundary, means, priors, sd, x)
    problem.ask(
        "Where would the decision boundary lie if the two priors were equal?", work["m"], unit=unit
    )
    problem.ask(
        "Find the decision boundary with the priors in the table.",
        work["boundary"],
        decimals=2,
        points=2,
        unit=unit,
        meaning=f"The boundary moves towards the mean of the rarer class, “{classes[towards > 0]}”"
        ", which now needs stronger evidence.",
    )
    problem.ask_which(
        f"With the priors in the table, which class does LDA predict at {counted(x, unit)}?",
        work.decision("class"),
        shuffle=False,
        meaning=f"At {counted(x, unit)}, this is the more probable class for the {subject}.",
    )
    return problem
