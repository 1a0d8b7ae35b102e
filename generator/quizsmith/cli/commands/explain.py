"""`quizsmith explain`."""

import json
from pathlib import Path

import click

from quizsmith.errors import InputError


# So that an answer such as -0.32 is not taken for an option.
@click.command(
    "explain", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("record", type=click.Path(path_type=Path))
@click.argument("label", metavar="VERSION")
@click.argument("part_name", metavar="PART")
@click.argument("answer")
@click.option("--given", multiple=True, metavar="3a=2.61", help="The student's own earlier answer.")
@click.option("--json", "as_json", is_flag=True, help="As JSON.")
def command(
    record: Path, label: str, part_name: str, answer: str, given: tuple[str, ...], as_json: bool
) -> None:
    """Say if an answer is right, or which mistake gives it.

    \b
    Example:
      quizsmith explain output/quiz/exam.json B 2b 1.53 --given 2a=2.61
    """
    from quizsmith.exam.rebuild import find_version
    from quizsmith.marking.amendments import amended, find_part
    from quizsmith.marking.judge import judge, read_answer
    from quizsmith.record.storage import read_record
    from quizsmith.render import phrases
    from quizsmith.render.terminal import inline

    exam = read_record(record)
    questions = amended(exam, find_version(exam, label)).questions
    question, part = find_part(questions, part_name)
    if part.kind == "text":
        raise InputError(f"{part_name} is a written answer. Mark it by the points in the key.")
    earlier = {}
    for pair in given:
        name, _, typed = pair.partition("=")
        owner, other = find_part(questions, name)
        if owner is not question or other.label >= part.label:
            raise InputError(f"--given {pair}: give an earlier part of the same question.")
        earlier[other.label] = read_answer(other, typed, f"--given {pair}")
    verdict = judge(question, part, answer, earlier)
    mistake = inline(verdict.mistake).plain if verdict.mistake and not as_json else verdict.mistake
    if as_json:
        click.echo(json.dumps({"outcome": verdict.outcome, "mistake": mistake}, ensure_ascii=False))
        return
    detail = verdict.message if verdict.outcome in ("ambiguous", "unreadable") else mistake
    click.echo(f"{verdict.outcome}{f': {detail}' if detail else ''}")
    accepted = f" ({phrases.accepted(part)})" * (part.kind == "number")
    click.echo(
        inline(f"The key is {phrases.full_answer(part)}{accepted}. {phrases.ruling(part)}").plain
    )
    blocked = [label for label in earlier if label in part.cannot_follow]
    if verdict.outcome == "wrong" and blocked:
        click.echo(
            f"Follow-through from ({blocked[0]}) cannot be computed: judge it by the working."
        )
