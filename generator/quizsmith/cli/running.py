"""Runs a use case for a person at a terminal, and words what it says as commands and options."""

import os
import shlex
import signal
import subprocess
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import TYPE_CHECKING, Any, TypeVar

import click

from quizsmith.cli.console import console, has_terminal
from quizsmith.runtime.errors import InputError, reworded

if TYPE_CHECKING:
    from quizsmith.runtime.control import Progress

Result = TypeVar("Result")


def run(use_case: Callable[..., Result], *args: Any, **settings: Any) -> Result:
    """For one that takes `Controls`: it gets a bar, Ctrl-C, and by default a worker a core."""
    from quizsmith.runtime.pool import usual_jobs

    settings["jobs"] = settings.get("jobs") or usual_jobs()

    def controlled() -> Result:
        with _cancelled_by_signals() as cancel, _bar() as progress:
            return use_case(*args, **settings, progress=progress, cancel=cancel)

    return with_approval(controlled)


def with_approval(attempt: Callable[[], Result]) -> Result:
    """Asks the person, if there is one, to approve what a spec names."""
    from quizsmith.exam.approvals import NeedsApproval, approve

    while True:
        try:
            return attempt()
        except NeedsApproval as need:
            if not has_terminal():
                raise
            click.echo(need.facts, err=True)
            if not click.confirm("Do you trust it? A yes is remembered", err=True):
                raise
            approve(request.path for request in need.requests)


def say(lines: Iterable[str], indent: str = "") -> None:
    for line in lines:
        click.echo(indent + worded(line))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        click.echo(f"Warning: {worded(warning)}", err=True)


def note(notes: Iterable[str]) -> None:
    """Apart from the output, which may be JSON."""
    for line in notes:
        click.echo(f"Note: {line}", err=True)


def worded(message: str | InputError) -> str:
    """An option has its use case's keyword for its name, so the command knows the flag."""
    options = {option.name: option for option in click.get_current_context().command.params}

    def as_option(name: str, value: object) -> str | None:
        if name not in options:
            return None
        flag = options[name].opts[0]
        return flag if value is None or isinstance(value, bool) else quoted([flag, value])

    def as_command(name: str, values: list[object]) -> str:
        return f"`{quoted(['quizsmith', name.removesuffix('_questions'), *values])}`"

    return reworded(str(message), as_option, as_command)


def quoted(words: Iterable[object]) -> str:
    texts = list(map(str, words))
    return subprocess.list2cmdline(texts) if os.name == "nt" else shlex.join(texts)


@contextmanager
def _cancelled_by_signals() -> Iterator[Event]:
    """Raised at just any line, KeyboardInterrupt could leave a lock of the pool half taken.

    So the first signal asks the work to stop. A second one does not wait.
    """
    cancel = Event()

    def stop(*_: object) -> None:
        if cancel.is_set():
            raise KeyboardInterrupt
        cancel.set()

    kinds = [k for k in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(k) != signal.SIG_IGN]
    before = {kind: signal.signal(kind, stop) for kind in kinds}
    try:
        yield cancel
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)


@contextmanager
def _bar() -> Iterator["Callable[[Progress], None]"]:
    from rich.progress import Progress as Bar

    screen = console(stderr=True)
    # With no thread to refresh it, workers can still fork.
    with Bar(
        console=screen, transient=True, auto_refresh=False, disable=not screen.is_terminal
    ) as bar:
        task = bar.add_task("", visible=False)
        yield lambda now: bar.update(
            task,
            description=now.doing,
            completed=now.done,
            total=now.total,
            visible=True,
            refresh=True,
        )
