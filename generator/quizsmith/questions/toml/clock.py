"""Limits the time that one draw of a TOML question may take, whoever wrote it."""

from time import thread_time
from weakref import WeakKeyDictionary

from quizsmith.questions.draw import Draw
from quizsmith.runtime.errors import InputError

MOST_SECONDS = 20


class Clock:
    """Adds up the processor's time within each `with`, and raises once it has run out."""

    def __init__(self) -> None:
        self._spent = self._start = 0.0

    def __enter__(self) -> None:
        if self._spent > MOST_SECONDS:
            raise InputError(
                f"one draw of this question takes over {MOST_SECONDS} seconds to work out.",
                "Use fewer rows, steps or mistakes, or loosen its conditions.",
            )
        self._start = thread_time()

    def __exit__(self, *_: object) -> None:
        self._spent += thread_time() - self._start


_clocks: WeakKeyDictionary[Draw, Clock] = WeakKeyDictionary()


def clock_of(draw: Draw) -> Clock:
    """It runs on through the draws that are rejected."""
    return _clocks.setdefault(draw, Clock())
