"""A log-likelihood, the maximum-likelihood estimate, and how far a claim falls short of it."""

from quizsmith import Draw, Exact, Problem, fixed, question, row
from quizsmith.methods import likelihood
from quizsmith.methods.likelihood import BERNOULLI, EXPONENTIAL, GEOMETRIC, POISSON, Model

# The model, what is recorded, and what θ is.
SETTINGS = (
    (BERNOULLI, "A shop notes whether each visitor buys", "the chance that a visitor buys"),
    (BERNOULLI, "A nursery notes whether each seed sprouts", "the chance that a seed sprouts"),
    (
        GEOMETRIC,
        "A sales team counts its calls for each sale, the successful call included",
        "the chance that a call succeeds",
    ),
    (
        GEOMETRIC,
        "A player counts the shots she needs for each basket, the scoring shot included",
        "the chance that a shot scores",
    ),
    (
        EXPONENTIAL,
        "A help desk records the minutes between one call and the next",
        "the rate of calls per minute",
    ),
    (
        EXPONENTIAL,
        "A factory records the days between one breakdown and the next",
        "the rate of breakdowns per day",
    ),
    (
        POISSON,
        "A ward counts its emergency admissions each night",
        "the mean number of admissions per night",
    ),
    (
        POISSON,
        "A football club counts its goals in each match",
        "the mean number of goals per match",
    ),
)


def observe(draw: Draw, model: Model) -> list[int]:
    if model is BERNOULLI:
        n = draw.integer(12, 40)
        ones = draw.integer(n // 5, 4 * n // 5)
        draw.require(2 * ones != n, "the two outcomes are not equally common")
        return [1] * ones + [0] * (n - ones)
    low, high = (0, 5) if model is POISSON else (1, 8)
    values = draw.integers(draw.once("observations", (4, 5, 6)), low, high)
    draw.require(sum(values) > len(values), "the mean is above 1")
    return values


@question("numerical.likelihood", title="Maximum likelihood", minutes=7, level="hard")
def maximum_likelihood(draw: Draw) -> Problem:
    model = draw.once("distribution", (BERNOULLI, GEOMETRIC, EXPONENTIAL, POISSON))
    _, opening, parameter = draw.choice(setting for setting in SETTINGS if setting[0] is model)
    values = observe(draw, model)
    mean = Exact(sum(values), len(values))
    near = mean if model in (BERNOULLI, POISSON) else 1 / mean
    step = Exact(1, 2 if model is POISSON else 20)
    claimed = Exact(step * (round(near / step) + draw.sign() * draw.integer(2, 4)))
    draw.require(claimed > 0 and claimed not in (0.5, 1), "the claim is not a special case")
    draw.require(model is POISSON or claimed < 1, "the claim is plausible")
    data = f"Here are the observed values of $x$.\n\n{row(values)}"
    if model is BERNOULLI:
        data = (
            f"It records $x = 1$ for yes and $x = 0$ for no. Of {len(values)} observations, "
            f"{sum(values)} are yes."
        )
    problem = Problem(
        r"""
        {{ opening }}. {{ data }}

        The observations are independent, and each has the {{ kind }} below, where $\theta$ is
        {{ parameter }}. Write $L(\theta)$ for the likelihood.

        {{ law }}
        """,
        opening=opening,
        data=data,
        kind="density" if model is EXPONENTIAL else "probability",
        parameter=parameter,
        law=f"$${model.law}$$",
    )
    work = problem.solve(likelihood.fit, model, values, claimed)
    draw.require(1.2 < work["ratio"] < 12, "the claim is neither the estimate nor absurd")
    problem.ask(
        rf"Find the log-likelihood, $\ell = \ln L$, at $\theta = {claimed}$.",
        work["ell:claimed"],
        decimals=2,
        points=2,
        bounds=(None, 0),
    )
    problem.ask(
        r"Find the maximum-likelihood estimate, $\hat{\theta}$.",
        work["estimate"],
        decimals=3,
        points=2,
        bounds=(0, None if model is POISSON else 1),
        meaning=f"This estimates {parameter}. No other value makes the data as likely.",
    )
    problem.ask(
        rf"Find the likelihood ratio $L(\hat{{\theta}}) / L({claimed})$.",
        work["ratio"],
        decimals=1,
        points=2,
        bounds=(0, None),
        meaning=f"The data are about {fixed(work['ratio'], 1)} times as likely if {parameter} is "
        f"{fixed(work['estimate'], 3)} as they are if it is {claimed}.",
    )
    return problem
