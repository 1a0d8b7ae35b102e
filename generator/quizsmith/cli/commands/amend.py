"""`quizsmith amend`."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import click

from quizsmith.cli.console import jobs_option, progress, warn
from quizsmith.errors import InputError


@click.command("amend")
@click.argument("record", type=click.Path(path_type=Path))
@click.argument("part_name", metavar="PART")
@click.option("--version", "label", metavar="B", help="Only this version, by its own numbering.")
@click.option("--accept", metavar="X", help="Accept this answer too.")
@click.option("--full-marks", is_flag=True, help="Give everyone the part's marks.")
@click.option("--drop", is_flag=True, help="Take the part out of the total.")
@jobs_option
def command(
    record: Path,
    part_name: str,
    label: str | None,
    accept: str | None,
    full_marks: bool,
    drop: bool,
    jobs: int | None,
) -> None:
    """Rule on a part that was found faulty after printing.

    It adds to the record, and rewrites the keys and the marking sheet beside it. Without
    --version, PART is numbered as in marking.pdf.

    \b
    Example:
      quizsmith amend output/quiz/exam.json 2b --version B --accept 1.53
    """
    if (accept is not None) + full_marks + drop != 1:
        raise click.UsageError("give one of --accept, --full-marks and --drop.")

    from quizsmith.exam.rebuild import find_version, span
    from quizsmith.marking.amendments import find_part
    from quizsmith.marking.judge import read_answer
    from quizsmith.publish.build import publish
    from quizsmith.publish.folder import Destination, marking_files
    from quizsmith.record.exam import Amendment
    from quizsmith.record.storage import RECORD_NAME, read_record
    from quizsmith.render.pages import USUAL_FONT_SIZE

    exam = read_record(record)
    record = record / RECORD_NAME if record.is_dir() else record
    if record.name != RECORD_NAME:
        raise InputError(
            f"{record}: amend works in a build's folder, on the file named {RECORD_NAME}."
        )
    version = find_version(exam, label) if label else exam.versions[0]
    in_spec_order = tuple(sorted(version.questions, key=lambda question: question.slot.position))
    question, part = find_part(version.questions if label else in_spec_order, part_name)
    variants = tuple(dict.fromkeys(v.variant for v in ([version] if label else exam.versions)))
    amendment = Amendment(
        question=question.slot.identity,
        part=part.label,
        variants=variants,
        ruling="drop" if drop else "full-marks" if full_marks else "accept",
        answer=None if accept is None else read_answer(part, accept, f"--accept {accept}"),
        time=datetime.now(UTC).isoformat(timespec="seconds"),
    )
    exam = replace(exam, amendments=(*exam.amendments, amendment))
    files = [RECORD_NAME, *marking_files(exam.versions)]
    with Destination.within(record.parent, files).staging() as scratch:
        publish(
            exam,
            exam.versions,
            scratch,
            files,
            font_size=USUAL_FONT_SIZE,
            workers=jobs,
            progress=progress,
        )
    click.echo(
        f"Amended {part_name} ({question.id}) in {span(variants)}. The keys, answers.csv and "
        "marking.pdf now show it, and `quizsmith mark` follows it."
    )
    if accept is not None and len(variants) > 1:
        warn(f"versions have their own numbers and letters, yet all now accept {accept}.")
