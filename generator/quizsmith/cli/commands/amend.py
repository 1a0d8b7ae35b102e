"""`quizsmith amend`."""

from pathlib import Path
from typing import Any

import click

from quizsmith.cli.console import jobs_option
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import run, say, warn


@click.command("amend", cls=Command)
@click.argument("record", type=click.Path(path_type=Path))
@click.argument("part", metavar="[PART]", required=False)
@click.option("--version", metavar="B", help="The paper that PART and X are read from.")
@click.option("--accept", metavar="X", help="Accept this number, choice or letter too.")
@click.option("--only", is_flag=True, help="With --version: accept a choice in no other version.")
@click.option("--full-marks", is_flag=True, help="Give everyone the part's marks.")
@click.option("--drop", is_flag=True, help="Take the part out of the total.")
@click.option("--undo", is_flag=True, help="Take back the last amendment, or the last on PART.")
@jobs_option
def command(**settings: Any) -> None:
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
    from quizsmith.app.building.amend import amend

    done = run(amend, **settings)
    heading = "Took back:" if settings["undo"] else f"Amended {settings['part']}:"
    click.echo("This already stands, so nothing was stored:" if done.already_stood else heading)
    say(done.rulings, "  ")
    click.echo("The keys, answers.csv and marking.pdf show it, and `quizsmith mark` follows it.")
    warn(done.warnings)
