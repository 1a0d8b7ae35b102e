"""Correct several p-values, by Bonferroni and by Benjamini–Hochberg, and say which suits."""

from math import ceil, floor
from string import ascii_uppercase

from quizsmith import Draw, Exact, Problem, given, question, stated, table
from quizsmith.methods import many_tests

# Who tests what; then a purpose that can bear some false findings, and one that can bear none.
SETTINGS = (
    (
        "An online shop",
        "page designs against its current one",
        "Design",
        "Each design that is flagged will get a cheap second trial, and the shop does not want "
        "to miss a good one.",
        "Each design that is flagged will be built at great cost, with no further trial, and "
        "even one dud would be serious.",
    ),
    (
        "A hospital",
        "blood markers for a link with a disease",
        "Marker",
        "It wants a shortlist for a later study, where a few false leads will do little harm.",
        "Each marker that is flagged will go straight into patient care, where even one false "
        "link would do harm.",
    ),
    (
        "A seed company",
        "new wheats against its standard one",
        "Wheat",
        "Each wheat that is flagged will be grown again next year, and one that is passed over "
        "is lost for good.",
        "Each wheat that is flagged will be sold as proven, and a single false claim would "
        "bring a heavy fine.",
    ),
    (
        "A football club",
        "training measures for a link with injury",
        "Measure",
        "It wants as many leads as it can get, and will check each against next season's data.",
        "It will publish each link as settled, and could not afford to withdraw even one.",
    ),
)
SCREENING = (
    "Benjamini–Hochberg. It limits the expected share of false findings among those flagged, so "
    "it finds more of the real effects. The few false ones will be caught later.",
    [
        "Benjamini–Hochberg, as a few false findings are tolerable and it misses fewer real ones",
        "It controls the expected share of rejections that are false",
    ],
)
CONFIRMING = (
    "Bonferroni. It limits the chance of making even one false rejection among all the tests, "
    "which is the costly error here. The price is that it misses more real effects.",
    [
        "Bonferroni, as a single false finding is costly",
        "It controls the chance of any false rejection among all the tests",
    ],
)


def thousandths(draw: Draw, m: int, level: int) -> list[int]:
    """P-values in rising order, of which each correction rejects a different number."""
    strict = draw.integer(1, 3)
    found = strict + draw.integer(2, m - 2 - strict)
    share = level / m

    def between(count: int, low: float, high: float) -> list[int]:
        """Clear of the cut-offs for the ranks `low` and `high`."""
        return draw.integers(
            count, ceil(low * share + 0.6), floor(high * share - 0.6), distinct=True
        )

    values = sorted(
        [
            *between(strict, 0, 1),
            *between(found - strict - 2, 1, found - 1),
            # The first of these is over its own cut-off, and is rejected for the second's sake.
            *between(2, found - 1, found),
            *between(1, found + 1, m),
            *between(m - found - 1, m + 1, 900 / share),
        ]
    )
    is_clear = all(abs(p - rank * share) > 0.6 for rank, p in enumerate(values, start=1))
    draw.require(is_clear, "no p-value is on its cut-off")
    return values


@question("inference.many-tests", title="Many tests at once", minutes=7, level="hard")
def several_tests(draw: Draw) -> Problem:
    owner, what, heading, screening, confirming = draw.choice(SETTINGS)
    m, percent = draw.once("tests", (8, 10)), draw.once("level", (5, 10))
    p_values = [Exact(value, 1000) for value in draw.shuffled(thousandths(draw, m, 10 * percent))]
    asked = draw.choice(i for i, p in enumerate(p_values) if percent < 100 * m * p < 100)
    problem = stated(
        f"{owner} tests {m} {what}. Each null hypothesis says that there is no effect, and the "
        "tests are independent.",
        table([heading, *ascii_uppercase[:m]], [["p-value", *(given(p, 3) for p in p_values)]]),
    )
    work = problem.solve(many_tests.correct, p_values, asked, Exact(percent, 100))
    problem.ask(
        f"Find the Bonferroni-adjusted p-value of {heading.lower()} {ascii_uppercase[asked]}.",
        work["adjusted"],
        decimals=3,
        bounds=(0, 1),
    )
    problem.ask(
        "How many null hypotheses does Bonferroni's correction reject, at a family-wise error "
        f"rate of {percent}%?",
        work["bonferroni"],
        bounds=(0, m),
    )
    problem.ask(
        "How many does the Benjamini–Hochberg procedure reject, at a false discovery rate of "
        f"{percent}%?",
        work["discoveries"],
        points=2,
        bounds=(0, m),
        meaning=f"On average, at most {percent}% of the findings made this way are false.",
    )
    purpose, (model, marking) = draw.choice([(screening, SCREENING), (confirming, CONFIRMING)])
    problem.explain(
        f"{purpose} Which suits this, Bonferroni or Benjamini–Hochberg, and why? Say what that "
        "method controls.",
        model,
        marking=marking,
        points=2,
    )
    return problem
