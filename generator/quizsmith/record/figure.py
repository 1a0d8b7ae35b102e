"""A figure as data. Points are in the units of its axes; sizes and offsets are in ems."""

from dataclasses import dataclass
from typing import Literal

Marker = Literal[
    "dot", "circle", "square", "block", "triangle", "wedge", "diamond", "cross", "plus", "star",
    "ring", "speck",
]  # fmt: skip
Stroke = Literal["solid", "dashed", "dotted", "dash-dot", "thick", "faint"]

TEXT_SIZE = 0.85


@dataclass(frozen=True, kw_only=True)
class Scale:
    label: str = ""
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...] = ()
    grid: tuple[float, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Mark:
    """Markers at its points, a line through them, or the area within them."""

    style: Marker | Stroke | Literal["shade"]
    points: tuple[tuple[float, float], ...]
    legend: str = ""


@dataclass(frozen=True, kw_only=True)
class Label:
    text: str
    at: tuple[float, float]
    offset: tuple[float, float] = (0, 0)
    """From `at` to the middle of the text: rightward and upward."""
    boxed: bool = False


@dataclass(frozen=True, kw_only=True)
class Figure:
    description: str
    title: str = ""
    image: str = ""
    """An author's own picture, as a data URL."""
    width: float
    height: float
    x: Scale
    y: Scale
    marks: tuple[Mark, ...] = ()
    labels: tuple[Label, ...] = ()

    def includes(self, other: "Figure") -> bool:
        """Whether it shows all that `other` does."""
        labels, wanted = ({(label.text, label.at) for label in f.labels} for f in (self, other))
        is_one_frame = (self.title, self.image, self.x, self.y) == (
            other.title,
            other.image,
            other.x,
            other.y,
        )
        return is_one_frame and set(other.marks) <= set(self.marks) and wanted <= labels

    def place(self, point: tuple[float, float]) -> tuple[float, float]:
        """In ems from the bottom left corner."""
        return (
            (point[0] - self.x.low) / (self.x.high - self.x.low) * self.width,
            (point[1] - self.y.low) / (self.y.high - self.y.low) * self.height,
        )
