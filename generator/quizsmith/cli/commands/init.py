"""`quizsmith init`."""

import os
import re
from pathlib import Path

import click

from quizsmith.cli.console import force_option
from quizsmith.runtime.errors import InputError


@click.command("init")
@click.argument("file", type=click.Path(path_type=Path), default="quiz.toml")
@force_option
def command(file: Path, force: bool) -> None:
    """Write a commented spec to start from.

    \b
    Example:
      quizsmith init quiz2.toml
    """
    from importlib.resources import files

    from quizsmith.runtime.writing import write_file

    starter = (files("quizsmith.templates") / "starters" / "spec.toml").read_text("utf-8")
    if number := re.search("[0-9]+$", file.stem):
        starter = starter.replace('"Quiz 1"', f'"Quiz {number[0]}"')
    if os.path.lexists(file) and not force:
        raise InputError(
            f"{file} already exists. Give another name (quizsmith init quiz2.toml), or add --force "
            "to replace it."
        )
    write_file(file, starter.encode())
    click.echo(f"Wrote {file}. Edit it, then: quizsmith build {file}")
