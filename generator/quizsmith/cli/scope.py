"""The arguments that say what a student's material covers."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizsmith.cli import completion
from quizsmith.cli.banks import bank_option, open_spec, topics_option

if TYPE_CHECKING:
    from quizsmith.study.schedule import Schedule

MOST_QUESTIONS = 500

seed_option = click.option("--seed", metavar="N", help="The same seed gives the same draws.")


def with_scope(command: Callable[..., None]) -> Callable[..., None]:
    """Hands the command a `Scope`, in place of SPEC, --topic and --exact."""

    @click.argument("spec", required=False, shell_complete=completion.specs)
    @topics_option
    @click.option("--exact", is_flag=True, help="The spec's own questions, not its whole topics.")
    @bank_option
    @wraps(command)
    def scoped(
        spec: str | None,
        topics: tuple[str, ...],
        exact: bool,
        folders: tuple[Path, ...],
        **options: Any,
    ) -> None:
        from quizsmith.questions.bank import with_folders
        from quizsmith.study.scope import scope_of

        if exact and not spec:
            raise click.UsageError("--exact needs a SPEC.")
        _, read, bank = open_spec(spec, folders) if spec else (None, None, with_folders(folders))
        scope = scope_of(bank, read, spec or "", topics, exact=exact)
        if scope.left_out:
            click.echo(scope.left_out, err=True)
        command(scope, **options)

    return scoped


def own_schedule(weak: bool) -> "Schedule":
    """From the student's history if `weak`; otherwise from none."""
    from quizsmith.study.history import History
    from quizsmith.study.schedule import Schedule

    answers = History().answers() if weak else []
    if weak and not answers:
        click.echo(
            "There is no history yet for --weak to use: `quizsmith drill` makes one.", err=True
        )
    return Schedule(answers, datetime.now(UTC))
