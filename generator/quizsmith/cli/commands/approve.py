"""`quizsmith approve`."""

from pathlib import Path

import click

from quizsmith.cli.discovery import Command


@click.command("approve", cls=Command)
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--undo", is_flag=True, help="Withdraw the approval of a folder or file.")
def command(paths: tuple[Path, ...], undo: bool) -> None:
    """Let specs run a folder's Python, or copy a file.

    PATH is a folder or a file that you trust. For a spec, it approves all that the spec names.

    \b
    Example:
      quizsmith approve shared-questions
    """
    from quizsmith.app.authoring.approve import approve

    done = "Withdrew the approval of" if undo else "Approved"
    lines = [f"{done} {place}." for place in approve(paths, undo=undo)]
    click.echo("\n".join(lines) or "Nothing needs approval.")
