"""Size the training, validation and test sets, and say what each is for."""

from functools import cache

from quizsmith import Draw, Exact, Pairing, Problem, question
from quizsmith.methods import holdout

USES = {
    "Training set": (
        "This is part of fitting a model, which is the job of the training rows.",
        [
            "Estimate a candidate regression's coefficients",
            "Find the split points of a candidate tree",
            "Work out the means and SDs for scaling each candidate's inputs",
            "Work out the median that fills gaps in each candidate's inputs",
            "Adjust the weights of a candidate neural network",
        ],
    ),
    "Validation set": (
        "This chooses among fitted models, so it needs fresh rows, but must spare the test set.",
        [
            "Decide between a fitted tree and a fitted regression",
            "Compare fits with 3, 5 and 9 neighbours, to keep one",
            "Pick the best of six fitted polynomials",
            "Decide which of three fitted trees, of different depths, to keep",
            "Decide whether the fit with an extra predictor is the one to use",
        ],
    ),
    "Test set": (
        "This scores the final model, so it needs rows that helped neither to fit nor to choose.",
        [
            "Give a fair estimate of the chosen model's error",
            "Tell a client how accurate the final model should be",
            "Score the winning model once, after all tuning is over",
            "Get the final model's error for a published report",
        ],
    ),
}


@cache
def splits() -> list[tuple[int, int, int]]:
    """Rows, and the two percentages, wherever each count, right or mistaken, is whole."""
    return [
        (n, training, validation)
        for n in range(200, 3001, 10)
        for training in (55, 60, 65, 70, 75, 80)
        for validation in (40, 45, 55, 60, 65, 70)
        if n * training % 100 == 0
        and n * validation % 100 == 0
        and n * (100 - training) * validation % 10_000 == 0
        and training != validation
    ]


@question(
    "assessment.partition",
    title="Training, validation and test sets",
    minutes=3,
    level="intro",
)
def partition(draw: Draw) -> Problem:
    n, training, validation = draw.choice(splits())
    problem = draw.story().problem(
        """
        {{ owner }} has records of {{ n }} {{ subjects }}. It puts {{ training }}% of
        them in a training set, at random. Of the rest, {{ validation }}% form the validation set
        and the others the test set.
        """,
        n=n,
        training=training,
        validation=validation,
    )
    work = problem.solve(holdout.partition, n, Exact(training, 100), Exact(validation, 100))
    problem.ask(
        "How many {{ subjects }} are in the validation set?",
        work["validation"],
        bounds=(1, n),
    )
    problem.ask(
        "How many are in the test set?",
        work["test"],
        bounds=(1, n),
        meaning="No {{ subject }} is in two sets, so these {{ answer }} stay unseen.",
    )
    pairings = []
    for (name, (why, jobs)), count in zip(USES.items(), draw.shuffled([2, 1, 1]), strict=True):
        pairings += [Pairing(job, name, why) for job in draw.pick(jobs, count)]
    problem.match("Match each job with the set it should use.", draw.shuffled(pairings), points=2)
    return problem
