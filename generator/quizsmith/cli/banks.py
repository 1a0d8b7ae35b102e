"""The options that choose questions, and the spec that may add more."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizsmith.cli import completion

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
    from quizsmith.exam.spec import find_spec, read_spec
    from quizsmith.pictures import beside
    from quizsmith.questions.bank import with_folders

    path = find_spec(name)
    spec = read_spec(path)
    named = [beside(folder, path.parent, f"{path}, banks") for folder in spec.banks]
    return path, spec, with_folders([*named, *folders])
