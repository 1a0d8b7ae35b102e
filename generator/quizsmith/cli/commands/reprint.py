"""`quizsmith reprint`."""

from pathlib import Path

import click

from quizsmith.cli.console import jobs_option, progress, warn_of_missing


@click.command("reprint")
@click.argument("record", type=click.Path(path_type=Path))
@click.option("--out", required=True, type=click.Path(path_type=Path), help="A new folder.")
@click.option("--only", multiple=True, metavar="B", help="Just this version.")
@click.option(
    "--font-size", type=click.IntRange(8, 24), default=11, help="In points. [default: 11]"
)
@jobs_option
def command(
    record: Path, out: Path, only: tuple[str, ...], font_size: int, jobs: int | None
) -> None:
    """Print a built exam again, from its record alone.

    \b
    Example:
      quizsmith reprint output/quiz/exam.json --out large --only B --font-size 18
    """
    from quizsmith.exam.rebuild import find_version, span
    from quizsmith.publish.build import publish
    from quizsmith.publish.folder import Destination, printed_files
    from quizsmith.record.storage import read_record

    exam = read_record(record)
    wanted = {find_version(exam, label).label for given in only for label in given.split(",")}
    versions = [version for version in exam.versions if not only or version.label in wanted]
    labels = [version.label for version in versions]
    pages = printed_files(versions)
    with Destination(out, pages, force=None).staging() as scratch:
        summary = publish(
            exam, versions, scratch, pages, font_size=font_size, workers=jobs, progress=progress
        )
    click.echo(f"Reprinted {span(labels)} in {out}")
    warn_of_missing(summary.missing_letters)
