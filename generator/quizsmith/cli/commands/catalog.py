"""`quizsmith catalog`."""

from pathlib import Path
from typing import Any

import click

from quizsmith.cli.banks import bank_option, topics_option
from quizsmith.cli.console import force_option, paper_option
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import warn


@click.command("catalog", cls=Command)
@topics_option
@click.option(
    "--out", type=click.Path(path_type=Path), default="output/catalog.pdf", show_default=True
)
@force_option
@paper_option
@bank_option
def command(**settings: Any) -> None:
    """Write a PDF with a worked sample of every question.

    \b
    Example:
      quizsmith catalog --out catalog.pdf
    """
    from quizsmith.app.authoring.browse import catalog

    done = catalog(**settings)
    click.echo(f"Wrote {done.file}: {done.questions} questions, {done.pages} pages.")
    warn(done.warnings)
