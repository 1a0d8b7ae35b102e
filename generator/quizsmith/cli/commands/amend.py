"""`quizsmith amend`."""

from functools import partial
from pathlib import Path

import click

from quizsmith.cli.console import jobs_option, progress, warn


@click.command("amend")
@click.argument("record", type=click.Path(path_type=Path))
@click.argument("part_name", metavar="[PART]", required=False)
@click.option("--version", "label", metavar="B", help="The paper that PART and X are read from.")
@click.option("--accept", metavar="X", help="Accept this number, choice or letter too.")
@click.option("--only", is_flag=True, help="With --version: accept a choice in no other version.")
@click.option("--full-marks", is_flag=True, help="Give everyone the part's marks.")
@click.option("--drop", is_flag=True, help="Take the part out of the total.")
@click.option("--undo", is_flag=True, help="Take back the last amendment, or the last on PART.")
@jobs_option
def command(
    record: Path,
    part_name: str | None,
    label: str | None,
    accept: str | None,
    only: bool,
    full_marks: bool,
    drop: bool,
    undo: bool,
    jobs: int | None,
) -> None:
    """Rule on a part that was found faulty after printing.

    It adds to the record, and rewrites the keys and the marking sheet beside it. Without
    --version, PART is numbered as in marking.pdf. With it, the ruling is for that version alone,
    except that a choice is accepted in every version that offers it.

    \b
    Examples:
      quizsmith amend output/quiz/exam.json 2b --version B --accept 1.53
      quizsmith amend output/quiz/exam.json 3a --accept "The median"
      quizsmith amend output/quiz/exam.json --undo
    """
    if (accept is not None) + full_marks + drop + undo != 1:
        raise click.UsageError("give one of --accept, --full-marks, --drop and --undo.")
    if only and not label:
        raise click.UsageError("--only needs --version.")

    from quizsmith.exam import rulings
    from quizsmith.publish.amending import amend

    if undo:
        decide = partial(rulings.undo, name=part_name, label=label)
    elif part_name:
        decide = partial(
            rulings.rule,
            name=part_name,
            label=label,
            ruling="drop" if drop else "full-marks" if full_marks else "accept",
            typed=accept,
            only=only,
        )
    else:
        raise click.UsageError("give the PART to rule on, such as 2b.")
    decision = amend(record, decide, workers=jobs, progress=progress)
    click.echo("\n  ".join(["Took back:" if undo else f"Amended {part_name}:", *decision.lines]))
    click.echo("The keys, answers.csv and marking.pdf show it, and `quizsmith mark` follows it.")
    for warning in decision.warnings:
        warn(warning)
