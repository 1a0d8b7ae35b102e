"""Plans a sitting of drill, and reports a student's progress."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, time
from itertools import count as counting
from itertools import islice

from quizsmith.app.opening import Folders, Names, open_bank
from quizsmith.app.studying.scope import open_scope, seed_or_fresh
from quizsmith.record.question import DrawnQuestion
from quizsmith.runtime.errors import InputError, require_within, setting
from quizsmith.runtime.reading import Location
from quizsmith.study.history import History
from quizsmith.study.limits import MOST_QUESTIONS
from quizsmith.study.progress import Progress, progress
from quizsmith.study.schedule import MOST_IN_A_DAY, Schedule
from quizsmith.study.scope import Scope
from quizsmith.study.turns import Sitting
from quizsmith.working.text import counted


@dataclass(frozen=True)
class Drill:
    title: str
    count: int
    questions: Iterator[DrawnQuestion]
    sitting: Sitting
    left_out: str
    notes: list[str]


def drill(
    spec: Location | None = None,
    *,
    topics: Names = (),
    exact: bool = False,
    banks: Folders = (),
    count: int | None = None,
    exam_date: date | None = None,
    seed: str | int | None = None,
    figures: bool = True,
) -> Drill:
    """Weak and due questions first. Without `figures`, none that has one."""
    require_within("count", count, 1, MOST_QUESTIONS)
    scope = open_scope(spec, topics, exact, banks)
    scope.require_exercises()
    exam = datetime.combine(exam_date, time()) if exam_date else None
    days = (exam.date() - date.today()).days if exam else 0
    if days < 0:
        cause = f"{setting('exam_date', f'{exam:%Y-%m-%d}')} has passed."
        raise InputError(cause, "Give the next exam's.")
    history, seed = History(), seed_or_fresh(seed)
    schedule = Schedule(history.answers(), datetime.now(UTC), exam and exam.astimezone(UTC))
    history.prepare()
    ids = schedule.todays_order(list(scope.exercises), seed)
    count = count or schedule.todays_count(ids)
    outlook = (
        f"{counted(days, 'days')} to go: {sum(map(schedule.is_pressing, ids))} weak or due, "
        f"and {sum(id not in schedule.standings for id in ids)} not yet seen."
    )
    questions = islice(_drawn(scope, ids, seed, figures), count)
    notes = [outlook] if exam else []
    if schedule.needed_today(ids) > max(count, MOST_IN_A_DAY):
        notes.append("Time is short for all of it, so start with the topics that matter most.")
    return Drill(scope.title, count, questions, Sitting(history), scope.left_out, notes)


def own_progress(*, banks: Folders = ()) -> Progress:
    """Mastery, the commonest mistakes and what is due, from this user's history."""
    return progress(History().answers(), open_bank(banks), datetime.now(UTC))


def _drawn(scope: Scope, ids: list[str], seed: str, figures: bool) -> Iterator[DrawnQuestion]:
    """Round and round `ids`, with fresh numbers each time."""
    for turn in counting():
        drawn = (scope.exercises[id].draw(seed, turn) for id in ids)
        usable = (question for question in drawn if figures or not question.figures)
        if (first := next(usable, None)) is None:
            raise OnlyFigures("every question here has a figure.")
        yield first
        yield from usable


class OnlyFigures(InputError):
    """Each front end knows its own way to show them."""
