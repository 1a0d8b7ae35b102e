"""What every TOML question has."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictBool

from quizsmith.questions.question import Level
from quizsmith.record.figure import Figure, Scale
from quizsmith.runtime.errors import InputError, reworded
from quizsmith.runtime.pictures import embedded

_PIXELS_AN_EM = 22
_LARGEST = (26, 18)

one_or_more = BeforeValidator(lambda value: value if isinstance(value, list) else [value])


@contextmanager
def faults_at(place: str) -> Iterator[None]:
    """Gives a fault its place in the question, unless it has that already."""
    try:
        yield
    except InputError as fault:
        raise fault if fault.place.startswith(place) else fault.at("", place) from None


def in_toml(fault: InputError) -> InputError:
    """With the settings of a method or a table named as a question's file gives them."""

    def as_key(name: str, value: object) -> str:
        return f'"{name}"' if value is None else f"{name} = {json.dumps(value)}"

    cause, remedy = (reworded(t, as_key, lambda name, _: name) for t in (fault.cause, fault.remedy))
    return InputError(cause, remedy, file=fault.file, place=fault.place)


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
