"""Read a percentile interval from sorted bootstrap estimates, and test a claim with it."""

from quizsmith import (
    Claim,
    Draw,
    Exact,
    Measure,
    Problem,
    counted,
    given,
    question,
    rounded,
    span,
    statements,
    table,
)
from quizsmith.methods.resampling import percentile

# The shares, in thousandths, whose ranks the table shows in each tail.
TAILS = (10, 25, 50, 100, 200)
CLAIMS = (
    Claim(
        "Its limits never lie beyond the bootstrap estimates.",
        "A limit can lie beyond the most extreme bootstrap estimate.",
        "Each limit is one of the estimates.",
    ),
    Claim(
        "It may be lopsided about the sample's value.",
        "It must have the sample's value at its centre.",
        "It follows the bootstrap estimates, which can be skewed.",
    ),
    Claim(
        "Ten times as many resamples would leave it about as wide.",
        "Ten times as many resamples would usually make it far narrower.",
        "More resamples only steady the limits. A narrower interval takes more data.",
    ),
    Claim(
        "It is a range for a parameter, and not for single values.",
        "It can be read as the range of most single values.",
        "It is an interval for a parameter, and is built from estimates of that.",
    ),
    Claim(
        "Any bias in how the sample was collected is passed on to it.",
        "It tends to correct for a bias in how the sample was collected.",
        "Each resample is drawn from the sample, faults and all.",
    ),
    Claim(
        "It can be found without a formula for the standard error.",
        "It is valid only if the data are normally distributed.",
        "It is read straight from the estimates, and assumes no shape for the data.",
    ),
)


def bootstrapped(
    draw: Draw, measure: Measure, n: int, statistic: str, count: int
) -> tuple[Exact, list[Exact]]:
    """The statistic of a skewed sample, and of `count` resamples in rising order."""
    import numpy as np

    sample = measure.low + float(span(measure)) * draw.rng.beta(2, 4, n)
    rows = np.vstack([sample, draw.rng.choice(sample, (count, n))])
    found = rows.mean(axis=1) if statistic == "mean" else rows.std(axis=1, ddof=1)
    tenths = np.rint(10 * found).astype(int)
    return Exact(int(tenths[0]), 10), [Exact(one, 10) for one in np.sort(tenths[1:]).tolist()]


@question("resampling.percentile-interval", title="Bootstrap percentile interval", minutes=4)
def percentile_interval(draw: Draw) -> Problem:
    story, n, count = draw.story(), draw.integer(25, 60), draw.choice((199, 399, 599, 999))
    statistic = draw.once("statistic", ("mean", "standard deviation"))
    level, response = draw.once("level", (80, 90, 95)), story.response
    estimate, ranked = bootstrapped(draw, response, n, statistic, count)
    low_ranks = [(count + 1) * tail // 1000 for tail in TAILS]
    ranks = [*low_ranks, *(count + 1 - rank for rank in reversed(low_ranks))]
    shown = [ranked[rank - 1] for rank in ranks]
    draw.require(len(set(shown)) == len(shown), "the values shown differ")
    # The claim lies between one limit and a neighbour in the table, so the rank matters.
    place = TAILS.index(5 * (100 - level))
    place = draw.choice((place, len(shown) - 1 - place))
    claim = rounded((shown[place] + shown[place + draw.sign()]) / 2, 1)
    draw.require(claim not in shown, "the claim is not on a limit")
    problem = story.problem(
        f"""
        {story.owner} records the {response.name} of {n} {story.subjects}, chosen at random. The
        {statistic} is {counted(estimate, response.unit)}. An analyst finds the {statistic} of
        each of $B = {count}$ bootstrap resamples, and sorts them. Here are some.
        """,
        table(["Rank", *ranks], [["Value", *(given(value, 1) for value in shown)]]),
        "Take the quantile $p$ to be the value at rank $(B + 1)p$.",
    )
    work = problem.solve(percentile.interval, ranked, Exact(level, 100), claim)
    for end in ("lower", "upper"):
        problem.ask(
            f"Find the {end} limit of the two-sided {level}% percentile interval.",
            work[end],
            decimals=1,
            unit=response.unit,
            bounds=(0, None),
            meaning=f"With about {level}% confidence, the population's {statistic} is between "
            f"{work['lower']} and {work['upper']} {response.unit}." * (end == "upper"),
        )
    problem.ask_which(
        f"A report claims that the population's {statistic} is {claim}. By the {level}% "
        f"interval, what is the decision at the {100 - level}% level?",
        work.decision("verdict"),
        shuffle=False,
    )
    problem.select("Which are true of a percentile interval?", statements(draw, CLAIMS, count=3))
    return problem
