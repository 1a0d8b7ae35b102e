"""Predict a user's rating from the most similar users, with and without their own means."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from quizsmith import (
    ANSWER,
    Degenerate,
    Draw,
    Exact,
    Problem,
    Working,
    compared,
    given,
    question,
    size,
    stated,
    table,
)
from quizsmith.methods.similarity import ratings

NEIGHBOURS, TRIES = 3, 60
NAMES = ("Ana", "Ben", "Chen", "Dev", "Eva", "Femi", "Gus", "Hana", "Ivan", "Jo", "Kim", "Lena")
SETTINGS = (
    ("A streaming service", "film"),
    ("A bookseller", "novel"),
    ("A travel site", "hotel"),
    ("A music service", "album"),
    ("A cooking site", "recipe"),
)


def other_users(draw: Draw) -> list[ratings.User]:
    """Three neighbours, and three who are not: too unlike, opposite in taste, or with no rating."""
    lowest, third, *higher = sorted(draw.integers(5, 1, 9, distinct=True))
    unrated = higher.pop(draw.integer(0, 2))
    opposite = -draw.integer(third + 1, 9)
    return [
        ratings.User(
            similarity=Fraction(tenths, 10),
            mean=draw.decimal(2.4, 4.2, 0.2),
            rating=None if tenths == unrated else draw.integer(1, 5),
        )
        for tenths in draw.shuffled([lowest, third, *higher, unrated, opposite])
    ]


def stays_on_scale(users: Mapping[str, ratings.User], own_mean: Exact) -> bool:
    """Whether each wrong set of neighbours still leads to ratings that a student would believe."""
    _, mistaken = ratings.neighbour_sets(users, NEIGHBOURS)
    for neighbours in mistaken.values():
        chosen = ratings.raters(users, neighbours)
        if sum(user.similarity for user in chosen) <= 0:
            return False
        if not all(1 <= rating <= 5 for rating in ratings.weigh(Working(), chosen, own_mean)):
            return False
    return True


def believable_users(draw: Draw, names: Sequence[str], own_mean: Exact) -> dict[str, ratings.User]:
    for _ in range(TRIES):
        users = dict(zip(names, other_users(draw), strict=True))
        if stays_on_scale(users, own_mean):
            return users
    raise Degenerate("wrong neighbours lead to ratings on the scale")


@question("similarity.recommend", title="A rating from the nearest users", minutes=6)
def recommend(draw: Draw) -> Problem:
    owner, item = draw.choice(SETTINGS)
    target, *names = draw.pick(NAMES, 7)
    own_mean = draw.decimal(2.5, 4.1)
    users = believable_users(draw, sorted(names), own_mean)
    problem = stated(
        f"""
        {owner} wants to predict {target}'s rating of one {item}, from 1 to 5. {target}'s mean
        rating is {own_mean}. Similarity is the correlation of two users' past ratings. Of the
        users who rated this {item}, the {NEIGHBOURS} with the highest similarity are the
        neighbours.
        """,
        table(
            ["", *users],
            [
                [f"Similarity to {target}", *(user.similarity for user in users.values())],
                ["Mean rating", *(given(user.mean, 1) for user in users.values())],
                [
                    f"Rating of this {item}",
                    *(str(user.rating or "none") for user in users.values()),
                ],
            ],
        ),
    )
    work = problem.solve(ratings.predict, users, own_mean, NEIGHBOURS)
    neighbours, centred = work.decision("neighbours"), work["centred"]
    draw.require(len({users[name].rating for name in neighbours.pick}) > 1, "the ratings differ")
    draw.require(1 < centred < 5, "the prediction is on the scale")
    draw.require(size(centred - own_mean) > 0.2, "the neighbours have a clear opinion")
    draw.require(size(centred - work["plain"]) > 0.1, "centring changes the prediction")
    problem.ask_which("Who are the neighbours?", neighbours, shuffle=False)
    problem.ask(
        "Predict the rating as the mean of the neighbours' ratings, weighted by similarity.",
        work["plain"],
        decimals=2,
        bounds=(1, 5),
        meaning=f"The prediction is {ANSWER}, with the most similar neighbour counting most.",
    )
    problem.ask(
        "Some users rate more generously than others. Subtract each neighbour's own mean from "
        "their rating, take the mean of these differences weighted by similarity, and add "
        f"{target}'s mean. What is the prediction?",
        centred,
        decimals=2,
        points=2,
        bounds=(1, 5),
        meaning=f"The neighbours put this {item} "
        f"{compared(centred - own_mean, 'points', 'above', 'below', 2)} their usual ratings, so "
        f"{target} is expected to do the same.",
    )
    return problem
