"""Communality, uniqueness and a factor's share of the variance, from a table of loadings."""

from quizsmith import Draw, Problem, fixed, listed, question, rounded, size, stated, table
from quizsmith.methods import factors

from ..pca._surveys import SURVEYS, simulate


@question("factor.communality", title="Communality and uniqueness", minutes=6)
def communality(draw: Draw) -> Problem:
    survey = draw.choice(SURVEYS)
    themes = list(survey.themes)
    names = [name for theme in themes for name in survey.themes[theme]]
    data = simulate(draw, [0, 0, 0, 1, 1, 1], overlap=0.5)
    fitted = factors.two_factors(data.T @ data / (len(data) - 1))
    draw.require((fitted**2).sum(axis=1).max() < 0.92, "each variable has some unique variance")
    loadings = {
        name: [rounded(value, 2) for value in row] for name, row in zip(names, fitted, strict=True)
    }
    shared, own = draw.pick(names, 2)
    draw.require(min(map(size, loadings[shared] + loadings[own])) > 0.1, "both factors count")
    factor = draw.integer(1, 2)
    leans = [int(row.argmax()) + 1 == factor for row in fitted]
    draw.require(leans == [leans[0]] * 3 + [not leans[0]] * 3, "each factor follows one theme")
    draw.require(abs(fitted[:, 0] - fitted[:, 1]).min() > 0.15, "no variable is torn between them")
    problem = stated(
        f"""
        {survey.opening} six {survey.items}. It standardises these variables and fits a
        model with two uncorrelated factors, each of variance 1. The table gives the loadings.
        """,
        table(["", "Factor 1", "Factor 2"], ([n, *row] for n, row in loadings.items())),
    )
    work = problem.solve(factors.account, loadings, shared, own, factor)
    common = work[f"communality:{shared}"]
    problem.ask(
        f"Find the communality of *{shared}*.",
        common,
        decimals=3,
        bounds=(0, 1),
        meaning=f"The two factors explain about {fixed(100 * common, 0)}% of this variable's "
        "variance.",
    )
    problem.ask(
        f"Find the uniqueness of *{own}*.",
        work["uniqueness"],
        decimals=3,
        bounds=(0, 1),
        meaning=f"About {fixed(100 * work['uniqueness'], 0)}% of this variable's variance is its "
        "own, measurement error included.",
    )
    problem.ask(
        f"What proportion of the total variance does factor {factor} explain?",
        work["share"],
        decimals=3,
        points=2,
        bounds=(0, 1),
        meaning=f"Factor {factor} mainly reflects {themes[not leans[0]]}, and carries about "
        f"{fixed(100 * work['share'], 0)}% of all the variance.",
    )
    other = themes[leans[0]]
    high = listed(f"*{name}*" for name in survey.themes[other])
    problem.explain(
        f"Suggest a name for factor {3 - factor}, and say how the loadings support it.",
        f"It reflects {other}. {high} load heavily on it, and the other three much less, so it "
        "stands for what those three have in common.",
        marking=[f"A name that suggests {other}", f"Cites the high loadings of {high}"],
        points=2,
    )
    return problem
