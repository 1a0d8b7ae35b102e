"""The arguments that say what a student's material covers."""

from collections.abc import Callable

import click

from quizsmith.cli import completion
from quizsmith.cli.banks import bank_option, topics_option

seed_option = click.option("--seed", metavar="N", help="The same seed gives the same draws.")


def scope_options(command: Callable[..., None]) -> Callable[..., None]:
    spec = click.argument("spec", required=False, shell_complete=completion.specs)
    exact = click.option(
        "--exact", is_flag=True, help="The spec's own questions, not its whole topics."
    )
    return spec(topics_option(exact(bank_option(command))))


def tell_left_out(left_out: str) -> None:
    if left_out:
        click.echo(left_out, err=True)
