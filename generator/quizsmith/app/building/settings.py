"""All that a build is asked to do, as one value."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import update_wrapper
from inspect import signature
from typing import ParamSpec, TypeVar

from quizsmith.app.opening import Folders, Names
from quizsmith.exam.limits import MOST_MINUTES, MOST_VERSIONS
from quizsmith.runtime.control import Control
from quizsmith.runtime.errors import InputError, require_within, setting
from quizsmith.runtime.reading import Location, Source

Fields = ParamSpec("Fields")
Settings = TypeVar("Settings")
Result = TypeVar("Result")

_LONGEST_DATE = 100


@dataclass(frozen=True)
class BuildSettings(Control):
    spec: Location | None = None
    """A TOML file, or the name of a ready-made exam."""
    _: KW_ONLY
    out: Location | None = None
    versions: int | None = None
    roster: Source | None = None
    seed: str | int | None = None
    force: bool = False
    keys: bool = True
    topics: Names = ()
    minutes: int | None = None
    banks: Folders = ()
    spares: int = 0
    name_column: str | None = None
    id_column: str | None = None
    earlier: Location | None = None
    """A record, all of whose draws are kept."""
    redraw: Names = ()
    add_versions: int = 0
    date: str = ""
    """Of the papers that are added, as for a make-up sitting."""

    def __post_init__(self) -> None:
        super().__post_init__()
        require_within("versions", self.versions, 1, MOST_VERSIONS)
        require_within("minutes", self.minutes, 1, MOST_MINUTES)
        require_within("spares", self.spares, 0, MOST_VERSIONS)
        require_within("add_versions", self.add_versions, 0, MOST_VERSIONS)
        if bool(self.spec) == bool(self.topics) or (self.spec and self.minutes):
            both = f"{setting('topics')} and {setting('minutes')}"
            raise InputError(f"give either a spec, such as quiz, or {both}.")
        if len(self.date) > _LONGEST_DATE:
            raise InputError(f"{setting('date')} is over {_LONGEST_DATE} characters.")
        needs = {"redraw": "earlier", "add_versions": "earlier", "date": "earlier"}
        for name, other in (needs | {"name_column": "roster", "id_column": "roster"}).items():
            if getattr(self, name) and not getattr(self, other):
                raise InputError(f"{setting(name)} needs {setting(other)}.")


def taking_fields_of(
    kind: Callable[Fields, Settings],
) -> Callable[[Callable[[Settings], Result]], Callable[Fields, Result]]:
    """Callers pass the fields as arguments, and the function gets them as one value."""

    def decorate(function: Callable[[Settings], Result]) -> Callable[Fields, Result]:
        def call(*args: Fields.args, **kwargs: Fields.kwargs) -> Result:
            return function(kind(*args, **kwargs))

        update_wrapper(call, function)
        returns = signature(function).return_annotation
        vars(call)["__signature__"] = signature(kind).replace(return_annotation=returns)
        return call

    return decorate
