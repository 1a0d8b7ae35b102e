"""`quizsmith list`."""

import json
from pathlib import Path

import click

from quizsmith.cli.banks import bank_option, topics_option


@click.command("list")
@topics_option
@click.option("--json", "as_json", is_flag=True, help="As a JSON array.")
@click.option("--markdown", is_flag=True, help="As a Markdown table.")
@bank_option
def command(
    topics: tuple[str, ...], as_json: bool, markdown: bool, folders: tuple[Path, ...]
) -> None:
    """List the questions in the bank.

    \b
    Example:
      quizsmith list --topic distance
    """
    from quizsmith.questions.bank import with_folders

    bank = with_folders(folders)
    chosen = list(dict.fromkeys(map(bank.topic, topics or bank.topics)))
    questions = [question for topic in chosen for question in bank.in_topic(topic.name)]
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
    for topic in chosen:
        click.echo(topic.title)
        for q in bank.in_topic(topic.name):
            click.echo(f"  {q.id:{width}}  {q.minutes:>2g} min  {q.level:5}  {q.title}")
            for name, option in q.options.items():
                click.echo(f"      {name}: {option}")
