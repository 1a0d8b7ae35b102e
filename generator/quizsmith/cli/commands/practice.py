"""`quizsmith practice`."""

from pathlib import Path
from typing import Any

import click

from quizsmith.cli.console import force_option, jobs_option, paper_option
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import run, warn
from quizsmith.cli.scope import scope_options, seed_option, tell_left_out
from quizsmith.study.limits import MOST_PAGE_VARIANTS, MOST_QUESTIONS


@click.command("practice", cls=Command)
@scope_options
@click.option(
    "--count",
    type=click.IntRange(1, MOST_QUESTIONS),
    help="Questions. [default: 10; on a page, all]",
)
@click.option("--weak", is_flag=True, help="Pick what your drill history shows is weak.")
@click.option("--html", is_flag=True, help="Write a page that drills in a browser, offline.")
@click.option(
    "--site", is_flag=True, help="Write that page as a folder to post, which installs on a phone."
)
@click.option(
    "--variants",
    type=click.IntRange(1, MOST_PAGE_VARIANTS),
    default=20,
    help="On a page: draws of each question. [default: 20]",
)
@click.option(
    "--out", type=click.Path(path_type=Path), help="[default: output/practice.pdf, .html or -site]"
)
@force_option
@paper_option
@seed_option
@jobs_option
def command(**settings: Any) -> None:
    """Make a practice set: a PDF, or a page that drills.

    A SPEC is widened to its whole topics, and what an exam can ask word for word is left out.

    \b
    Examples:
      quizsmith practice --topic scaling --count 6
      quizsmith practice midterm --html --out midterm.html
      quizsmith practice midterm --site --out midterm-site
    """
    from quizsmith.app.studying.practice import practice
    from quizsmith.working.text import counted

    made = run(practice, **settings)
    tell_left_out(made.left_out)
    warn(made.warnings)
    count = len(made.questions)
    if settings["site"]:
        click.echo(
            f"Wrote {made.path}: {counted(count, 'questions')}. "
            "Post all its files together, at an https address."
        )
    elif settings["html"]:
        click.echo(
            f"Wrote {made.path} ({made.path.stat().st_size / 10**6:.1f} MB): "
            f"{counted(count, 'questions')}, {counted(settings['variants'], 'variants')} of each."
        )
    else:
        click.echo(f"Wrote {made.path}: {counted(count, 'problems')}, with answers and solutions.")
