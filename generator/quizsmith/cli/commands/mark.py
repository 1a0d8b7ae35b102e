"""`quizsmith mark`."""

from pathlib import Path
from typing import Any

import click

from quizsmith.cli import completion
from quizsmith.cli.console import jobs_option, table_file
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import run, say, warn

_QUERIES_LISTED = 20


@click.command("mark", cls=Command)
@click.argument("record", type=click.Path(path_type=Path))
@click.argument("responses", type=completion.TABLE_FILE, callback=table_file, required=False)
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), help="The folder for the results."
)
@click.option("--force", is_flag=True, help="Replace an earlier marking in the folder.")
@click.option(
    "--gradebook",
    type=completion.TABLE_FILE,
    callback=table_file,
    metavar="FILE",
    help="Your platform's gradebook download, to fill.",
)
@click.option("--column", metavar="NAME", help="Its column to fill. [default: the exam's title]")
@click.option(
    "--no-rescale",
    "rescale",
    flag_value=False,
    default=True,
    help="Fill it with raw marks, whatever it is out of.",
)
@jobs_option
def command(**settings: Any) -> None:
    """Mark scans or a table of responses, and write grades, feedback and a report.

    With no RESPONSES, the marks come from what was scanned, and settled in the browser.
    RESPONSES has a column id or version, and for each part a column of answers (1a) or of
    marks (1a marks).

    \b
    Examples:
      quizsmith mark output/midterm --out marked
      quizsmith mark output/quiz/exam.json responses.csv --out marked --gradebook canvas.csv
    """
    from quizsmith.app.grading.mark import mark
    from quizsmith.working.text import counted

    marked = run(mark, **settings)
    done = sum(row["total"] is not None for row in marked.grades)
    scripts = counted(len(marked.grades), "scripts")
    click.echo(f"Marked {done} of {scripts} in full, in {marked.folder}")
    say(marked.notes)
    if marked.queries:
        click.echo(f"{len(marked.queries)} for a person to settle, listed in review.csv:")
        for line, id, name, part, typed, why in marked.queries[:_QUERIES_LISTED]:
            place = [f"line {line}" * bool(line), id, name, part and f'{part} "{typed[:30]}"']
            click.echo(f"  {', '.join(filter(None, place))}: {why}")
        remedy = 'Correct each row, or give marks in a column such as "1a marks"'
        if not settings["responses"]:
            remedy = 'Settle them with "quizsmith serve"'
        click.echo(f"{remedy}. Then mark again, with --force.")
    warn(marked.warnings)
