import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import pairwise

import pytest

from quizsmith.study.history import Answered, History
from quizsmith.study.schedule import Schedule

NOW = datetime(2027, 3, 1, 12, tzinfo=UTC)


def answered(id, when, outcome="right", tries=1, hints=0):
    return Answered(f"{id} {when}", "a", id, when.timestamp(), outcome, None, tries, hints)


@pytest.mark.parametrize(
    ("days", "latest", "wait", "mastery", "is_weak"),
    [
        ([0], {}, 2.5, 1, False),
        ([0], {"outcome": "follow-through"}, 2.5, 1, False),
        ([0], {"hints": 1}, 1, 0.6, False),
        ([0], {"tries": 2}, 1, 0.6, False),
        ([0], {"outcome": "wrong"}, 1, 0, True),
        ([0, 2.5], {}, 6.25, 1, False),
        ([0, 3, 10], {}, 15.625, 1, False),
        ([0, 0.01, 0.02, 0.03], {}, 2.5, 1, False),
        ([0, 3, 10], {"hints": 1}, 1, 0.76, False),
        ([0, 3, 10], {"outcome": "wrong"}, 1, 0.4, True),
    ],
)
def test_only_an_unaided_answer_after_the_wait_stretches_it(days, latest, wait, mastery, is_weak):
    *earlier, last = (NOW + timedelta(days=day) for day in days)
    history = [*(answered("a.x", when) for when in earlier), answered("a.x", last, **latest)]
    schedule = Schedule(history, last)
    assert schedule.due("a.x") == last + timedelta(days=wait)
    standing = schedule.standings["a.x"]
    assert (standing.mastery, standing.is_weak) == (mastery, is_weak)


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
        asked = schedule.todays_order(ids, "1")[: schedule.todays_count(ids)]
        history += [answered(id, today) for id in asked]
    assert min(sum(answer.question == id for answer in history) for id in ids) >= 2


def test_every_missed_question_comes_before_any_that_is_only_due():
    history = [answered(id, NOW, "wrong") for id in ("a.x", "a.y")]
    history.append(answered("b.due", NOW - timedelta(days=30)))
    assert Schedule(history, NOW).order(["b.due", "a.x", "a.y"], "1")[-1] == "b.due"


def test_the_daily_count_is_one_that_a_person_could_meet():
    ids = [f"a.q{n}" for n in range(82)]
    assert Schedule([], NOW, NOW + timedelta(days=1)).todays_count(ids) == 20


def test_skipped_parts_count_against_mastery_and_an_older_history_still_opens(home):
    history = History()
    history.prepare()
    history.save(replace(answered("a.x", NOW), parts=4))
    standing = Schedule(history.answers(), NOW).standings["a.x"]
    assert (standing.mastery, standing.is_weak) == (0.25, True)
    with closing(sqlite3.connect(history.path)) as database:
        database.execute("DROP TABLE lengths")
    assert history.answers() == [answered("a.x", NOW)]
