"""F tests of all the slopes, and of some of them, from fits to simulated data."""

from collections.abc import Sequence

from quizsmith import Draw, Measure, Number, Problem, Statement, named, question, rounded, table
from quizsmith.methods import inference
from quizsmith.methods.fitting import least_squares

from ._studies import ask_verdict, study

TESTED = "The reduced model drops this predictor, so $H_0$ sets its true coefficient to 0."
UNTESTED = "This predictor is in both models, so $H_0$ says nothing about it."


def ask_f_test(
    draw: Draw, problem: Problem, f: Number, critical: Number, *, rejected: str, kept: str
) -> None:
    """The last two parts of either test: the statistic, then the decision."""
    problem.ask("Find the $F$ statistic.", f, decimals=2, points=2, bounds=(0, None))
    ask_verdict(draw, problem, "F", critical, rejected=rejected, kept=kept)


@question("inference.f-overall", title="The overall F test", minutes=4)
def f_overall(draw: Draw) -> Problem:
    story, n, p = draw.story(), draw.integer(20, 60), draw.once("predictors", range(2, 6))
    measures = draw.pick(story.measures, p)
    fit = least_squares(*study(draw, story, measures, n, weak=measures if draw.chance() else []))
    tss, rss = rounded(fit.tss, 0), rounded(fit.rss, 0)
    critical = rounded(inference.critical_f(p, fit.residual_df), 2)
    problem = story.problem(
        """
        {{ owner }} has data on {{ n }} {{ subjects }}, and regresses the
        {{ response.name }} on {{ predictors }}, with an intercept.

        {{ sums }}

        The overall $F$ test has $H_0$: every true slope is 0.
        """,
        n=n,
        predictors=named(measures),
        sums=table(["Total sum of squares, TSS", "Residual sum of squares, RSS"], [[tss, rss]]),
    )
    work = problem.solve(inference.overall_test, tss, rss, n, p, critical)
    problem.ask("Find the residual degrees of freedom.", work["df"], bounds=(1, None))
    ask_f_test(
        draw,
        problem,
        work["F"],
        critical,
        rejected=f"There is evidence that at least one predictor is related to the "
        f"{story.response.name}. The test does not say which.",
        kept=f"The predictors explain no more of the {story.response.name} than chance could. "
        "That does not prove that they are unrelated to it.",
    )
    return problem


def null_claims(draw: Draw, tested: Sequence[Measure], kept: Sequence[Measure]) -> list[Statement]:
    """What H₀ says of four predictors' coefficients, each named once."""
    claims: list[Statement] = []
    for measure in draw.pick([*tested, *kept], 4):
        is_tested, name = measure in tested, measure.name
        role = TESTED if is_tested else UNTESTED
        options = [
            Statement(f"The true coefficient of {name} is 0.", is_tested, role),
            Statement(f"The true coefficient of {name} may take any value.", not is_tested, role),
        ]
        if is_tested and not any("estimated" in claim.text for claim in claims):
            why = "A hypothesis is about a parameter. The estimate is known from the fit."
            options.append(Statement(f"The estimated coefficient of {name} is 0.", False, why))
        claims.append(draw.choice(options))
    draw.require(0 < sum(claim.true for claim in claims) < 4, "some claims are true, some false")
    return claims


@question("inference.f-partial", title="The partial F test", minutes=6, level="hard")
def f_partial(draw: Draw) -> Problem:
    story, n, q = draw.story(), draw.integer(30, 90), draw.once("tested", (2, 3))
    measures = draw.shuffled(story.measures)
    kept, tested, p = measures[:-q], measures[-q:], len(measures)
    y, columns = study(draw, story, measures, n, weak=tested if draw.chance() else [])
    full = rounded(least_squares(y, columns).rss, 0)
    reduced = rounded(least_squares(y, {m.column: columns[m.column] for m in kept}).rss, 0)
    critical = rounded(inference.critical_f(q, n - p - 1), 2)
    models = [("Reduced", kept, reduced), ("Full", measures, full)]
    problem = story.problem(
        f"""
        {story.owner} fits two regressions of the {story.response.name}, each with an
        intercept, to the same {n} {story.subjects}. A partial $F$ test compares them.
        """,
        table(
            ["Model", "Predictors", "Residual sum of squares"],
            ([model, ", ".join(m.name for m in used), rss] for model, used, rss in models),
        ),
    )
    work = problem.solve(inference.partial_test, reduced, full, n, p, q, critical)
    problem.select(
        "What does the null hypothesis say?",
        null_claims(draw, tested, kept),
    )
    ask_f_test(
        draw,
        problem,
        work["F"],
        critical,
        rejected=f"Adding {named(tested)} cuts the RSS by more than chance would be likely to, so "
        "there is evidence that at least one of them matters.",
        kept=f"Adding {named(tested)} cuts the RSS by no more than chance could. That does not "
        "prove that their true coefficients are 0.",
    )
    return problem
