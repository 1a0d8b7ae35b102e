"""`quizsmith drill`."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import click

from quizsmith.cli.discovery import Command
from quizsmith.cli.running import say, with_approval
from quizsmith.cli.scope import scope_options, seed_option, tell_left_out
from quizsmith.runtime.errors import InputError
from quizsmith.study.limits import MOST_QUESTIONS

_DATES = ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y"]


@click.command("drill", cls=Command)
@scope_options
@click.option(
    "--count",
    type=click.IntRange(1, MOST_QUESTIONS),
    help="[default: 10, or up to 20 if --exam-date needs it]",
)
@click.option(
    "--exam-date",
    type=click.DateTime(_DATES),
    metavar="YYYY-MM-DD",
    help="See everything again before this day.",
)
@seed_option
def command(**settings: Any) -> None:
    """Practise in the terminal, weak and due questions first.

    Type your answer, or hint, skip or quit. After a wrong number, slip finds the step that went
    astray. The word answer shows the answer, and counts as a miss.

    \b
    Example:
      quizsmith drill midterm --exam-date 2027-03-12
    """
    from tempfile import TemporaryDirectory

    from quizsmith.app.studying.drill import OnlyFigures, drill
    from quizsmith.cli.drill_session import work_through
    from quizsmith.cli.figure_viewer import has_viewer, open_figures
    from quizsmith.working.text import counted

    can_view = has_viewer()
    plan = with_approval(lambda: drill(**settings, figures=can_view))
    tell_left_out(plan.left_out)
    length = counted(plan.count, "questions")
    click.echo(f"{plan.title}: {length}. Type hint, skip or quit at any time.")
    say(plan.notes)
    if not can_view:
        click.echo("No browser can be opened here, so questions with a figure are left out.")
    try:
        with suppress(EOFError, KeyboardInterrupt), TemporaryDirectory() as folder:
            for number, question in enumerate(plan.questions, start=1):
                figures = Path(folder, f"figure-{number}.html")
                if question.figures and not open_figures(question, figures):
                    click.echo(f"The browser did not open. The figure is in {figures}")
                work_through(plan.sitting, question, f"Question {number} of {plan.count}")
    except OnlyFigures as fault:
        raise InputError(fault.cause, "Try `quizsmith practice --html`.") from None
    if earned := plan.sitting.earned.values():
        click.echo(
            f"\n{sum(earned)} of {counted(len(earned), 'parts')} right. Your answers are saved; "
            "`quizsmith progress` shows where you stand."
        )
    else:
        click.echo("\nNothing was answered.")
