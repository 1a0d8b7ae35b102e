"""What every TOML question has."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictBool

from quizsmith.questions.question import Level
from quizsmith.record.figure import Figure, Scale
from quizsmith.runtime.pictures import embedded

_PIXELS_AN_EM = 22
_LARGEST = (26, 18)


class Table(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, str_max_length=10_000)


class Heading(Table):
    id: str
    title: str = ""
    minutes: Annotated[float, Field(gt=0, le=600)] | None = None
    level: Level = "core"
    prompt: str = ""
    image: str = ""
    alt: str = ""
    crib: str = ""
    """A line for crib sheets."""
    practice: StrictBool = False
    """Students may see all of it, though an exam can ask it."""

    def picture(self, folder: Path, root: Path, place: str) -> Figure | None:
        """`image` is relative to `folder`, and must lie within `root`."""
        if not self.image:
            return None
        data, (width, height) = embedded(self.image, folder, f"{place}, image", within=root)
        scale = min(1 / _PIXELS_AN_EM, _LARGEST[0] / width, _LARGEST[1] / height)
        return Figure(
            description=self.alt or "A picture for the question.",
            image=data,
            width=round(width * scale, 2),
            height=round(height * scale, 2),
            x=Scale(low=0, high=1),
            y=Scale(low=0, high=1),
        )
