"""`quizsmith preview`."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from quizsmith.cli import completion
from quizsmith.cli.banks import bank_option, practice_option, settings_option
from quizsmith.cli.console import display, force_option
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import note, warn, worded
from quizsmith.runtime.errors import InputError

_PAUSE = 0.3


@click.command("preview", cls=Command)
@click.argument("id", shell_complete=completion.ids)
@bank_option
@settings_option
@practice_option
@click.option("--watch", is_flag=True, help="Show it again whenever a file is saved.")
@click.option("--out", type=click.Path(path_type=Path), help="Also write it as this PDF.")
@force_option
def command(watch: bool, **settings: Any) -> None:
    """Show three draws of a question, with their keys.

    \b
    Example:
      quizsmith preview finance.interest --bank my-questions --watch
    """
    if not watch:
        _show(settings)
        return
    if not settings["banks"]:
        raise click.UsageError("--watch needs --bank, the folder to watch.")
    from quizsmith.questions.bank import edition

    shown: object = None
    with suppress(KeyboardInterrupt):
        while True:
            if shown != (state := [edition(folder) for folder in settings["banks"]]):
                shown = state
                click.clear()
                try:
                    _show(settings)
                except InputError as fault:
                    click.echo(f"Error: {worded(fault)}", err=True)
                click.echo("\nWatching for changes. Ctrl-C stops.")
            time.sleep(_PAUSE)


def _show(settings: dict[str, Any]) -> None:
    from rich.rule import Rule

    from quizsmith.app.authoring.browse import preview
    from quizsmith.output.terminal.questions import question_with_key

    shown = preview(**settings)
    for number, one in enumerate(shown.draws, start=1):
        rule = Rule(f"Draw {number} of {len(shown.draws)}", align="left")
        display([rule, *question_with_key(one)])
    note(shown.question.notes)
    warn(shown.warnings)
