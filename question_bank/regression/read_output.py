"""Fill the blanks in R's summary of a fit to simulated data."""

from dataclasses import replace

from quizsmith import Draw, Problem, Working, code, exact, fixed, named, question, rounded, size
from quizsmith.methods import regression_summary as lm
from quizsmith.methods.fitting import least_squares

from ._models import fitted_model, simulate
from ._r_output import ERROR, ESTIMATE, P, T, entries, lm_summary


@question("regression.read-output", title="Read R's summary of a fit", minutes=6)
def read_output(draw: Draw) -> Problem:
    story, n = draw.story(), draw.integer(25, 120)
    measures = draw.pick(story.measures, 3)
    weak = draw.pick(measures, draw.integer(1, 2))
    model = fitted_model(
        draw, story, [replace(m, effect=m.effect / 8) if m in weak else m for m in measures]
    )
    y, columns = simulate(draw, model, n, noise=0.1)
    fit = least_squares(y, columns)
    summary = lm.summarise(Working(), fit)
    printed, names = entries(fit, summary), draw.shuffled(fit.names)
    critical = rounded(lm.critical_t(fit.residual_df), 2)
    for measure, t in zip(model.measures, summary.t[1:], strict=True):
        draw.require("e" not in printed[measure.column, ESTIMATE], "R prints plain decimals")
        draw.require(size(size(t) - critical) > 0.05, "no test is on the edge")
        draw.require(size(t) > 0.2, "no t value is too small to divide by")
        draw.require(t * measure.effect > 0 or size(t) < 1, "clear effects have sensible signs")
    blanks = {(names[0], T): "__1__", (names[0], P): "(hidden)", (names[1], ERROR): "__2__"}
    data = story.subjects.replace("é", "e")
    problem = story.problem(
        """
        {{ owner }} has data on {{ n }} {{ subjects }}, and regresses the
        {{ response.name }} on {{ predictors }}. R's output has three blanks, and one p-value
        (with any stars) is hidden.
        """,
        code(lm_summary(story.response.column, data, fit, summary, blanks=blanks, df="__3__")),
        n=n,
        predictors=named(model.measures),
    )
    b, t_values = ({name: exact(printed[name, c]) for name in names} for c in (ESTIMATE, T))
    work = problem.solve(lm.fill_blanks, b, t_values, exact(printed[names[0], ERROR]), n, critical)
    significant = work.decision("significant")
    draw.require(significant.pick, "a predictor is significant")
    problem.ask(
        f"Fill in blank 1, the t value for `{names[0]}`.",
        work["t"],
        decimals=2,
        meaning=f"The estimate lies {fixed(size(work['t']), 2)} standard errors from zero.",
    )
    problem.ask(
        f"Fill in blank 2, the standard error for `{names[1]}`.",
        work["SE"],
        decimals=3,
        bounds=(0, None),
    )
    problem.ask("Fill in blank 3, the residual degrees of freedom.", work["df"], bounds=(1, None))
    problem.ask_which(
        "Which predictors are significant at the 5% level? The two-sided critical value of $t$ "
        f"is {fixed(critical, 2)}.",
        significant,
        meaning=f"With the other predictors held fixed, the data link the {story.response.name} "
        f"to {named(m for m in measures if m.column in significant.pick)}.",
    )
    return problem
