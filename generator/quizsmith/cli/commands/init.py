"""`quizsmith init`."""

from pathlib import Path

import click

from quizsmith.cli.console import force_option
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import quoted


@click.command("init", cls=Command)
@click.argument("file", type=click.Path(path_type=Path), default="quiz.toml")
@click.option("--from", "model", metavar="EXAM", help="Copy a ready-made exam, such as midterm.")
@force_option
def command(file: Path, model: str | None, force: bool) -> None:
    """Write a commented spec to start from.

    \b
    Examples:
      quizsmith init quiz2.toml
      quizsmith init spring.toml --from midterm
    """
    from quizsmith.app.authoring.start import init

    file = init(file, model=model, force=force)
    click.echo(f"Wrote {file}. Edit it, then: {quoted(['quizsmith', 'build', file])}")
