"""`quizsmith list`."""

import json
from typing import Any

import click

from quizsmith.cli.banks import bank_option, topics_option
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import note


@click.command("list", cls=Command)
@topics_option
@click.option("--json", "as_json", is_flag=True, help="As a JSON array.")
@click.option("--markdown", is_flag=True, help="As a Markdown table.")
@bank_option
def command(as_json: bool, markdown: bool, **settings: Any) -> None:
    """List the questions in the bank.

    \b
    Example:
      quizsmith list --topic distance
    """
    from quizsmith.app.authoring.browse import list_questions

    topics = list_questions(**settings)
    questions = [question for found in topics.values() for question in found]
    note(line for question in questions for line in question.notes)
    if as_json:
        fields = ("id", "topic", "title", "minutes", "level")
        listed = [{f: getattr(q, f) for f in (*fields, "options")} for q in questions]
        click.echo(
            json.dumps(listed, indent=1, default=lambda o: vars(o) | {"values": list(o.values)})
        )
        return
    if markdown:
        click.echo("| Id | Question | Minutes | Level | Options |\n|---|---|---|---|---|")
        for q in questions:
            click.echo(
                f"| `{q.id}` | {q.title} | {q.minutes:g} | {q.level} | {', '.join(q.options)} |"
            )
        return
    width = max(len(question.id) for question in questions)
    for topic, found in topics.items():
        click.echo(topic.title)
        for q in found:
            click.echo(f"  {q.id:{width}}  {q.minutes:>2g} min  {q.level:5}  {q.title}")
            for name, option in q.options.items():
                click.echo(f"      {name}: {option}")
