"""What Tab offers for specs, topics, questions and files."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

TABLE_FILE = click.Path(readable=False, allow_dash=True)
"""Only so that it completes: the reader words its own errors."""


def specs(
    ctx: click.Context, param: click.Parameter, typed: str
) -> "list[str] | list[CompletionItem]":
    from quizsmith.questions.bank import ready_made_exams

    if not (ready := [name for name in ready_made_exams() if name.startswith(typed)]):
        return TABLE_FILE.shell_complete(ctx, param, typed)
    return ready + sorted(p.name for p in Path().glob("*.toml") if p.name.startswith(typed))


def topics(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    from quizsmith.questions.bank import built_in

    return [name for name in built_in().topics if name.startswith(typed)]


def ids(_: click.Context, __: click.Parameter, typed: str) -> list[str]:
    """Of the built-in bank alone, since loading a user's own would run its Python."""
    from quizsmith.questions.bank import built_in

    return [question.id for question in built_in().questions if question.id.startswith(typed)]
