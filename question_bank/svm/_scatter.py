"""Lettered points of two classes, on a grid from 0 to 10."""

from collections.abc import Collection, Mapping

from quizsmith import Plot, axis, listed

from ..classification._settings import Setting

Point = tuple[int, int]
Case = tuple[Point, int]
"""A point and its class, ±1."""


def is_uncrowded(points: Collection[Point]) -> bool:
    """With three side by side, a label could be read as its neighbour's."""
    return not any((x - 1, y) in points and (x + 1, y) in points for x, y in points)


def scatter(opening: str, setting: Setting, cases: Mapping[str, Case]) -> Plot:
    """The description goes on from `opening` to say where each point is."""
    groups = [{name: at for name, (at, y) in cases.items() if y == sign} for sign in (1, -1)]
    places = " ".join(
        f"{title}: {listed(f'{name} at {point}' for name, point in group.items())}."
        for title, group in zip(setting.classes, groups, strict=True)
    )
    plot = Plot(
        f"{opening} {places}",
        axis("x₁", 0, 10, 1, grid=1),
        axis("x₂", 0, 10, 1, grid=1),
        width=14,
        height=None,
    )
    plot.points(groups[0].values(), "dot", labels=list(groups[0]), legend=setting.positive)
    return plot.points(
        groups[1].values(), "square", labels=list(groups[1]), legend=setting.negative
    )
