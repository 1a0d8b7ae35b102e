"""`quizsmith build`."""

import os
import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizsmith.cli import completion
from quizsmith.cli.banks import bank_option, open_spec
from quizsmith.cli.console import jobs_option, progress, warn, warn_of_missing
from quizsmith.exam.limits import MOST_MINUTES, MOST_VERSIONS

if TYPE_CHECKING:
    from quizsmith.publish.build import Summary
    from quizsmith.record.exam import Exam, Heading, Seat, Student

_USUAL_MINUTES = 10
_SHORTEST_SAFE_SEED = 16


@click.command("build")
@click.argument("spec_name", metavar="[SPEC]", required=False, shell_complete=completion.specs)
@click.option(
    "--topic",
    "topics",
    multiple=True,
    shell_complete=completion.topics,
    help="Without a SPEC: a topic to pick from.",
)
@click.option(
    "--minutes",
    type=click.IntRange(1, MOST_MINUTES),
    help=f"Without a SPEC: the time to fill. [default: {_USUAL_MINUTES}]",
)
@click.option(
    "--versions", type=click.IntRange(1, MOST_VERSIONS), help="[default: the spec's, or 4]"
)
@click.option("--seed", metavar="N", help="Repeat an earlier draw. [default: a fresh secret one]")
@click.option("--out", type=click.Path(path_type=Path), help="[default: output/NAME]")
@click.option("--force", is_flag=True, help="Replace an earlier build in the folder.")
@click.option(
    "--from",
    "record",
    type=click.Path(path_type=Path),
    metavar="RECORD",
    help="Keep every draw of this exam.json.",
)
@click.option("--redraw", multiple=True, metavar="B:3", help="With --from: draw this one afresh.")
@click.option(
    "--add-versions",
    type=click.IntRange(1, MOST_VERSIONS),
    help="With --from: more versions, as for a make-up sitting.",
)
@click.option(
    "--roster",
    type=completion.TABLE_FILE,
    metavar="FILE",
    help="A class list: one named paper for each student.",
)
@click.option(
    "--spares", type=click.IntRange(0, MOST_VERSIONS), help="With --roster: unnamed papers too."
)
@click.option("--name-column", metavar="HEADING", help="If the roster's is unclear.")
@click.option("--id-column", metavar="HEADING", help="If the roster's is unclear.")
@bank_option
@jobs_option
def command(
    spec_name: str | None,
    topics: tuple[str, ...],
    minutes: int | None,
    versions: int | None,
    seed: str | None,
    out: Path | None,
    force: bool,
    record: Path | None,
    redraw: tuple[str, ...],
    add_versions: int | None,
    roster: str | None,
    spares: int | None,
    name_column: str | None,
    id_column: str | None,
    folders: tuple[Path, ...],
    jobs: int | None,
) -> None:
    """Build papers and worked keys.

    SPEC is a TOML file, or the name of a ready-made exam.

    \b
    Examples:
      quizsmith build quiz
      quizsmith build --topic distance --topic scaling --minutes 10
      quizsmith build midterm --roster class.csv --spares 3
      quizsmith build quiz2.toml --from output/quiz2/exam.json --redraw B:3
    """
    if bool(spec_name) == bool(topics) or (spec_name and minutes):
        raise click.UsageError("give either a SPEC, such as quiz, or --topic and --minutes.")
    if (redraw or add_versions) and not record:
        raise click.UsageError(
            "--redraw and --add-versions need --from, with an earlier exam.json."
        )
    if (name_column or id_column) and not roster:
        raise click.UsageError("--name-column and --id-column need --roster.")

    from quizsmith.exam.choosing import fill_time
    from quizsmith.exam.look import read_look
    from quizsmith.exam.planning import (
        earlier_slots,
        heading,
        minutes_needed,
        plan_exam,
        settle_seed,
    )
    from quizsmith.exam.seating import Wishes
    from quizsmith.publish.folder import Destination, build_files
    from quizsmith.questions.bank import with_folders
    from quizsmith.record.storage import RECORD_NAME, read_record

    look = None
    earlier = read_record(record) if record else None
    if spec_name:
        path, spec, bank = open_spec(spec_name, folders)
        look = read_look(spec, path)
        seed = settle_seed(seed, spec.seed, earlier)
        name, source, again = path.stem, spec_name, [spec_name]
    else:
        bank = with_folders(folders)
        minutes = minutes or _USUAL_MINUTES
        seed = settle_seed(seed, None, earlier)
        spec = fill_time(topics, minutes, bank, seed, earlier_slots(earlier))
        name, source = "-".join(bank.topic(topic).name for topic in topics[:3]), "--topic"
        again = [*(word for t in topics for word in ("--topic", t)), "--minutes", str(minutes)]
    again += [word for folder in folders for word in ("--bank", str(folder))]
    students = _students(roster, name_column, id_column) if roster else None
    wishes = Wishes(versions, students, spares or 0, add_versions or 0)
    exam, plans = plan_exam(
        spec, source, bank, seed, look=look, wishes=wishes, earlier=earlier, redraw=redraw
    )
    seats = [plan.seat for plan in plans]
    files = build_files(seats)
    destination = Destination(
        out or Path("output", name),
        files,
        force=force,
        is_default=out is None,
        carried=(record, earlier) if record and earlier else None,
    )
    needed = minutes_needed(plans[0])

    from quizsmith.publish.build import publish
    from quizsmith.render.pages import USUAL_FONT_SIZE

    with destination.staging() as scratch:
        summary = publish(
            exam, plans, scratch, files, font_size=USUAL_FONT_SIZE, workers=jobs, progress=progress
        )
    _report(exam, seats, len(plans[0].slots), needed, summary, destination.folder)
    if earlier:
        _report_changes(earlier, exam, seats, summary)
        _report_held(earlier, exam, heading(spec, plans[0], look), seats, summary)
    elif len(seed) < _SHORTEST_SAFE_SEED:
        warn("a student could guess so short a seed and rebuild this exam. Leave it out for real.")
    words = ["quizsmith", "build", *again, "--from", str(destination.folder / RECORD_NAME)]
    quoted = subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
    click.echo("To mend it and keep every other draw (--redraw A:1 draws one question afresh):")
    click.echo(f"  {quoted}")


