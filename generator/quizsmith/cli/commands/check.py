"""`quizsmith check`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizsmith.cli import completion
from quizsmith.cli.banks import bank_option
from quizsmith.cli.console import jobs_option, progress

if TYPE_CHECKING:
    from quizsmith.questions.bank import Bank
    from quizsmith.questions.contract import Report

_MOST_DRAWS = 100_000


@click.command("check")
@click.argument("ids", metavar="[ID]...", nargs=-1, shell_complete=completion.ids)
@click.option("--draws", type=click.IntRange(1, _MOST_DRAWS), default=100, show_default=True)
@bank_option
@jobs_option
def command(ids: tuple[str, ...], draws: int, folders: tuple[Path, ...], jobs: int | None) -> None:
    """Hold questions to the contract.

    An ID may be a topic. Without any, it checks those of --bank, or else all. It exits with 1 on
    a fault.

    \b
    Example:
      quizsmith check scaling distance.euclidean --draws 1000
    """
    from quizsmith.questions.bank import with_folders
    from quizsmith.runtime.pool import in_parallel

    bank = with_folders(folders)
    chosen = [
        question.id
        for id in ids or [question.id for question in bank.own_questions] or bank.topics
        for question in (bank.in_topic(id) if id in bank.topics else [bank.question(id)])
    ]
    with in_parallel(partial(_check, bank, draws), chosen, jobs) as results:
        reports = list(progress(results, len(chosen)))
    width = max(map(len, chosen))
    for id, report in zip(chosen, reports, strict=True):
        click.echo(
            f"{'FAULT' if report.faults else 'ok':5} {id:{width}}  {report.distinct:>5} different"
            f"  {report.rejected:>4.0%} rejected"
        )
        for fault in report.faults:
            click.echo(f"        {bank.question(id).source}: {fault}")
    faulty = sum(bool(report.faults) for report in reports)
    click.echo(f"{len(chosen) - faulty} of {len(chosen)} questions pass, over {draws} draws each.")
    if faulty:
        raise SystemExit(1)


def _check(bank: "Bank", draws: int, id: str) -> "Report":
    from quizsmith.questions.contract.halves import check_halves

    return check_halves(bank.question(id), draws)
