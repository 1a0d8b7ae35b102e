"""A student's progress, as plain data."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from quizsmith.drill.history import Answered
from quizsmith.drill.schedule import Schedule
from quizsmith.marking.judge import EARNS_MARKS
from quizsmith.questions.bank import Bank

_MISTAKES_LISTED = 5


@dataclass(frozen=True)
class TopicProgress:
    topic: str
    title: str
    mastery: float
    """The mean over all its questions, an unseen one counting as 0."""
    seen: int
    questions: int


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
    topics, known = [], []
    for topic in bank.topics.values():
        if any(id.startswith(f"{topic.name}.") for id in schedule.standings):
            ids = [question.id for question in bank.in_topic(topic.name)]
            scores = [schedule.standings[id].mastery for id in ids if id in schedule.standings]
            mastery = round(sum(scores) / len(ids), 3)
            topics.append(TopicProgress(topic.name, topic.title, mastery, len(scores), len(ids)))
            known += ids
    commonest = schedule.mistakes.most_common(_MISTAKES_LISTED)
    return Progress(
        answered=len(answers),
        right=sum(answer.outcome in EARNS_MARKS for answer in answers),
        topics=topics,
        mistakes=[Habit(name, question, count) for (question, name), count in commonest],
        due=schedule.order(filter(schedule.is_pressing, known), ""),
    )
