"""What commands share in talking to a terminal."""

import re
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from quizsmith.runtime.reading import Source


_PIPE_WIDTH = 120

jobs_option = click.option(
    "--jobs", type=click.IntRange(1, 60), help="Worker processes. [default: one a core, up to 8]"
)


paper_option = click.option(
    "--paper",
    type=click.Choice(("letter", "a4"), case_sensitive=False),
    help="[default: the spec's, or letter]",
)


force_option = click.option(
    "--force", is_flag=True, help="Replace the file, whoever wrote or changed it."
)


def has_terminal() -> bool:
    """Whether a person is there to see a question and answer it."""
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def console(*, stderr: bool = False) -> "Console":
    from rich.console import Console

    made = Console(stderr=stderr, highlight=False, markup=False, emoji=False)
    if not made.is_terminal:
        made.width = _PIPE_WIDTH
    return made


def display(pieces: Iterable["RenderableType"]) -> None:
    """Print, without the spaces that rich pads lines with."""
    screen = console()
    with screen.capture() as captured:
        for piece in pieces:
            screen.print(piece)
    click.echo(re.sub(r" +$", "", captured.get(), flags=re.MULTILINE), nl=False)


def table_file(_: click.Context, __: click.Parameter, name: str | None) -> "Source | None":
    """The callback for a table's name, where `-` is standard input."""
    from quizsmith.runtime.reading import Upload
    from quizsmith.tables.sheet import LARGEST

    return Upload("standard input", sys.stdin.buffer.read(LARGEST + 1)) if name == "-" else name
