"""Runs jobs in worker processes, and gives back their results in order."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from itertools import islice
from typing import TypeVar

from quizsmith.errors import InputError
from quizsmith.render.pdf import has_loaded_fonts

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_BY_DEFAULT = 8
_QUEUED_EACH = 8


@contextmanager
def in_parallel(
    task: Callable[[Job], Result], jobs: Sequence[Job], workers: int | None
) -> Iterator[Iterator[Result]]:
    """The workers start on entry, so enter before starting a thread such as a progress bar."""
    workers = min(workers or min(_cores(), _MOST_BY_DEFAULT), len(jobs))
    if workers <= 1:
        yield map(task, jobs)
        return
    # A forked worker starts with everything imported. Only Linux forks safely, and only until
    # Pango has started its font thread: a child would wait for that thread for ever.
    can_fork = sys.platform == "linux" and not has_loaded_fonts()
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    pool = ProcessPoolExecutor(workers, context, _start_worker)
    waiting = iter(jobs)
    running: deque[Future[Result]] = deque()

    def results() -> Iterator[Result]:
        while running:
            result = running.popleft().result()
            running.extend(pool.submit(task, job) for job in islice(waiting, 1))
            yield result

    try:
        running.extend(pool.submit(task, job) for job in islice(waiting, workers * _QUEUED_EACH))
        yield results()
    except BrokenProcessPool:
        raise InputError("a worker died, perhaps for lack of memory. Try --jobs 1.") from None
    finally:
        if running:
            for child in multiprocessing.active_children():
                child.kill()
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _start_worker() -> None:
    """The parent handles Ctrl-C; and if it is killed, its workers go too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
