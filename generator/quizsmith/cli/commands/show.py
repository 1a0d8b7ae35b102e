"""`quizsmith show`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizsmith.cli import completion
from quizsmith.cli.banks import bank_option, practice_option, settings_option
from quizsmith.cli.console import display
from quizsmith.cli.scope import seed_option

if TYPE_CHECKING:
    from quizsmith.questions.options import Settings

_MOST_DRAWS = 10_000


@click.command("show")
@click.argument("ids", metavar="ID...", nargs=-1, required=True, shell_complete=completion.ids)
@seed_option
@click.option("--draws", type=click.IntRange(1, _MOST_DRAWS), default=1, help="Of each question.")
@click.option("--json", "as_json", is_flag=True, help="As JSON, one question a line.")
@settings_option
@practice_option
@bank_option
def command(
    ids: tuple[str, ...],
    seed: str | None,
    draws: int,
    as_json: bool,
    settings: "Settings",
    practice: bool,
    folders: tuple[Path, ...],
) -> None:
    """Show a question with its working.

    \b
    Example:
      quizsmith show scaling.z-score --draws 3
    """
    import secrets

    from quizsmith.questions.bank import with_folders
    from quizsmith.record.storage import to_json

    bank = with_folders(folders)
    questions = [q.for_practice() if practice else q for q in map(bank.question, ids)]
    seed = seed or secrets.token_hex()
    drawn = (
        q.sample(seed, number, options=settings).record()
        for q in questions
        for number in range(draws)
    )
    if as_json:
        for question in drawn:
            click.echo(to_json(question))
        return

    from quizsmith.output.terminal.questions import question_with_key

    for position, question in enumerate(drawn):
        if position:
            click.echo("\n")
        display(question_with_key(question))
        for name, option in (
            bank.question(question.id).options.items() if (position + 1) % draws == 0 else ()
        ):
            click.echo(f"Option {name}: {option}")
