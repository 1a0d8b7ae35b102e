"""Runs a slow use case in the background, where any tab can follow or cancel it."""

import logging
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event, Lock, Thread
from typing import Any, Literal

from flask import current_app

from quizsmith.runtime.control import Cancelled, Progress
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.pool import usual_jobs

_starting = Lock()


@dataclass
class Job:
    title: str
    """What it is doing, such as "Making the papers"."""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    progress: Progress | None = None
    result: Any = None
    error: InputError | None = None
    cancel: Event = field(default_factory=Event)
    ended: Event = field(default_factory=Event)

    @property
    def is_running(self) -> bool:
        return self.state == "running"


def start(key: str, title: str, work: Callable[..., object]) -> Job:
    """Calls `work(**controls)`, away from the request. One job at a time runs under a `key`."""
    with _starting:
        if (running := latest(key)) and running.is_running:
            raise InputError(
                f"quizsmith is still busy: {running.title.lower()}.",
                "Reload this page to follow it.",
            )
        job = _jobs()[key] = Job(title)
    Thread(target=_run, args=(job, work), daemon=True).start()
    return job


def latest(key: str) -> Job | None:
    """Running or ended. It is kept until it is dismissed, or the server stops."""
    return _jobs().get(key)


def with_id(id: str) -> Job | None:
    return next((job for job in list(_jobs().values()) if job.id == id), None)


def dismiss(id: str) -> None:
    with _starting:
        for key, job in list(_jobs().items()):
            if job.id == id and not job.is_running:
                del _jobs()[key]


def _jobs() -> dict[str, Job]:
    jobs: dict[str, Job] = current_app.extensions.setdefault("jobs", {})
    return jobs


def _run(job: Job, work: Callable[..., object]) -> None:
    def note(progress: Progress) -> None:
        job.progress = progress

    try:
        # With two or more, pages are set in other processes, and the screens stay live.
        job.result = work(jobs=max(2, usual_jobs()), progress=note, cancel=job.cancel)
        job.state = "done"
    except Cancelled:
        job.state = "cancelled"
    except InputError as fault:
        job.error, job.state = fault, "failed"
    except (Exception, SystemExit):
        logging.getLogger(__name__).exception(job.title)
        remedy = "The window where you started it has the details."
        job.error, job.state = InputError("something went wrong in quizsmith.", remedy), "failed"
    finally:
        job.ended.set()
