"""A student's progress, as plain data."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from quizsmith.marking.judge import EARNS_MARKS
from quizsmith.questions.bank import Bank
from quizsmith.study.history import Answered
from quizsmith.study.schedule import Schedule

_MISTAKES_LISTED = 5


@dataclass(frozen=True)
class TopicProgress:
    topic: str
    title: str
    mastery: float
    """The mean over all its questions, an unseen one counting as 0."""
    seen: int
    questions: int
    readiness: str
    """One of "needs work", "on the way" and "ready"."""


@dataclass(frozen=True)
class Habit:
    name: str
    question: str
    count: int


@dataclass(frozen=True)
class Progress:
    answered: int
    right: int
    topics: list[TopicProgress]
    mistakes: list[Habit]
    due: list[str]


def progress(answers: Sequence[Answered], bank: Bank, now: datetime) -> Progress:
    schedule = Schedule(answers, now)
    # The history may hold questions of a folder that has not been named this time.
    seen = defaultdict(list)
    for id in schedule.standings:
        seen[id.partition(".")[0]].append(id)
    topics = []
    for name in [name for name in {**bank.topics, **seen} if name in seen]:
        known = bank.topics.get(name)
        ids = {*seen[name], *(q.id for q in (bank.in_topic(name) if known else ()))}
        mastery = round(sum(schedule.standings[id].mastery for id in seen[name]) / len(ids), 3)
        title = known.title if known else name
        readiness = schedule.readiness(ids)
        topics.append(TopicProgress(name, title, mastery, len(seen[name]), len(ids), readiness))
    commonest = schedule.mistakes.most_common(_MISTAKES_LISTED)
    return Progress(
        answered=len(answers),
        right=sum(answer.outcome in EARNS_MARKS for answer in answers),
        topics=topics,
        mistakes=[Habit(name, question, count) for (question, name), count in commonest],
        due=schedule.order(filter(schedule.is_pressing, schedule.standings), ""),
    )
