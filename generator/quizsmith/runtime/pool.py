"""Runs jobs in worker processes, and gives back their results in order."""

import gc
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

from quizsmith.runtime.control import Control
from quizsmith.runtime.errors import InputError, setting

Job = TypeVar("Job")
Result = TypeVar("Result")

_MOST_BY_DEFAULT = 8
_QUEUED_EACH = 8
_SECONDS_TO_NOTICE_CANCELLING = 0.1
_SECONDS_TO_SEND = 2

# A worker that died while sending a result would leave the pool waiting for the rest of it.
_between_jobs = threading.Lock()


@contextmanager
def in_parallel(
    task: Callable[[Job], Result],
    jobs: Sequence[Job],
    control: Control,
    doing: str,
    meanwhile: Callable[[], object] = lambda: None,
) -> Iterator[Iterator[Result]]:
    """`meanwhile` runs in this process, while the workers begin."""
    control.check()
    if min(control.jobs, len(jobs)) <= 1:
        meanwhile()
        yield control.each(map(task, jobs), len(jobs), doing)
        return
    waiting = iter(jobs)
    running: deque[Future[Result]] = deque()

    def start(count: int) -> None:
        running.extend(pool.submit(partial(_run, task), job) for job in islice(waiting, count))

    def results() -> Iterator[Result]:
        while running:
            control.check()
            if wait([running[0]], _SECONDS_TO_NOTICE_CANCELLING).done:
                result = running.popleft().result()
                start(1)
                yield result

    with _pool(min(control.jobs, len(jobs))) as pool:
        try:
            start(control.jobs * _QUEUED_EACH)
            meanwhile()
            yield control.each(results(), len(jobs), doing)
        except BrokenProcessPool:
            control.check()  # The signal that cancelled it may have reached the workers too.
            cause = "a worker died, perhaps for lack of memory."
            raise InputError(cause, f"Try {setting('jobs', 1)}.") from None


def usual_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return min(cores, _MOST_BY_DEFAULT)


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
    """A forked worker starts quickly, but could wait for ever on a thread such as Pango's."""
    return sys.platform == "linux" and len(os.listdir("/proc/self/task")) == 1


def _start_worker(await_stop: Callable[[None], object], scratch: str) -> None:
    """The parent handles Ctrl-C; and if it is killed, its workers go too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: _leave_after(lambda: None))
    # A worker ends without tidying up, and WeasyPrint keeps copies of the fonts.
    tempfile.tempdir = scratch
    # The collector then skips what is loaded, so forked workers go on sharing its memory.
    gc.freeze()
    gc.set_threshold(100_000)
    _between_jobs.acquire()
    if parent := multiprocessing.parent_process():
        _leave_after(parent.join)
    _leave_after(partial(await_stop, None))


def _run(task: Callable[[Job], Result], job: Job) -> Result:
    _between_jobs.release()
    try:
        return task(job)
    finally:
        _between_jobs.acquire()


def _leave_after(pause: Callable[[], object]) -> None:
    """At once if it is in a job; otherwise when it has had time to finish sending."""

    def leave() -> None:
        pause()
        _between_jobs.acquire(timeout=_SECONDS_TO_SEND)
        os._exit(1)

    threading.Thread(target=leave, daemon=True).start()
