"""Holds questions to the contract."""

from dataclasses import dataclass
from functools import partial
from typing import Unpack

from quizsmith.app.opening import Folders, Names, listed, open_bank
from quizsmith.questions.bank import Bank
from quizsmith.questions.contract import Report
from quizsmith.questions.contract.halves import check_halves
from quizsmith.questions.contract.tells import Tally
from quizsmith.questions.question import Question
from quizsmith.runtime.control import Control, Controls
from quizsmith.runtime.errors import require_within
from quizsmith.runtime.pool import in_parallel


@dataclass(frozen=True)
class Checked:
    question: Question
    report: Report


def check(
    ids: Names = (), *, draws: int = 100, banks: Folders = (), **controls: Unpack[Controls]
) -> list[Checked]:
    """Check questions or topics. With none named, those of `banks`, or else all."""
    require_within("draws", draws, 1, 100_000)
    bank = open_bank(banks)
    chosen = [
        question
        for id in listed(ids) or [question.id for question in bank.own_questions] or bank.topics
        for question in (bank.in_topic(id) if id in bank.topics else [bank.question(id)])
    ]
    task, jobs = partial(_check, bank, draws), [question.id for question in chosen]
    with in_parallel(task, jobs, Control(**controls), "Checking") as reports:
        return [Checked(*pair) for pair in zip(chosen, reports, strict=True)]


def hedges_over(checked: list[Checked]) -> Tally:
    """How well a student does by trusting hedged statements and doubting absolute ones."""
    return sum((one.report.hedges for one in checked), Tally())


def _check(bank: Bank, draws: int, id: str) -> Report:
    return check_halves(bank.question(id), draws)
