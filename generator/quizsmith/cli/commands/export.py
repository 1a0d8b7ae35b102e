"""`quizsmith export`."""

from pathlib import Path
from typing import Any

import click

from quizsmith.cli import completion
from quizsmith.cli.banks import bank_option
from quizsmith.cli.console import force_option
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import run, say
from quizsmith.cli.scope import seed_option
from quizsmith.output import platforms
from quizsmith.study.limits import MOST_EXPORT_VARIANTS


@click.command("export", cls=Command)
@click.argument("spec", shell_complete=completion.specs)
@click.option("--to", required=True, type=click.Choice(platforms.NAMES, case_sensitive=False))
@click.option(
    "--variants",
    type=click.IntRange(1, MOST_EXPORT_VARIANTS),
    default=20,
    help="Of each question. [default: 20]",
)
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), help="A .zip; for Moodle, .xml."
)
@force_option
@bank_option
@seed_option
def command(**settings: Any) -> None:
    """Write pools of questions for a learning platform.

    It draws afresh, so it never shows the numbers of a printed exam.

    \b
    Example:
      quizsmith export quiz --to moodle --variants 30 --out quiz.xml
    """
    from quizsmith.app.export import export
    from quizsmith.working.text import counted

    made = run(export, **settings)
    variants = counted(settings["variants"], "variants")
    click.echo(f"Wrote {made.path}: {variants} of {counted(len(made.questions), 'questions')}.")
    say(made.notes)
