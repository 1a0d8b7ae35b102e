"""`quizsmith init`."""

from pathlib import Path

import click

from quizsmith.cli.console import force_option
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import quoted


@click.command("init", cls=Command)
@click.argument("file", type=click.Path(path_type=Path), default="quiz.toml")
@force_option
def command(file: Path, force: bool) -> None:
    """Write a commented spec to start from.

    \b
    Example:
      quizsmith init quiz2.toml
    """
    from quizsmith.app.authoring.start import init

    init(file, force=force)
    click.echo(f"Wrote {file}. Edit it, then: {quoted(['quizsmith', 'build', file])}")
