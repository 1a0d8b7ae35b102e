"""`quizsmith explain`."""

import json
from pathlib import Path
from typing import Any

import click

from quizsmith.cli.discovery import Command


# So that an answer such as -0.32 is not taken for an option.
@click.command(
    "explain",
    cls=Command,
    context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]},
)
@click.argument("record", type=click.Path(path_type=Path))
@click.argument("version")
@click.argument("part")
@click.argument("answer")
@click.option("--given", multiple=True, metavar="3a=2.61", help="The student's own earlier answer.")
@click.option("--json", "as_json", is_flag=True, help="As JSON.")
def command(given: tuple[str, ...], as_json: bool, **asked: Any) -> None:
    """Say if an answer is right, or which mistake gives it.

    \b
    Example:
      quizsmith explain output/quiz/exam.json B 2b 1.53 --given 2a=2.61
    """
    from quizsmith.app.grading.explain import explain
    from quizsmith.output.terminal.questions import inline
    from quizsmith.output.text import phrases

    found = explain(**asked, given=dict(pair.partition("=")[::2] for pair in given))
    verdict, part = found.verdict, found.part
    if as_json:
        fields = {"outcome": verdict.outcome, "mistake": verdict.mistake}
        click.echo(json.dumps(fields, ensure_ascii=False))
        return
    is_unread = verdict.answer is None
    detail = verdict.message if is_unread else verdict.doubt or inline(verdict.mistake or "").plain
    click.echo(f"{verdict.outcome}{f': {detail}' if detail else ''}")
    accepted = f" ({phrases.accepted(part)})" * (part.kind == "number")
    click.echo(
        inline(f"The key is {phrases.full_answer(part)}{accepted}. {phrases.ruling(part)}").plain
    )
