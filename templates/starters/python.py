"""The standard error of a mean."""

from quizsmith import Draw, Formula, Mistake, Number, Problem, Working, question

STANDARD_ERROR = Formula(
    "Standard error",
    "SE = s / sqrt(n)",
    where={"s": "the standard deviation", "n": "the sample size"},
    mistakes=[
        Mistake("left out the square root", "s / n"),
        Mistake("used the variance", "s^2 / n"),
    ],
)


def standard_error(work: Working, s: Number, n: int) -> None:
    work.step(STANDARD_ERROR, s=s, n=n)


@question("mytopic.my-question", title="Standard error of a mean", minutes=2)
def pose(draw: Draw) -> Problem:
    n, s = draw.integer(20, 80), draw.decimal(4, 25)
    problem = Problem(
        "A bakery weighs {{ n }} loaves. Their standard deviation is {{ s }} grams.", n=n, s=s
    )
    work = problem.solve(standard_error, s, n)
    problem.ask(
        "Find the standard error of the mean weight.",
        work["SE"],
        decimals=2,
        unit="grams",
        meaning="From sample to sample, the mean weight varies by about {{ answer }} grams.",
    )
    return problem
