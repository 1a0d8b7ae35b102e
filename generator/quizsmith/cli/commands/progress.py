"""`quizsmith progress`."""

from pathlib import Path

import click

from quizsmith.cli.banks import bank_option
from quizsmith.cli.discovery import Command

_BAR = 20
_DUE_LISTED = 12


@click.command("progress", cls=Command)
@click.option("--json", "as_json", is_flag=True, help="As JSON.")
@bank_option
def command(as_json: bool, banks: tuple[Path, ...]) -> None:
    """Show your mastery, your commonest mistakes and what is due.

    \b
    Example:
      quizsmith progress
    """
    from quizsmith.app.studying.drill import own_progress
    from quizsmith.output.terminal.questions import inline
    from quizsmith.record.storage import to_json
    from quizsmith.working.text import counted

    found = own_progress(banks=banks)
    if as_json:
        click.echo(to_json(found))
        return
    if not found.answered:
        click.echo("Nothing answered yet. Start with: quizsmith drill")
        return
    click.echo(f"{found.right} of {counted(found.answered, 'parts')} right.\n\nMastery")
    width = max((len(topic.topic) for topic in found.topics), default=0)
    for topic in found.topics:
        bar = ("█" * round(_BAR * topic.mastery)).ljust(_BAR, "░")
        seen = f"{topic.seen} of {topic.questions} questions seen: {topic.readiness}"
        click.echo(f"  {topic.topic:{width}}  {bar} {topic.mastery:4.0%}  {seen}")
    if found.mistakes:
        click.echo("\nCommonest mistakes")
    for habit in found.mistakes:
        click.echo(f"  {habit.count} × {inline(habit.name).plain} ({habit.question})")
    click.echo("\nWeak or due" if found.due else "\nNothing is due.")
    for id in found.due[:_DUE_LISTED]:
        click.echo(f"  {id}")
    if len(found.due) > _DUE_LISTED:
        click.echo(f"  and {len(found.due) - _DUE_LISTED} more")
