from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest
from fsrs import Rating

from quizsmith.study.history import Answered
from quizsmith.study.schedule import Schedule, rating

NOW = datetime(2027, 3, 1, 12, tzinfo=UTC)


def answered(id, when, outcome="right", tries=1, hints=0):
    return Answered(f"{id} {when}", "a", id, when.timestamp(), outcome, None, tries, hints)


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        ({}, Rating.Good),
        ({"outcome": "follow-through"}, Rating.Good),
        ({"hints": 1}, Rating.Hard),
        ({"tries": 2}, Rating.Hard),
        ({"outcome": "wrong"}, Rating.Again),
    ],
)
def test_hints_and_second_tries_lower_the_rating(how, expected):
    assert rating([answered("a.x", NOW), answered("a.x", NOW, **how)]) == expected


def test_weak_comes_before_due_before_unseen_before_known():
    history = [
        answered("a.known", NOW),
        answered("b.due", NOW - timedelta(days=30)),
        answered("c.weak", NOW, "wrong"),
    ]
    order = Schedule(history, NOW).order(["a.known", "b.due", "c.weak", "d.unseen"], "1")
    assert order == ["c.weak", "b.due", "d.unseen", "a.known"]


def test_topics_are_interleaved():
    order = Schedule([], NOW).order([f"{topic}.{n}" for topic in "abc" for n in range(4)], "1")
    assert all(first[0] != second[0] for first, second in pairwise(order))


def test_a_well_known_question_still_comes_due_before_the_exam():
    history = [answered("a.x", NOW - timedelta(days=days)) for days in (60, 40, 20, 0)]
    exam = NOW + timedelta(days=9)
    assert Schedule(history, NOW, exam).due("a.x") < exam < Schedule(history, NOW).due("a.x")


def test_following_the_daily_count_shows_everything_twice_before_the_exam():
    ids = [f"t{n % 13}.q{n}" for n in range(80)]
    history = []
    for day in range(9):
        today = NOW + timedelta(days=day)
        schedule = Schedule(history, today, NOW + timedelta(days=8.5))
        history += [
            answered(id, today) for id in schedule.order(ids, "1")[: schedule.todays_count(ids)]
        ]
    assert min(sum(answer.question == id for answer in history) for id in ids) >= 2
