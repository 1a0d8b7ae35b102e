import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from operator import call
from threading import Event

import pytest

from quizsmith.runtime.control import Cancelled, Control
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.pool import in_parallel

ENDLESS = partial(time.sleep, 3600)


def in_two(task, jobs, **controls):
    return in_parallel(task, jobs, Control(jobs=2, **controls), "Working")


def test_a_process_that_has_another_thread_never_forks():
    def work():
        with in_two(abs, [-1, -2]) as results:
            return {type(child).__name__ for child in multiprocessing.active_children()}, [*results]

    with ThreadPoolExecutor() as threads:
        assert threads.submit(work).result() == ({"SpawnProcess"}, [1, 2])


@pytest.mark.parametrize("seconds", [[0, 3600, 3600], [0, 0]])
def test_cancelling_abandons_the_jobs(seconds):
    cancel = Event()

    def work():
        with in_two(time.sleep, seconds, cancel=cancel) as results:
            next(results)
            cancel.set()
            list(results)

    with pytest.raises(Cancelled):
        work()
    assert multiprocessing.active_children() == []


def test_a_failing_job_abandons_the_others():
    with (
        pytest.raises(ValueError, match="non-negative"),
        in_two(time.sleep, [-1, 3600, 3600]) as results,
    ):
        list(results)
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_is_reported():
    with (
        pytest.raises(InputError, match="worker died"),
        in_two(call, [partial(time.sleep, 0.5), partial(os._exit, 1)]) as results,
    ):
        list(results)


def test_workers_that_are_terminated_as_they_send_never_hang_the_pool():
    def work():
        with in_two(call, [partial(bytes, 20_000_000)] * 12 + [ENDLESS] * 2) as results:
            next(results)
            for child in multiprocessing.active_children():
                child.terminate()
            for _ in results:
                pass

    with pytest.raises(InputError, match="worker died"):
        work()
