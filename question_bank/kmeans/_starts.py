"""How the questions that run k-means say where it starts."""

from collections.abc import Sequence

from quizsmith import Option, listed

CLUSTERS = Option("how many clusters", (2, 3), default=2)


def starts(places: Sequence[object]) -> str:
    later = (f"centre {j} at {place}" for j, place in enumerate(places[1:], start=2))
    return listed([f"Centre 1 starts at {places[0]}", *later])
