"""Read R's summary of a logistic regression fitted to simulated data."""

from quizsmith import (
    Draw,
    Exact,
    Problem,
    Working,
    code,
    counted,
    exact,
    fixed,
    listed,
    named,
    question,
    size,
    span,
    stated,
)
from quizsmith.methods import logistic
from quizsmith.methods.r_output import ERROR, ESTIMATE, P, T

from ..classification._settings import SETTINGS, Setting
from ._glm_output import glm, glm_entries, glm_summary

_CRITICAL = Exact("1.96")
_RISES = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20)


def simulated(draw: Draw, setting: Setting, n: int) -> tuple[list[bool], dict[str, list[int]]]:
    """The classes and the predictors, of which one or two have only a weak effect."""
    import numpy as np

    weak = draw.pick(setting.measures, draw.integer(1, 2))
    log_odds, columns = np.full(n, draw.rng.uniform(-1.2, -0.5)), {}
    for measure in draw.shuffled(setting.measures):
        values = columns[measure.column] = draw.integers(n, int(measure.low), int(measure.high))
        effect = measure.effect * (0.15 if measure in weak else 0.6)
        log_odds += effect * (np.array(values) - (measure.low + measure.high) / 2)
    return (draw.rng.logistic(size=n) < log_odds).tolist(), columns


@question("logistic.read-output", title="Read R's summary of a logistic fit", minutes=8)
def read_output(draw: Draw) -> Problem:
    setting, n = draw.choice(SETTINGS), draw.integer(150, 400)
    subjects, positive = setting.subjects, setting.positive
    fit = glm(*simulated(draw, setting, n))
    printed = glm_entries(fit)
    measures = {m.column: m for name in fit.names for m in setting.measures if m.column == name}
    b, z = ({name: exact(printed[name, c]) for name in measures} for c in (ESTIMATE, T))
    for name, measure in measures.items():
        draw.require("e" not in printed[name, ESTIMATE], "R prints plain decimals")
        draw.require(size(size(z[name]) - _CRITICAL) > 0.05, "no test is on the edge")
        draw.require(z[name] * measure.effect > 0 or size(z[name]) < 1, "signs are sensible")
    draw.require(max(map(size, z.values())) > 3, "one effect is clear")
    blank = draw.choice(name for name in measures if size(z[name]) > 0.2)
    rises = {
        name: [d for d in _RISES if d < 0.6 * span(measure) and 0.1 <= size(b[name]) * d <= 1]
        for name, measure in measures.items()
    }
    raised = draw.choice(name for name in measures if rises[name])
    rise = draw.choice(rises[raised][-3:])
    null, residual = map(exact, fit.deviances)
    blanks = {(blank, T): "_____", (blank, P): "(hidden)"}
    problem = stated(
        f"""
        {setting.owner} fits a logistic regression to {n} {subjects}. The response is 1 if a
        {setting.subject} is {positive}, and 0 if not. The predictors are
        {listed(f"the {m.name} ({m.units})" for m in measures.values())}. In R's output, one
        z value is blank, and its p-value (with any stars) is hidden.
        """,
        code(glm_summary(positive, subjects.split()[-1], fit, blanks)),
    )

    def read(work: Working) -> None:
        logistic.wald_tests(work, blank, b[blank], exact(printed[blank, ERROR]), z, _CRITICAL)
        work.step(logistic.ODDS_RATIO, b=b[raised], d=rise)
        work.step(logistic.DEVIANCE_EXPLAINED, D0=null, D=residual)

    work = problem.solve(read)
    significant = work.decision("significant")
    problem.ask(
        f"Fill in the z value for `{blank}`.",
        work["z"],
        decimals=2,
        meaning=f"The estimate lies {fixed(size(work['z']), 2)} standard errors from zero.",
    )
    problem.ask_which(
        "Which predictors are significant at the 5% level? The two-sided critical value of $z$ is "
        f"{_CRITICAL}.",
        significant,
        shuffle=False,
        meaning=f"With the other predictors held fixed, the data link being {positive} to "
        f"{named(m for name, m in measures.items() if name in significant.pick)}.",
    )
    problem.ask(
        f"If `{raised}` rises by {counted(rise, measures[raised].unit)}, with the others "
        f"fixed, by what factor are the odds of being {positive} multiplied?",
        work["OR"],
        decimals=2,
        bounds=(0, None),
        meaning=f"The odds {'rise' if b[raised] > 0 else 'fall'} by about "
        f"{fixed(100 * size(work['OR'] - 1), 0)}%.",
    )
    problem.ask(
        "By what proportion do the predictors reduce the deviance, against a model with only an "
        "intercept?",
        work["share"],
        decimals=3,
        bounds=(0, 1),
        meaning="This is McFadden's $R^2$. It would be 0 if the predictors were of no help.",
    )
    problem.explain(
        "A colleague ranks the three predictors' importance by the sizes of their estimates. Why "
        "is that unsound, and what would be fairer?",
        "An estimate is the change in log-odds for one unit, so its size depends on the units: "
        "the same fit in other units could rank differently. It is fairer to compare the estimates "
        "for standardised predictors, or the sizes of the z values.",
        marking=[
            "Says that an estimate depends on its predictor's units or spread",
            "Gives a comparison free of units: standardised predictors, z values or deviances",
        ],
        points=2,
    )
    return problem
