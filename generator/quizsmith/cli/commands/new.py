"""`quizsmith new`."""

from pathlib import Path
from typing import Any

import click

from quizsmith.cli import completion
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import quoted


@click.command("new", cls=Command)
@click.argument("id")
@click.option(
    "--kind", type=click.Choice(("formula", "concept", "python")), help="[default: formula]"
)
@click.option(
    "--from",
    "model",
    metavar="BUILTIN_ID",
    shell_complete=completion.ids,
    help="Start from a copy of this question.",
)
@click.option(
    "--bank",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Your folder of questions.",
)
def command(id: str, bank: Path, **settings: Any) -> None:
    """Write a working question to edit.

    ID is a topic, a dot and a name.

    \b
    Examples:
      quizsmith new inference.my-error --bank my-questions
      quizsmith new scaling.my-z --from scaling.z-score --bank my-questions
    """
    from quizsmith.app.authoring.start import new

    path = new(id, bank=bank, **settings)
    watching = quoted(["quizsmith", "preview", id, "--bank", bank, "--watch"])
    click.echo(f"Wrote {path}. Edit it, and watch it with:\n  {watching}")
