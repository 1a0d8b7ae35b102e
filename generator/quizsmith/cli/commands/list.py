"""`quizsmith list`."""

import json

import click


@click.command("list")
@click.option("--topic", "topics", multiple=True, help="Only this topic.")
@click.option("--json", "as_json", is_flag=True, help="As a JSON array.")
@click.option("--markdown", is_flag=True, help="As a Markdown table.")
def command(topics: tuple[str, ...], as_json: bool, markdown: bool) -> None:
    """List the questions in the bank.

    \b
    Example:
      quizsmith list --topic distance
    """
    from quizsmith.questions.bank import built_in

    bank = built_in()
    chosen = list(dict.fromkeys(map(bank.topic, topics or bank.topics)))
    questions = [question for topic in chosen for question in bank.in_topic(topic.name)]
    if as_json:
        fields = ("id", "topic", "title", "minutes", "level")
        click.echo(json.dumps([{f: getattr(q, f) for f in fields} for q in questions], indent=1))
        return
    if markdown:
        click.echo("| Id | Question | Minutes | Level |\n|---|---|---|---|")
        for q in questions:
            click.echo(f"| `{q.id}` | {q.title} | {q.minutes:g} | {q.level} |")
        return
    width = max(len(question.id) for question in questions)
    for topic in chosen:
        click.echo(topic.title)
        for q in bank.in_topic(topic.name):
            click.echo(f"  {q.id:{width}}  {q.minutes:>2g} min  {q.level:5}  {q.title}")
