"""What commands share in talking to a terminal."""

import re
import sys
from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

import click

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

    from quizsmith.publish.stamped import OutputFile
    from quizsmith.render.pdf import Pdf

Item = TypeVar("Item")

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


def save(file: "OutputFile", document: "Pdf") -> None:
    file.write(document.data)
    warn_of_missing(document.missing_letters)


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


def progress(items: Iterable[Item], total: int, doing: str = "Working") -> Iterator[Item]:
    from rich.progress import track

    screen = console(stderr=True)
    yield from track(
        items, doing, total, console=screen, transient=True, disable=not screen.is_terminal
    )


def warn(message: str) -> None:
    click.echo(f"Warning: {message}", err=True)


def warn_of_missing(letters: Collection[str]) -> None:
    if letters:
        named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in sorted(letters)[:12])
        warn(
            f"no font on this computer has {named}, so the pages show a box there. Install a "
            "font that has it (on Debian: fonts-noto-core, fonts-noto-cjk) and print again."
        )
