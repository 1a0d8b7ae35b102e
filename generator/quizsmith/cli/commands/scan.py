"""`quizsmith scan`."""

from pathlib import Path
from typing import Any

import click

from quizsmith.cli.discovery import Command
from quizsmith.cli.running import run, say, warn


@click.command("scan", cls=Command)
@click.argument("build", type=click.Path(path_type=Path))
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option(
    "--model",
    type=click.Path(path_type=Path),
    metavar="FOLDER",
    help="Holds the handwriting model. [default: download it once]",
)
@click.option(
    "--jobs", type=click.IntRange(1, 60), help="Worker processes. [default: one a core, up to 3]"
)
def command(**settings: Any) -> None:
    """Match scanned pages to their papers, and read the answers.

    FILES are PDFs, JPEG, PNG or TIFF pictures, or folders of them, in any order. No scan leaves
    this computer. One run takes up to 20,000 pages, 2 GB a file and 70 megapixels a page.

    \b
    Example:
      quizsmith scan output/midterm scans/*.pdf
    """
    from quizsmith.app.grading.desk import Desk
    from quizsmith.app.grading.scan import scan, what_is_left

    done = run(scan, **settings)
    say([done.account])
    say(done.notes, "  ")
    say(what_is_left(Desk(settings["build"]).summary(), settings["build"]))
    warn(done.warnings)
