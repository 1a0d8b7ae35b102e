"""Choose k from the errors of real fits to simulated data."""

from itertools import combinations

from quizsmith import Draw, Problem, Statement, question, table
from quizsmith.methods import neighbours

KS = (3, 5, 7, 9, 15, 21, 25, 35, 45, 75)

# Each claim in a true form and a false one, with the reason that settles both.
CLAIMS = (
    (
        "The share of the neighbours in a class estimates that class's probability.",
        "The method gives a class, but has no way to estimate that class's probability.",
        "The vote share is an estimate of the probability.",
    ),
    (
        "Multiplying each predictor by 10 never changes the neighbours.",
        "Multiplying each predictor by 10 can change the neighbours.",
        "Every distance is multiplied by 10, so their order stays the same.",
    ),
    (
        "An unscaled predictor counts for more in centimetres than in metres.",
        "An unscaled predictor counts for more in metres than in centimetres.",
        "Larger numbers give a predictor more weight in the distance.",
    ),
    (
        "The method is supervised: it needs the class of each training row.",
        "The method is unsupervised: it sorts the training rows into $k$ clusters.",
        "The neighbours vote with their known classes. It is $k$-means that makes clusters.",
    ),
    (
        "Irrelevant predictors tend to make the predictions worse.",
        "The method usually learns to ignore irrelevant predictors.",
        "Every predictor counts in the distance, whether it is useful or not.",
    ),
    (
        "With two classes, an odd $k$ always prevents a tied vote.",
        "With three classes, an odd $k$ always prevents a tied vote.",
        "An odd number cannot split evenly in two, but five votes can split 2, 2 and 1.",
    ),
)
# These give each other away, so only one is drawn.
FLEXIBILITY = (
    (
        "Raising $k$ tends to lower the variance and raise the bias.",
        "Raising $k$ tends to lower the bias and raise the variance.",
        "A vote over more rows is steadier, but reaches rows that are less alike.",
    ),
    (
        "A smaller $k$ gives a more flexible decision boundary.",
        "A smaller $k$ gives a smoother decision boundary.",
        "With few neighbours, the boundary bends round single rows.",
    ),
    (
        "If $k$ is the number of training rows, every case gets the same prediction.",
        "If $k$ is the number of training rows, the model is at its most flexible.",
        "Every case then has the same neighbours: all the rows.",
    ),
)


def simulated(draw: Draw, trained: int, held_out: int) -> neighbours.Errors:
    """Two classes on either side of a wave, with noise."""
    import numpy as np

    points = draw.rng.uniform(-1, 1, (trained + held_out, 2))
    wave = 0.6 * np.sin(5 * points[:, 0]) + draw.rng.normal(0, 0.35, len(points))
    classes = points[:, 1] > wave
    order = ((points[:, None] - points[:trained]) ** 2).sum(axis=2).argsort(axis=1)
    votes = classes[order].cumsum(axis=1)
    wrong = {k: (2 * votes[:, k - 1] > k) != classes for k in (1, *KS)}
    return {k: (int(w[:trained].sum()), int(w[trained:].sum())) for k, w in wrong.items()}


def dips(errors: list[int], place: int) -> bool:
    """Whether they are least at `place` alone, and well below those of k = 1."""
    others = errors[:place] + errors[place + 1 :]
    return errors[place] < min(others) and errors[0] >= errors[place] + 4


@question("knn.choose-k", title="Choosing k", minutes=4)
def choose_k(draw: Draw) -> Problem:
    story = draw.story()
    trained, held_out = draw.integer(150, 240, 10), draw.integer(60, 120, 10)
    errors = simulated(draw, trained, held_out)
    place = draw.integer(1, 4)
    candidates = ((1, *some) for some in combinations(KS, 4))
    suitable = [ks for ks in candidates if dips([errors[k][1] for k in ks], place)]
    draw.require(suitable, "the validation errors dip at one k")
    shown = {k: errors[k] for k in draw.choice(suitable)}
    problem = story.problem(
        """
        {{ owner }} uses $k$ nearest neighbours to predict whether a {{ subject }}
        {{ outcome.levels | listed("or") }}. It trains on {{ trained }} {{ subjects }} and
        validates on {{ held_out }}. The table counts the errors.
        """,
        table(
            ["$k$", "Training errors", "Validation errors"],
            [[k, *pair] for k, pair in shown.items()],
        ),
        trained=trained,
        held_out=held_out,
    )
    work = problem.solve(neighbours.choose_k, shown, trained, held_out)
    problem.ask_which(
        f"Which $k$ is likely to predict best for new {story.subjects}?",
        work.decision("k"),
        shuffle=False,
    )
    problem.ask(
        "Find the validation error rate for the best $k$, as a proportion.",
        work["rate"],
        decimals=3,
        bounds=(0, 1),
        meaning=f"The rate on new {story.subjects} may be a little higher, as this same set was "
        "used to choose $k$.",
    )
    claims = [draw.choice(FLEXIBILITY), *draw.pick(CLAIMS, 3)]
    truths = draw.shuffled([True, False, draw.chance(), draw.chance()])
    problem.select(
        "Which are true of nearest neighbours?",
        [
            Statement(right if true else wrong, true, why)
            for (right, wrong, why), true in zip(claims, truths, strict=True)
        ],
        points=2,
    )
    return problem
