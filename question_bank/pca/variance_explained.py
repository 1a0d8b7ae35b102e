"""Proportions of variance, from the first few eigenvalues or standard deviations."""

from quizsmith import Draw, Option, Problem, fixed, given, question, rounded, stated, table
from quizsmith.methods import components

from ._surveys import SURVEYS, decomposed

SHOWN = 4


@question(
    "pca.variance-explained",
    title="Variance explained",
    minutes=4,
    level="intro",
    options={
        "dimensions": Option("how many variables", range(6, 13)),
        "given_as": Option("what the table gives", ("variances", "sds")),
    },
)
def variance_explained(draw: Draw, dimensions: int | None, given_as: str | None) -> Problem:
    survey, p = draw.choice(SURVEYS), dimensions or draw.integer(6, 12)
    are_sds = given_as == "sds" if given_as else draw.once("given as SDs", (True, False))
    found = decomposed(draw, p, themes=draw.integer(2, 3), overlap=0.3).eigenvalues[:SHOWN]
    shown = [rounded(value, 2) for value in (found**0.5 if are_sds else found)]
    kept = draw.once("kept", (2, 3))
    which = draw.integer(1, kept)
    draw.require(
        1 not in shown and (p != 10 or p == dimensions), "squaring and dividing both take some work"
    )
    heading = "Standard deviation" if are_sds else "Variance (eigenvalue)"
    problem = stated(
        f"""
        {survey.opening} {p} {survey.items}. It standardises these variables and finds
        their principal components. The table shows the first four.
        """,
        table(
            ["", *components.names(SHOWN)],
            [[heading, *(given(value, 2) for value in shown)]],
        ),
    )
    work = problem.solve(components.explained, shown, are_sds=are_sds, p=p, which=which, kept=kept)
    problem.ask(
        "What is the total variance of all the components, shown or not?",
        work["T"],
        decimals=2,
        bounds=(1, None),
    )
    problem.ask(
        f"What proportion of the total variance does PC{which} explain?",
        work["PVE"],
        decimals=3,
        bounds=(0, 1),
    )
    problem.ask(
        f"What proportion do the first {kept} components explain together?",
        work["cumulative"],
        decimals=3,
        bounds=(0, 1),
        meaning=f"Describing each {survey.subject} by {kept} scores, in place of {p} variables, "
        f"keeps about {fixed(100 * work['cumulative'], 0)}% of the variance.",
    )
    return problem
