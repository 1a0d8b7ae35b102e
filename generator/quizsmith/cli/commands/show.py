"""`quizsmith show`."""

from typing import Any

import click

from quizsmith.cli import completion
from quizsmith.cli.banks import bank_option, practice_option, settings_option
from quizsmith.cli.console import display
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import note


@click.command("show", cls=Command)
@click.argument("ids", metavar="ID...", nargs=-1, required=True, shell_complete=completion.ids)
@click.option("--seed", help="The same seed gives the same draws.")
@click.option("--draws", type=click.IntRange(1, 10_000), default=1, help="Of each question.")
@click.option("--json", "as_json", is_flag=True, help="As JSON, one question a line.")
@click.option("--wording", is_flag=True, help="Its wording, to paste into a spec and edit.")
@settings_option
@practice_option
@bank_option
def command(as_json: bool, wording: bool, **settings: Any) -> None:
    """Show a question with its working.

    \b
    Example:
      quizsmith show scaling.z-score --draws 3
    """
    from quizsmith.app.authoring.browse import show_questions, spec_wording
    from quizsmith.record.storage import to_json

    shown = show_questions(**settings)
    note(line for one in shown for line in one.question.notes)
    if wording:
        click.echo("\n\n".join(spec_wording(one.question, settings["options"]) for one in shown))
        return
    if as_json:
        click.echo("\n".join(to_json(drawn) for one in shown for drawn in one.draws))
        return

    from quizsmith.output.terminal.questions import question_with_key

    for position, one in enumerate(shown):
        for number, drawn in enumerate(one.draws):
            if position or number:
                click.echo("\n")
            display(question_with_key(drawn))
        for name, option in one.question.options.items():
            click.echo(f"Option {name}: {option}")
