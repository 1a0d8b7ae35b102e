"""`quizsmith show`."""

import click

from quizsmith.cli.console import display
from quizsmith.cli.scope import seed_option

_MOST_DRAWS = 10_000


@click.command("show")
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
@seed_option
@click.option("--draws", type=click.IntRange(1, _MOST_DRAWS), default=1, help="Of each question.")
@click.option("--json", "as_json", is_flag=True, help="As JSON, one question a line.")
def command(ids: tuple[str, ...], seed: str | None, draws: int, as_json: bool) -> None:
    """Show a question with its working.

    \b
    Example:
      quizsmith show scaling.z-score --draws 3
    """
    import secrets

    from quizsmith.questions.bank import built_in
    from quizsmith.record.storage import to_json

    questions = [built_in().question(id) for id in ids]
    seed = seed or secrets.token_hex()
    drawn = (q.sample(seed, number).record() for q in questions for number in range(draws))
    if as_json:
        for question in drawn:
            click.echo(to_json(question))
        return

    from quizsmith.render.terminal import question_with_key

    for position, question in enumerate(drawn):
        if position:
            click.echo("\n")
        display(question_with_key(question))
