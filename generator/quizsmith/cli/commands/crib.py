"""`quizsmith crib`."""

from pathlib import Path
from typing import Any

import click

from quizsmith.cli.console import force_option, paper_option
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import say, warn, with_approval
from quizsmith.cli.scope import scope_options, tell_left_out
from quizsmith.study.limits import MOST_PAGES


@click.command("crib", cls=Command)
@scope_options
@click.option(
    "--pages", type=click.IntRange(1, MOST_PAGES), help="[default: the spec's crib_pages, or 2]"
)
@click.option("--weak", is_flag=True, help="Favour your own weak topics, and list your mistakes.")
@click.option("--no-examples", is_flag=True, help="Formulas alone: an exam's formula sheet.")
@click.option("--space", is_flag=True, help="Keep a quarter of the sheet for your own notes.")
@click.option("--out", type=click.Path(path_type=Path), help="[default: output/crib.pdf]")
@force_option
@paper_option
def command(**settings: Any) -> None:
    """Make a crib sheet that fills exactly the pages allowed.

    \b
    Example:
      quizsmith crib midterm --pages 2 --paper a4
    """
    from quizsmith.app.studying.crib import crib
    from quizsmith.working.text import counted

    made = with_approval(lambda: crib(**settings))
    tell_left_out(made.left_out)
    warn(made.warnings)
    click.echo(
        f"Wrote {made.path}: {counted(made.pages, 'pages')} at {made.font_size:g} pt, with "
        f"{made.entries} entries and {counted(made.examples, 'examples')}."
    )
    say(made.notes)
