"""How a caller follows and stops a long job."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from threading import Event
from typing import TypedDict, TypeVar

from quizsmith.runtime.errors import require_within

Item = TypeVar("Item")

MOST_JOBS = 60


class Cancelled(Exception):
    """The caller asked for the job to stop. It has written nothing."""


@dataclass(frozen=True)
class Progress:
    doing: str
    done: int
    total: int


class Controls(TypedDict, total=False):
    """`Control` as keyword arguments."""

    jobs: int
    progress: Callable[[Progress], object] | None
    cancel: Event | None


@dataclass(frozen=True, kw_only=True)
class Control:
    jobs: int = 1
    """Worker processes. With 1, the calling thread does the work."""
    progress: Callable[[Progress], object] | None = None
    cancel: Event | None = None

    def __post_init__(self) -> None:
        require_within("jobs", self.jobs, 1, MOST_JOBS)

    def check(self) -> None:
        if self.cancel and self.cancel.is_set():
            raise Cancelled

    def each(self, items: Iterable[Item], total: int, doing: str) -> Iterator[Item]:
        """Reports each item as it is done with, and stops between two if asked."""
        self._report(Progress(doing, 0, total))
        for done, item in enumerate(items, start=1):
            yield item
            self._report(Progress(doing, done, total))

    def _report(self, progress: Progress) -> None:
        if self.progress:
            self.progress(progress)
        self.check()
