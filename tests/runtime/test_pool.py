import multiprocessing
import os
import signal
import time
from functools import partial
from operator import call

import pytest

from quizsmith.output.pdf.engine import lay_out
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.pool import in_parallel

ENDLESS = partial(time.sleep, 3600)


def test_a_process_that_has_set_a_page_never_forks():
    lay_out("<p>Text</p>", "a4", 11)
    with in_parallel(abs, [-1, -2], 2) as results:
        kinds = {type(child).__name__ for child in multiprocessing.active_children()}
        assert list(results) == [1, 2]
    assert kinds == {"SpawnProcess"}


@pytest.fixture
def ctrl_c():
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield lambda: signal.raise_signal(signal.SIGINT)
    signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize("seconds", [[0, 3600, 3600], [0, 0]])
def test_ctrl_c_waits_for_a_safe_line_and_abandons_the_jobs(ctrl_c, seconds):
    reached = []

    def work():
        with in_parallel(time.sleep, seconds, 2) as results:
            next(results)
            ctrl_c()
            reached.append("the next line")
            reached.extend(results)

    with pytest.raises(KeyboardInterrupt):
        work()
    assert reached == ["the next line"]
    assert multiprocessing.active_children() == []


def test_a_failing_job_abandons_the_others():
    with (
        pytest.raises(ValueError, match="non-negative"),
        in_parallel(time.sleep, [-1, 3600, 3600], 2) as results,
    ):
        list(results)
    assert multiprocessing.active_children() == []


def test_a_worker_that_dies_is_reported():
    with (
        pytest.raises(InputError, match="worker died"),
        in_parallel(call, [partial(time.sleep, 0.5), partial(os._exit, 1)], 2) as results,
    ):
        list(results)


def test_workers_that_are_terminated_as_they_send_never_hang_the_pool():
    def work():
        with in_parallel(call, [partial(bytes, 20_000_000)] * 12 + [ENDLESS] * 2, 2) as results:
            next(results)
            for child in multiprocessing.active_children():
                child.terminate()
            for _ in results:
                pass

    with pytest.raises(InputError, match="worker died"):
        work()
