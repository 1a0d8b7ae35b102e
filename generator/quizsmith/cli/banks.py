"""The options that choose questions, and the spec that may add more."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizsmith.cli import completion
from quizsmith.cli.console import has_terminal

if TYPE_CHECKING:
    from quizsmith.exam.spec import Spec
    from quizsmith.questions.bank import Bank
    from quizsmith.questions.options import Settings

bank_option = click.option(
    "--bank",
    "folders",
    multiple=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="A folder of your own questions.",
)

topics_option = click.option(
    "--topic", "topics", multiple=True, shell_complete=completion.topics, help="Only this topic."
)


practice_option = click.option(
    "--practice", is_flag=True, help="Draw a pool's items for practice, not those for exams."
)


def _pairs(_: click.Context, __: click.Parameter, typed: tuple[str, ...]) -> "Settings":
    if any("=" not in pair for pair in typed):
        raise click.BadParameter("give a name and a value, such as n=8.")
    return {name.strip(): value.strip() for name, _, value in (p.partition("=") for p in typed)}


settings_option = click.option(
    "--option",
    "settings",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_pairs,
    help="Set an option.",
)


def open_spec(name: str, folders: Sequence[Path]) -> "tuple[Path, Spec, Bank]":
    from quizsmith.exam.approvals import NeedsApproval, approve
    from quizsmith.exam.reach import open_banks, requests_of
    from quizsmith.exam.spec import find_spec, read_spec

    path = find_spec(name)
    spec = read_spec(path)
    if has_terminal() and (requests := requests_of(spec, path, folders)):
        click.echo(NeedsApproval(path, requests).facts, err=True)
        if click.confirm("Do you trust it? A yes is remembered", err=True):
            approve(request.path for request in requests)
    return path, spec, open_banks(spec, path, folders)
