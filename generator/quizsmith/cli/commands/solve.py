"""`quizsmith solve`."""

import click

from quizsmith.cli.discovery import CommandsOf


@click.group("solve", cls=CommandsOf, package="quizsmith.cli.methods")
def command() -> None:
    """Work a method on your own table.

    FILE is CSV, TSV or Excel, or - for standard input.

    \b
    Example:
      quizsmith solve distance customers.csv --columns spend,visits --scale z
    """
