"""Sets the interpreter up for deep, short-lived trees of objects, such as a page's boxes."""

import gc
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def run_tuned(work: Callable[[], Result]) -> Result:
    # Objects here die together, so collecting often only costs time.
    gc.set_threshold(100_000)
    return work()


# CPython keeps frames in chunks of 16 kB, and maps and unmaps one whenever a recursion crosses an
# edge. A frame of just over 256 kB makes it take one chunk of 512 kB, in which the rest then fit.
run_tuned.__code__ = run_tuned.__code__.replace(co_stacksize=33_000)
