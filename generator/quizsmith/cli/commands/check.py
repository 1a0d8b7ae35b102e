"""`quizsmith check`."""

from typing import Any

import click

from quizsmith.cli import completion
from quizsmith.cli.banks import bank_option
from quizsmith.cli.console import jobs_option
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import note, quoted, run
from quizsmith.runtime.errors import reworded


@click.command("check", cls=Command)
@click.argument("ids", metavar="[ID]...", nargs=-1, shell_complete=completion.ids)
@click.option("--draws", type=click.IntRange(1, 100_000), default=100, show_default=True)
@bank_option
@jobs_option
def command(draws: int, **settings: Any) -> None:
    """Hold questions to the contract.

    An ID may be a topic. Without any, it checks those of --bank, or else all. It exits with 1 on
    a fault.

    \b
    Example:
      quizsmith check scaling distance.euclidean --draws 1000
    """
    from quizsmith.app.authoring.check import check, hedges_over
    from quizsmith.questions.contract.tells import HEDGE_RULE, MOST_OVER_A_BANK

    checked = run(check, draws=draws, **settings)
    note(line for one in checked for line in one.question.notes)
    width = max(len(one.question.id) for one in checked)
    for one in checked:
        report = one.report
        click.echo(
            f"{'FAULT' if report.faults else 'ok':5} {one.question.id:{width}}  "
            f"{report.distinct:>5} different  {report.rejected:>4.0%} rejected"
        )
        for fault in report.faults:
            said = reworded(fault, _as_option_of_show, lambda name, values: quoted([name, *values]))
            click.echo(f"        {one.question.source}: {said}")
    hedges = hedges_over(checked)
    if hedges.of and len(checked) > 1:
        click.echo(
            f"{'FAULT' if hedges.is_too_good_for_a_bank else 'ok':5} Guessing that {HEDGE_RULE} is "
            f"right for {hedges.right} of {hedges.of} statements ({hedges.share:.0%}). Over a "
            f"large bank, it must be under {MOST_OVER_A_BANK:.0%}."
        )
    passed = sum(not one.report.faults for one in checked)
    click.echo(f"{passed} of {len(checked)} questions pass, over {draws} draws each.")
    if passed < len(checked) or hedges.is_too_good_for_a_bank:
        raise SystemExit(1)


def _as_option_of_show(name: str, value: object) -> str | None:
    flags = {"seed": f"--seed {value}", "options": f"--option {value}", "practice": "--practice"}
    return flags.get(name)
