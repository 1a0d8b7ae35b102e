"""The options that choose questions."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizsmith.cli import completion

if TYPE_CHECKING:
    from quizsmith.questions.options import Settings

bank_option = click.option(
    "--bank",
    "banks",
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
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_pairs,
    help="Set an option.",
)
