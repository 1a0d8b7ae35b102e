"""Settings with two classes, and predictors whose effects point a plausible way."""

from dataclasses import dataclass

from quizsmith import Measure


@dataclass(frozen=True)
class Setting:
    """Each class is an adjective. A measure's `effect` is on the positive class's log-odds."""

    owner: str
    subject: str
    subjects: str
    positive: str
    negative: str
    measures: tuple[Measure, ...]

    @property
    def classes(self) -> tuple[str, str]:
        return self.positive.capitalize(), self.negative.capitalize()

    @property
    def task(self) -> str:
        return (
            f"{self.owner} classes {self.subjects} as {self.positive} (the positive class) or "
            f"{self.negative}."
        )

    def rule(self, score: str, threshold: object) -> str:
        return f"A {self.subject} is called {self.positive} if {score} is above {threshold}."


SETTINGS = (
    Setting(
        "An insurer",
        "claim",
        "claims",
        "fraudulent",
        "genuine",
        (
            Measure("amount", "amount", "thousand dollars", 2, 30, 1, 0.12),
            Measure("reporting delay", "delay", "days", 2, 40, 1, 0.09),
            Measure("policy age", "age", "months", 2, 48, 1, -0.08),
        ),
    ),
    Setting(
        "A clinic",
        "patient",
        "patients",
        "diabetic",
        "non-diabetic",
        (
            Measure("age", "age", "years", 30, 80, 1, 0.06),
            Measure("weight", "weight", "kg", 55, 115, 1, 0.05),
            Measure("weekly exercise", "exercise", "hours", 0, 14, 1, -0.22),
        ),
    ),
    Setting(
        "A water company",
        "pump",
        "pumps",
        "faulty",
        "sound",
        (
            Measure("time since servicing", "service", "months", 2, 36, 1, 0.11),
            Measure("daily running time", "running", "hours", 2, 22, 1, 0.17),
            Measure("oil depth", "oil", "mm", 10, 50, 1, -0.09),
        ),
    ),
    Setting(
        "A courier",
        "delivery",
        "deliveries",
        "late",
        "punctual",
        (
            Measure("distance", "distance", "km", 2, 50, 1, 0.08),
            Measure("loading time", "loading", "minutes", 5, 40, 1, 0.1),
            Measure("driver experience", "experience", "years", 1, 20, 1, -0.16),
        ),
    ),
    Setting(
        "A plant nursery",
        "seedling",
        "seedlings",
        "diseased",
        "healthy",
        (
            Measure("daily misting time", "misting", "minutes", 5, 45, 1, 0.09),
            Measure("soil age", "soil", "months", 1, 24, 1, 0.14),
            Measure("spacing", "spacing", "cm", 4, 24, 1, -0.18),
        ),
    ),
    Setting(
        "A car dealer",
        "used car",
        "used cars",
        "unreliable",
        "reliable",
        (
            Measure("age", "age", "years", 3, 18, 1, 0.22),
            Measure("time since servicing", "service", "months", 2, 30, 1, 0.12),
            Measure("time with the last owner", "kept", "months", 3, 24, 1, -0.13),
        ),
    ),
)
