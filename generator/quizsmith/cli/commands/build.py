"""`quizsmith build`."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizsmith.cli import completion
from quizsmith.cli.banks import bank_option
from quizsmith.cli.console import jobs_option, table_file
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import quoted, run, say, warn
from quizsmith.exam.limits import MOST_MINUTES, MOST_VERSIONS

if TYPE_CHECKING:
    from quizsmith.app.building.build import Built


@click.command("build", cls=Command)
@click.argument("spec", metavar="[SPEC]", required=False, shell_complete=completion.specs)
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
    help="Without a SPEC: the time to fill. [default: 10]",
)
@click.option(
    "--versions", type=click.IntRange(1, MOST_VERSIONS), help="[default: the spec's, or 4]"
)
@click.option("--seed", metavar="N", help="Repeat an earlier draw. [default: a fresh secret one]")
@click.option("--out", type=click.Path(path_type=Path), help="[default: output/NAME]")
@click.option("--force", is_flag=True, help="Replace an earlier build in the folder.")
@click.option(
    "--from",
    "earlier",
    type=click.Path(path_type=Path),
    metavar="RECORD",
    help="Keep every draw of this exam.json.",
)
@click.option("--redraw", multiple=True, metavar="B:3", help="With --from: draw this one afresh.")
@click.option(
    "--add-versions",
    type=click.IntRange(0, MOST_VERSIONS),
    default=0,
    help="With --from: more versions, as for a make-up sitting.",
)
@click.option("--date", default="", help="With --from: the date on the papers that are added.")
@click.option(
    "--roster",
    type=completion.TABLE_FILE,
    callback=table_file,
    metavar="FILE",
    help="A class list: one named paper for each student.",
)
@click.option(
    "--spares",
    type=click.IntRange(0, MOST_VERSIONS),
    default=0,
    help="With --roster: unnamed papers too.",
)
@click.option("--name-column", metavar="HEADING", help="If the roster's is unclear.")
@click.option("--id-column", metavar="HEADING", help="If the roster's is unclear.")
@click.option(
    "--no-keys", "keys", flag_value=False, default=True, help="Leave out keys/; reprint makes any."
)
@bank_option
@jobs_option
def command(**settings: Any) -> None:
    """Build papers and worked keys.

    SPEC is a TOML file, or the name of a ready-made exam.

    \b
    Examples:
      quizsmith build quiz
      quizsmith build --topic distance --topic scaling --minutes 10
      quizsmith build midterm --roster class.csv --spares 3
      quizsmith build quiz2.toml --from output/quiz2/exam.json --redraw B:3
    """
    from quizsmith.app.building.build import build

    built = run(build, **settings)
    say(built.notes)
    _report(built, has_keys=settings["keys"])
    warn(built.warnings)
    for heading, lines in (("Changed:", built.changes), ("Held back:", built.held_back)):
        say([heading] * bool(lines))
        say(lines, "  ")
    if settings["earlier"] and not built.changes and not built.held_back:
        say(["Nothing changed."])
    again = [settings["spec"]] if settings["spec"] else []
    again += [word for topic in settings["topics"] for word in ("--topic", topic)]
    again += ["--minutes", settings["minutes"]] * bool(settings["minutes"])
    again += [word for folder in settings["banks"] for word in ("--bank", folder)]
    click.echo("To mend it and keep every other draw (--redraw A:1 draws one question afresh):")
    click.echo(f"  {quoted(['quizsmith', 'build', *again, '--from', built.record])}")


def _report(built: "Built", *, has_keys: bool) -> None:
    from quizsmith.working.text import counted

    papers = built.papers
    versions = counted(len({paper.variant for paper in papers}), "versions")
    if named := sum(bool(paper.student) for paper in papers):
        unnamed = f" and {len(papers) - named} unnamed" * (named < len(papers))
        versions = f"papers for {counted(named, 'students')}{unnamed}: {versions}"
    click.echo(
        f"Built {versions} of {counted(built.questions, 'questions')} "
        f"(about {counted(built.minutes, 'minutes')}, up to {counted(built.pages, 'pages')}) "
        f"in {built.folder}\n"
        "  print.pdf      every paper, ready to print on both sides; papers/ has each alone\n"
        + "  keys/          the worked keys\n" * has_keys
        + "  handouts/      a folder for each paper, with its data files, ready to send\n"
        * built.has_handouts
        + "  answers.csv    every answer, in brief\n"
        "  marking.pdf    every version's answers, question by question\n"
        "  responses.csv  to fill in for `quizsmith mark`\n"
        "  exam.json      the record: keep it, and keep it from students"
    )
