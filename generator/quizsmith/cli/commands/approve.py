"""`quizsmith approve`."""

from pathlib import Path

import click


@click.command("approve")
@click.argument(
    "paths", metavar="PATH...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option("--undo", is_flag=True, help="Withdraw the approval of a folder or file.")
def command(paths: tuple[Path, ...], undo: bool) -> None:
    """Let specs run a folder's Python, or copy a file.

    PATH is a folder or a file that you trust. For a spec, it approves all that the spec names.

    \b
    Example:
      quizsmith approve shared-questions
    """
    from quizsmith.exam.approvals import approve, withdraw
    from quizsmith.exam.named_files import meant_by

    if undo:
        for path in paths:
            withdraw(path)
            click.echo(f"Withdrew the approval of {path}.")
        return
    places = [place for path in paths for place in meant_by(path)]
    approve(places)
    click.echo("\n".join(f"Approved {place}." for place in places) or "Nothing needs approval.")
