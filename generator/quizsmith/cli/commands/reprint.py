"""`quizsmith reprint`."""

from pathlib import Path
from typing import Any

import click

from quizsmith.cli.console import jobs_option
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import run, warn
from quizsmith.exam.limits import FONT_SIZES


@click.command("reprint", cls=Command)
@click.argument("record", type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="A new folder.")
@click.option("--only", multiple=True, metavar="B", help="Just this version.")
@click.option(
    "--font-size",
    type=click.IntRange(*FONT_SIZES),
    help="In points. [default: as built, usually 11]",
)
@click.option("--solutions", is_flag=True, help="Only solutions, fit to post for students.")
@click.option(
    "--format",
    type=click.Choice(["pdf", "html", "docx"], case_sensitive=False),
    default="pdf",
    help="html suits a screen reader, and docx is for Word. [default: pdf]",
)
@jobs_option
def command(**settings: Any) -> None:
    """Print a built exam again, from its record alone.

    \b
    Examples:
      quizsmith reprint output/quiz/exam.json --out large --only B --font-size 18
      quizsmith reprint output/quiz/exam.json --out word --format docx
    """
    from quizsmith.app.building.reprint import reprint
    from quizsmith.exam.rebuild import span

    done = run(reprint, **settings)
    click.echo(f"Reprinted {span(done.labels)} in {done.folder}")
    warn(done.warnings)
