"""`quizsmith mark`."""

from pathlib import Path

import click

from quizsmith.cli import completion
from quizsmith.cli.console import jobs_option, progress, warn_of_missing

_QUERIES_LISTED = 20


@click.command("mark")
@click.argument("record", type=click.Path(path_type=Path))
@click.argument("responses_file", type=completion.TABLE_FILE, metavar="RESPONSES")
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), help="The folder for the results."
)
@click.option("--force", is_flag=True, help="Replace an earlier marking in the folder.")
@click.option(
    "--gradebook",
    type=completion.TABLE_FILE,
    metavar="FILE",
    help="Your platform's gradebook download, to fill.",
)
@click.option("--column", metavar="NAME", help="Its column to fill. [default: the exam's title]")
@click.option("--no-rescale", is_flag=True, help="Fill it with raw marks, whatever it is out of.")
@jobs_option
def command(
    record: Path,
    responses_file: str,
    out: Path,
    force: bool,
    gradebook: str | None,
    column: str | None,
    no_rescale: bool,
    jobs: int | None,
) -> None:
    """Mark a table of responses, and write grades, feedback and a report.

    RESPONSES has a column id or version, and for each part a column of answers (1a) or of
    marks (1a marks).

    \b
    Example:
      quizsmith mark output/quiz/exam.json responses.csv --out marked --gradebook canvas.csv
    """
    if (column or no_rescale) and not gradebook:
        raise click.UsageError(f"{'--column' if column else '--no-rescale'} needs --gradebook.")

    from quizsmith.exchange.gradebook import fill_gradebook, grades
    from quizsmith.exchange.responses import read_responses
    from quizsmith.exchange.sheet import read_sheet
    from quizsmith.marking.amendments import amended
    from quizsmith.marking.scripts import mark
    from quizsmith.publish import results
    from quizsmith.publish.folder import Destination
    from quizsmith.record.storage import read_record
    from quizsmith.solver.text import counted

    results.require_apart(out, responses_file, gradebook)
    exam = read_record(record)
    versions = [amended(exam, version) for version in exam.versions]
    responses, notes = read_responses(read_sheet(responses_file, as_shown=True), versions)
    scripts = list(map(mark, responses))
    files = [results.GRADES, results.REVIEW, results.REPORT, *results.feedback_files(scripts)]
    filled = None
    if gradebook:
        out_of = max(version.points for version in versions)
        filled = fill_gradebook(
            read_sheet(gradebook),
            grades(scripts),
            exam.heading.title,
            out_of,
            column,
            rescale=not no_rescale,
        )
        files.append(results.GRADEBOOK)
        notes += filled.notes
    with Destination(out, files, force=force, earlier=results.earlier_results).staging() as scratch:
        missing = results.write_results(
            exam, scripts, filled, scratch, workers=jobs, progress=progress
        )
    done = sum(script.total is not None for script in scripts)
    click.echo(f"Marked {done} of {counted(len(scripts), 'scripts')} in full, in {out}")
    for note in notes:
        click.echo(note)
    if len({version.points for version in versions}) > 1:
        click.echo("A part is dropped from only some versions, so their totals are out of less.")
    if queries := list(results.queries(scripts)):
        click.echo(f"{len(queries)} for a person to settle, listed in {results.REVIEW}:")
        for line, id, name, part, typed, why in queries[:_QUERIES_LISTED]:
            place = ", ".join(
                filter(
                    None, [f"line {line}" * bool(line), id, name, part and f'{part} "{typed[:30]}"']
                )
            )
            click.echo(f"  {place}: {why}")
        click.echo(
            'Correct each row, or give marks in a column such as "1a marks". Then mark again, '
            "with --force."
        )
    warn_of_missing(missing)
