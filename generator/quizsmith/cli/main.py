"""The `quizsmith` command."""

import atexit
import gc
import io
import os
import signal
import sys

import click

from quizsmith.cli.discovery import CommandsOf, Refusal
from quizsmith.runtime.control import Cancelled


class _Quizsmith(CommandsOf):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (Exception, KeyboardInterrupt) as fault:
            if _follows_ctrl_c(fault):
                click.echo("\nStopped.", err=True)
                ctx.exit(130)
            if isinstance(fault, MemoryError):
                raise Refusal("memory ran out. Try fewer rows, questions or --jobs.") from None
            raise


def _follows_ctrl_c(fault: BaseException | None) -> bool:
    """A library that is interrupted at a bad moment may raise something else as it unwinds."""
    return fault is not None and (
        isinstance(fault, KeyboardInterrupt | Cancelled) or _follows_ctrl_c(fault.__context__)
    )


@click.group(
    cls=_Quizsmith,
    package="quizsmith.cli.commands",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="quizsmith", message="quizsmith %(version)s")
def quizsmith() -> None:
    """Quizzes and exams with worked keys, for data mining and statistical learning.

    \b
    Example:
      quizsmith build quiz --versions 4
    """


def main() -> None:
    # Our matrices are small, and idle BLAS threads slow the workers down.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Leaving would spend time looking for garbage that is not there.
    atexit.register(gc.freeze)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        # Windows would write a pipe in a code page that has no √.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A page's objects die together, so collecting often only costs time.
    gc.set_threshold(100_000)
    quizsmith(prog_name="quizsmith")
