"""Settings whose variables share one unit, so that a distance on the raw values makes sense."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizsmith import Cell, Draw, table


@dataclass(frozen=True)
class Setting:
    """Every variable runs from 1 to `high`."""

    opening: str
    subject: str
    variables: tuple[str, ...]
    high: int


SETTINGS = (
    Setting(
        "A streaming service records how many films of each kind its viewers watched last year.",
        "viewer",
        ("Action", "Comedy", "Drama", "Horror", "Romance"),
        15,
    ),
    Setting(
        "A grocer counts the items that its customers bought last month in each department.",
        "customer",
        ("Bakery", "Dairy", "Drinks", "Fruit", "Meat"),
        16,
    ),
    Setting(
        "A travel site scores hotels out of 10 on several features.",
        "hotel",
        ("Comfort", "Food", "Location", "Service", "Value"),
        10,
    ),
    Setting(
        "A gym records the hours that its members spent on each activity last month.",
        "member",
        ("Cycling", "Rowing", "Running", "Swimming", "Yoga"),
        12,
    ),
    Setting(
        "A clinic asks its patients to rate each of their symptoms from 1 to 10.",
        "patient",
        ("Dizziness", "Fatigue", "Nausea", "Pain", "Stiffness"),
        10,
    ),
    Setting(
        "A football scout scores players out of 20 on several skills.",
        "player",
        ("Dribbling", "Heading", "Passing", "Shooting", "Tackling"),
        20,
    ),
)


def setting(draw: Draw, variables: int) -> tuple[Setting, list[str]]:
    """A setting, and some of its variables."""
    chosen = draw.choice(SETTINGS)
    return chosen, sorted(draw.pick(chosen.variables, variables))


def pair(draw: Draw, high: int, gaps: Sequence[int]) -> tuple[list[int], list[int]]:
    """Two rows that differ by `gaps`, in a random order. Each row is the higher somewhere."""
    signs = draw.shuffled([1, -1, *(draw.sign() for _ in gaps[2:])])
    columns = []
    for gap, sign in zip(draw.shuffled(gaps), signs, strict=True):
        lower = draw.integer(1, high - gap)
        columns.append([lower, lower + gap][::sign])
    return [x for x, _ in columns], [y for _, y in columns]


def stem(chosen: Setting, variables: Sequence[str], rows: Mapping[str, Sequence[int]]) -> str:
    cells: list[list[Cell]] = [[name, *values] for name, values in rows.items()]
    return f"{chosen.opening}\n\n{table([chosen.subject.capitalize(), *variables], cells)}"


def widest(variables: Sequence[str], x: Sequence[int], y: Sequence[int]) -> tuple[str, int]:
    """The variable on which two rows differ most, and by how much."""
    gap, name = max((abs(a - b), name) for name, a, b in zip(variables, x, y, strict=True))
    return name.lower(), gap
