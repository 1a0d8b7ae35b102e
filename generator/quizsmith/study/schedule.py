"""What the history says of each question, and so what to ask next.

The practice page has the same rule, in templates/web/schedule.js.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from quizsmith.marking.judge import EARNS_MARKS
from quizsmith.runtime.streams import stream_key
from quizsmith.study.history import Answered

USUAL_COUNT = 10
MOST_IN_A_DAY = 20
WEAK = 0.6

_READY = 0.8
_HELPED = 0.6
"""What a part scores if it took a hint or a second try."""
_LATEST_WEIGHT = 0.6
_STRETCH = 2.5
_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Standing:
    mastery: float
    """From 0 to 1: the recent scores, the latest counting most."""
    last_seen: datetime
    wait: timedelta
    was_missed: bool

    @property
    def is_weak(self) -> bool:
        return self.was_missed or self.mastery < WEAK


def score(part: Answered) -> float:
    if part.outcome not in EARNS_MARKS:
        return 0
    return _HELPED if part.hints or part.tries > 1 else 1


class Schedule:
    def __init__(
        self, answers: Iterable[Answered], now: datetime, exam: datetime | None = None
    ) -> None:
        self._now = now
        self._exam = exam
        self._attempts: Counter[str] = Counter()
        self.standings: dict[str, Standing] = {}
        self.mistakes: Counter[tuple[str, str]] = Counter()
        """How often each was made, by question and name."""
        attempts = defaultdict(list)
        for answer in answers:
            attempts[answer.attempt].append(answer)
            if answer.mistake:
                self.mistakes[answer.question, answer.mistake] += 1
        for parts in sorted(attempts.values(), key=lambda parts: parts[-1].time):
            self._review(parts)

    def due(self, id: str) -> datetime:
        """After its wait; but no later than halfway to the exam, or half a day if that is more."""
        last, wait = self.standings[id].last_seen, self.standings[id].wait
        return last + (min(wait, max(_DAY, self._exam - last) / 2) if self._exam else wait)

    def is_pressing(self, id: str) -> bool:
        return id in self.standings and (self.standings[id].is_weak or self.due(id) <= self._now)

    def needed_today(self, ids: Sequence[str]) -> int:
        """Enough to clear what is due, and to meet every question with time to see it again."""
        if self._exam is None:
            return 0
        days = max(1, (self._exam - self._now).days * 2 // 3)
        unseen = sum(id not in self.standings for id in ids)
        return sum(map(self.is_pressing, ids)) + math.ceil(unseen / days)

    def todays_count(self, ids: Sequence[str]) -> int:
        """What is needed, as far as a person can do it in a day."""
        return min(MOST_IN_A_DAY, max(USUAL_COUNT, self.needed_today(ids)))

    def readiness(self, ids: Iterable[str]) -> str:
        """Of a topic with these questions, in words."""
        found = [self.standings.get(id) for id in ids]
        seen = [standing for standing in found if standing]
        if not seen:
            return "not started"
        if any(standing.is_weak for standing in seen):
            return "needs work"
        mastery = sum(standing.mastery for standing in seen) / len(found)
        return "ready" if len(seen) == len(found) and mastery > _READY - 1e-9 else "on the way"

    def order(self, ids: Iterable[str], seed: str) -> list[str]:
        """Weak questions, then due, then unseen, then the rest; within each, topics in turn."""
        tiers: list[list[str]] = [[], [], [], []]
        for id in sorted(ids, key=lambda id: (*self._urgency(id), stream_key(seed, id))):
            tiers[self._tier(id)].append(id)
        return [id for tier in tiers for id in interleaved(tier)]

    def todays_order(self, ids: Sequence[str], seed: str) -> list[str]:
        """If the day is too short for all, the weak come first and then the least practised."""
        order = self.order(ids, seed)
        if self.needed_today(ids) > MOST_IN_A_DAY:
            order.sort(key=lambda id: (self._tier(id) > 0, self._attempts[id]))
        return order

    def _tier(self, id: str) -> int:
        if id not in self.standings:
            return 2
        return 0 if self.standings[id].is_weak else 1 if self.is_pressing(id) else 3

    def _urgency(self, id: str) -> tuple[float, float]:
        if id not in self.standings:
            return 0, 0
        standing = self.standings[id]
        return standing.mastery if standing.is_weak else 1, self.due(id).timestamp()

    def _review(self, parts: Sequence[Answered]) -> None:
        self._attempts[parts[0].question] += 1
        before = self.standings.get(parts[0].question)
        when, scores = datetime.fromtimestamp(parts[-1].time, UTC), list(map(score, parts))
        scores += [0] * (parts[-1].parts - len(parts))  # Those that were skipped.
        mastery = sum(scores) / len(scores)
        if before:
            mastery = _LATEST_WEIGHT * mastery + (1 - _LATEST_WEIGHT) * before.mastery
        wait = before.wait if before else _DAY
        if min(scores) < 1:
            wait = _DAY
        elif not before or when >= before.last_seen + wait:  # An early answer proves little.
            wait *= _STRETCH
        # Rounded as on the page, so that a last binary digit cannot make a question weak.
        mastery = math.floor(1e6 * mastery + 0.5) / 1e6
        self.standings[parts[0].question] = Standing(mastery, when, wait, 0 in scores)


def interleaved(ids: Sequence[str]) -> Iterator[str]:
    """Each topic's first question, then each topic's second, and so on."""
    turns: Counter[str] = Counter()
    ranked: list[tuple[int, int, str]] = []
    for id in ids:
        topic = id.partition(".")[0]
        ranked.append((turns[topic], len(ranked), id))
        turns[topic] += 1
    return (id for _, _, id in sorted(ranked))