def _students(roster: str, name_column: str | None, id_column: str | None) -> "list[Student]":
    from quizsmith.exchange.roster import read_roster
    from quizsmith.exchange.sheet import read_sheet

    found = read_roster(read_sheet(roster), name_column, id_column)
    for note in found.notes:
        click.echo(f"{roster}: {note}")
    return found.in_name_order


def _report(
    exam: "Exam",
    seats: "Sequence[Seat]",
    count: int,
    needed: float,
    summary: "Summary",
    folder: Path,
) -> None:
    from quizsmith.exam.rulings import uneven_totals
    from quizsmith.solver.text import counted

    versions = counted(len({seat.variant for seat in seats}), "versions")
    if named := sum(bool(seat.student) for seat in seats):
        unnamed = f" and {len(seats) - named} unnamed" * (named < len(seats))
        versions = f"papers for {counted(named, 'students')}{unnamed}: {versions}"
    click.echo(
        f"Built {versions} of {counted(count, 'questions')} "
        f"(about {counted(needed, 'minutes')}, up to {counted(summary.most_pages, 'pages')}) "
        f"in {folder}\n"
        "  print.pdf      every paper, ready to print on both sides; papers/ has each alone\n"
        "  keys/          the worked keys\n"
        "  answers.csv    every answer, in brief\n"
        "  marking.pdf    every version's answers, question by question\n"
        "  responses.csv  to fill in for `quizsmith mark`\n"
        "  exam.json      the record: keep it, and keep it from students"
    )
    if needed > 1.2 * exam.heading.minutes:
        warn(f"the paper allows {exam.heading.minutes:g} minutes for about {needed:g} of work.")
    if summary.alike:
        warn(f"these questions vary too little: {len(summary.alike)} versions repeat another.")
    if uneven := uneven_totals(summary.totals):
        warn(uneven)
    warn_of_missing(summary.missing_letters)


def _report_changes(
    earlier: "Exam", exam: "Exam", seats: "Sequence[Seat]", summary: "Summary"
) -> None:
    from quizsmith.exam.rebuild import by_paper, heading_changes
    from quizsmith.exam.rulings import amendment_changes

    labels = [seat.label for seat in seats]
    lines = [*heading_changes(earlier.heading, exam.heading), *by_paper(summary.changes, labels)]
    for version in (version for version in earlier.versions if version.label not in labels):
        whose = f"paper for {version.student.name}" if version.student else "version"
        lines.append(f"{version.label}: {whose} removed")
    lines += amendment_changes(earlier, summary.amendments)
    if lines:
        click.echo("\n  ".join(["Changed:", *lines]))
    elif not summary.held and not summary.outdated:
        click.echo("Nothing changed.")


def _report_held(
    earlier: "Exam", exam: "Exam", wanted: "Heading", seats: "Sequence[Seat]", summary: "Summary"
) -> None:
    from quizsmith.exam.planning import adds_papers
    from quizsmith.exam.rebuild import by_paper, heading_changes, span

    labels = [seat.label for seat in seats]
    lines = [*heading_changes(exam.heading, wanted), *by_paper(summary.held, labels)]
    if lines and adds_papers(earlier, seats):
        click.echo(
            "Held back, since a run that adds papers changes no other (if none has been sat, the "
            "command below takes the edits):"
        )
    elif lines:
        click.echo("Held back:")
    for line in lines:
        click.echo(f"  {line}")
    if summary.outdated:
        click.echo(
            "Held back: built-in questions keep their stored form, though this release would set "
            f"them otherwise ({span(sorted(summary.outdated))}). --redraw draws one afresh."
        )
