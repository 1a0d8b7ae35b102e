"""Runs jobs in worker processes, and gives back their results in order."""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import islice
from typing import TypeVar

from quizsmith.errors import InputError
from quizsmith.publish.interrupts import interrupts_held
from quizsmith.render.pdf import has_loaded_fonts
from quizsmith.tuning import run_tuned

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_BY_DEFAULT = 8
_QUEUED_EACH = 8
_SECONDS_TO_NOTICE_CTRL_C = 0.1
_SECONDS_TO_SEND = 2

# A worker that died while sending a result would leave the pool waiting for the rest of it.
_between_jobs = threading.Lock()


@contextmanager
def in_parallel(
    task: Callable[[Job], Result],
    jobs: Sequence[Job],
    workers: int | None,
    meanwhile: Callable[[], object] | None = None,
) -> Iterator[Iterator[Result]]:
    """The workers start on entry, so enter before starting a thread such as a progress bar.

    `meanwhile` runs in this process, while they begin.
    """
    workers = workers or min(_cores(), _MOST_BY_DEFAULT)
    if min(workers, len(jobs) + bool(meanwhile and _can_fork())) <= 1:
        if meanwhile:
            meanwhile()
        yield map(task, jobs)
        return
    waiting = iter(jobs)
    running: deque[Future[Result]] = deque()

    def start(count: int) -> None:
        running.extend(pool.submit(partial(_run, task), job) for job in islice(waiting, count))

    def results() -> Iterator[Result]:
        while running and not interrupts:
            if wait([running[0]], _SECONDS_TO_NOTICE_CTRL_C).done:
                result = running.popleft().result()
                start(1)
                yield result
        if interrupts:
            raise KeyboardInterrupt

    # Raised at just any line, KeyboardInterrupt can leave one of the pool's locks half taken.
    with interrupts_held() as interrupts, _pool(min(workers, len(jobs))) as pool:
        try:
            start(workers * _QUEUED_EACH)
            if meanwhile:
                meanwhile()
            yield results()
        except BrokenProcessPool:
            raise InputError("a worker died, perhaps for lack of memory. Try --jobs 1.") from None
        finally:
            # The signal may have reached the workers too, and so be the cause of any error.
            if interrupts:
                raise KeyboardInterrupt
    if interrupts:
        raise KeyboardInterrupt


@contextmanager
def _pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    """Jobs that are still running on leaving are abandoned."""
    context = multiprocessing.get_context("fork" if _can_fork() else "spawn")
    hear_stop, say_stop = context.Pipe(duplex=False)
    scratch = tempfile.TemporaryDirectory(prefix="quizsmith-", ignore_cleanup_errors=True)
    with hear_stop, say_stop, scratch as folder:
        pool = ProcessPoolExecutor(workers, context, _start_worker, (hear_stop.poll, folder))
        try:
            yield pool
        finally:
            say_stop.send(None)
            pool.shutdown(cancel_futures=True)


def _can_fork() -> bool:
    """A forked worker starts quickly, but would wait for ever on the font thread of Pango."""
    return sys.platform == "linux" and not has_loaded_fonts()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _start_worker(await_stop: Callable[[None], object], scratch: str) -> None:
    """The parent handles Ctrl-C; and if it is killed, its workers go too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: _leave_after(lambda: None))
    # A worker ends without tidying up, and WeasyPrint keeps copies of the fonts.
    tempfile.tempdir = scratch
    _between_jobs.acquire()
    if parent := multiprocessing.parent_process():
        _leave_after(parent.join)
    _leave_after(partial(await_stop, None))


def _run(task: Callable[[Job], Result], job: Job) -> Result:
    _between_jobs.release()
    try:
        return run_tuned(partial(task, job))
    finally:
        _between_jobs.acquire()


def _leave_after(pause: Callable[[], object]) -> None:
    """At once if it is in a job; otherwise when it has had time to finish sending."""

    def leave() -> None:
        pause()
        _between_jobs.acquire(timeout=_SECONDS_TO_SEND)
        os._exit(1)

    threading.Thread(target=leave, daemon=True).start()
