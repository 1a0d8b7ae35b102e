"""The terminal and the practice page make the same of the same answers."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from browsers import open_scripts
from quizsmith.runtime.streams import stream_key
from quizsmith.study.history import Answered
from quizsmith.study.schedule import Schedule, score

IDS = sorted((f"{t}.q{n}" for t in "abc" for n in range(3)), key=lambda id: stream_key("1", id))
HOURS = (0.25, 1, 12, 24, 60, 150, 400)
WAYS = [("right", 1, 0)] * 8 + [("right", 2, 0), ("follow-through", 1, 1), ("wrong", 2, 0)]
IN_THE_PAGE = """(cases) => cases.map(({ ids, attempts, now, exam }) => {
  const known = standingsAfter(attempts, exam ?? Infinity);
  const order = [];
  while (order.length < ids.length) {
    order.push(firstToAsk(ids.filter((id) => !order.includes(id)), known, [], now, false));
  }
  const rows = [...known].map(([id, s]) => [id, [s.mastery, s.isWeak, isPressing(s, now), s.due]]);
  const unseen = (count) => Array.from({ length: count }, (_, n) => `z.${n}`);
  const aims = [...Array(21).keys(), 200].map((count) =>
    todaysCount(neededToday([...ids, ...unseen(count)], known, now, exam ?? Infinity)));
  const ready = ids.map((_, n) => readiness(ids.slice(n, n + 2), known));
  const hurried = firstToAsk(ids, known, [], now, true);
  const claim = (id) => [!!known.get(id)?.isWeak, attempts.filter((a) => a.id === id).length];
  const claims = Object.fromEntries(ids.map((id) => [id, claim(id)]));
  return { standings: Object.fromEntries(rows), order, hurried, claims, aims, ready };
})"""


def generated(seed):
    """A history, as the terminal's schedule and as the page stores it."""
    draw, now = Random(seed), datetime(2027, 3, 1, tzinfo=UTC)
    answers, attempts = [], []
    for attempt in range(draw.randrange(30)):
        id, time, parts = draw.choice(IDS), now.timestamp(), []
        answered = draw.randint(1, 3)
        length = draw.choice([0, answered, answered, answered + 1])
        for label in "abc"[:answered]:
            outcome, tries, hints = draw.choice(WAYS)
            how = outcome, None, tries, hints, length
            parts.append(Answered(str(attempt), label, id, time, *how))
        answers += parts
        scores = {part.part: score(part) for part in parts}
        attempts.append({"id": id, "time": 1000 * time, "scores": scores, "parts": length})
        now += timedelta(hours=draw.choice(HOURS))
    exam = draw.choice([None, now + timedelta(hours=draw.choice(HOURS))])
    times = {"now": 1000 * now.timestamp(), "exam": exam and 1000 * exam.timestamp()}
    return Schedule(answers, now, exam), {"ids": IDS, "attempts": attempts, **times}


@pytest.fixture(scope="module")
def both():
    schedules, cases = zip(*map(generated, range(300)), strict=True)
    with open_scripts("schedule") as page:
        return list(zip(schedules, page.evaluate(IN_THE_PAGE, list(cases)), strict=True))


def test_they_agree_on_mastery_and_on_what_is_weak_and_due(both):
    for terminal, page in both:
        assert page["standings"].keys() == terminal.standings.keys()
        for id, standing in terminal.standings.items():
            *found, due = page["standings"][id]
            assert found == [standing.mastery, standing.is_weak, terminal.is_pressing(id)]
            assert due == pytest.approx(1000 * terminal.due(id).timestamp(), abs=1, rel=0)


def test_they_agree_on_what_comes_first_and_on_the_order_within_each_topic(both):
    for terminal, page in both:
        order = terminal.order(IDS, "1")
        assert page["order"][0] == order[0]
        for topic in "abc":
            assert [i for i in page["order"] if i[0] == topic] == [
                i for i in order if i[0] == topic
            ]


def test_they_agree_on_what_comes_first_when_time_is_short(both):
    too_many = [*IDS, *(f"z.{n}" for n in range(500))]
    hurried = [(terminal, page) for terminal, page in both if terminal.needed_today(too_many) > 20]
    for terminal, page in hurried:
        first = next(id for id in terminal.todays_order(too_many, "1") if id in IDS)
        assert page["claims"][page["hurried"]] == page["claims"][first]
    assert any(page["hurried"] != page["order"][0] for _, page in hurried)


def test_they_agree_on_the_days_aim_and_on_readiness(both):
    for terminal, page in both:
        scopes = [[*IDS, *(f"z.{n}" for n in range(count))] for count in (*range(21), 200)]
        assert page["aims"] == list(map(terminal.todays_count, scopes))
        assert page["ready"] == [terminal.readiness(IDS[n : n + 2]) for n in range(len(IDS))]
    assert {aim for _, page in both for aim in page["aims"]} == set(range(10, 21))
    assert len({word for _, page in both for word in page["ready"]}) == 4
