"""`quizsmith list`."""

import json

import click


@click.command("list")
@click.option("--topic", "topics", multiple=True, help="Only this topic.")
@click.option("--json", "as_json", is_flag=True, help="As a JSON array.")
def command(topics: tuple[str, ...], as_json: bool) -> None:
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
    width = max(len(question.id) for question in questions)
    for topic in chosen:
        click.echo(topic.title)
        for q in bank.in_topic(topic.name):
            click.echo(f"  {q.id:{width}}  {q.minutes:>2g} min  {q.level:5}  {q.title}")
