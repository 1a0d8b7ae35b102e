"""`quizsmith solve`."""

import click

from quizsmith.cli.discovery import LazyGroup


class _Methods(LazyGroup):
    def list_commands(self, ctx: click.Context) -> list[str]:
        from quizsmith.methods.solving.entry import entry_modules

        return list(entry_modules())

    def named(self, name: str) -> click.Command:
        from quizsmith.cli.solving import method_command

        return method_command(name)


@click.group("solve", cls=_Methods)
def command() -> None:
    """Work a method on your own table.

    FILE is CSV, TSV or Excel, or - for standard input.

    \b
    Example:
      quizsmith solve distance customers.csv --columns spend,visits --scale z
    """
