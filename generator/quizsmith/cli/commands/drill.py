"""`quizsmith drill`."""

import sys
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count as counting
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizsmith.cli.console import display
from quizsmith.cli.scope import MOST_QUESTIONS, seed_option, with_scope
from quizsmith.runtime.errors import InputError

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from quizsmith.record.question import DrawnQuestion
    from quizsmith.study.scope import Scope

_DATES = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y"]


@click.command("drill")
@with_scope
@click.option(
    "--count",
    type=click.IntRange(1, MOST_QUESTIONS),
    help="[default: 10, or what --exam-date needs]",
)
@click.option(
    "--exam-date",
    type=click.DateTime(_DATES),
    metavar="YYYY-MM-DD",
    help="See everything again before this day.",
)
@seed_option
def command(
    scope: "Scope", count: int | None, exam_date: datetime | None, seed: str | None
) -> None:
    """Practise in the terminal, weak and due questions first.

    Type an answer, or hint, skip or quit.

    \b
    Example:
      quizsmith drill midterm --exam-date 2027-03-12
    """
    import secrets
    from tempfile import TemporaryDirectory

    from quizsmith.cli.drill_session import Quit, Session
    from quizsmith.cli.figure_viewer import has_viewer, open_figures
    from quizsmith.marking.judge import EARNS_MARKS
    from quizsmith.study.history import History
    from quizsmith.study.schedule import Schedule
    from quizsmith.working.text import counted

    scope.require_exercises()
    now = datetime.now(UTC)
    if exam_date and exam_date.date() < now.astimezone().date():
        raise InputError(f"--exam-date {exam_date:%Y-%m-%d} has passed. Give the next exam's.")
    history = History()
    schedule = Schedule(history.answers(), now, exam_date.astimezone(UTC) if exam_date else None)
    history.prepare()
    seed = seed or secrets.token_hex()
    ids = schedule.order(scope.exercises, seed)
    count = count or schedule.todays_count(ids)
    click.echo(
        f"{scope.title}: {counted(count, 'questions')}. Type hint, skip or quit at any time."
    )
    if exam_date:
        unseen = sum(id not in schedule.standings for id in ids)
        click.echo(
            f"{counted((exam_date.date() - now.astimezone().date()).days, 'days')} to go: "
            f"{sum(map(schedule.is_pressing, ids))} weak or due, and {unseen} not yet seen."
        )
    can_view = has_viewer()
    if not can_view:
        click.echo("No browser can be opened here, so questions with a figure are left out.")
    session = Session(history, display, _ask)
    questions = zip(range(1, count + 1), _drawn(scope, ids, seed, can_view), strict=False)
    with suppress(Quit, KeyboardInterrupt), TemporaryDirectory() as folder:
        for number, question in questions:
            figures = Path(folder, f"figure-{number}.html")
            if question.figures and not open_figures(question, figures):
                click.echo(f"The browser did not open. The figure is in {figures}")
            session.work_through(question, f"Question {number} of {count}")
    if not session.outcomes:
        click.echo("\nNothing was answered.")
        return
    right = sum(outcome in EARNS_MARKS for outcome in session.outcomes.values())
    click.echo(
        f"\n{right} of {counted(len(session.outcomes), 'parts')} right. Your answers are saved; "
        "`quizsmith progress` shows where you stand."
    )


def _drawn(
    scope: "Scope", ids: "Sequence[str]", seed: str, figures: bool
) -> "Iterator[DrawnQuestion]":
    """Round and round `ids`, with fresh numbers each time."""
    for turn in counting():
        drawn = (scope.exercises[id].draw(seed, turn) for id in ids)
        usable = (question for question in drawn if figures or not question.figures)
        if (first := next(usable, None)) is None:
            raise InputError("every question here has a figure. Try `quizsmith practice --html`.")
        yield first
        yield from usable


def _ask(prompt: str) -> str:
    if sys.stdin.isatty():
        with suppress(ImportError):  # Windows has no readline, and edits lines without it.
            import readline  # noqa: F401
        return input(prompt)
    line = sys.stdin.buffer.readline().decode(errors="replace")
    if not line:
        raise EOFError
    click.echo(prompt + line.strip()[:200])
    return line
