"""The rules of answering in a drill: tries, hints, and saving each answer as it is judged."""

import time
import uuid
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from quizsmith.marking.judge import COSTS_A_TRY, EARNS_MARKS, Verdict, judge
from quizsmith.output.text.hints import ladder
from quizsmith.record.question import Answer, DrawnQuestion, Part, Step
from quizsmith.study.history import Answered, History
from quizsmith.study.rows import wrong_rows

TRIES = 2


@dataclass
class Sitting:
    history: History
    earned: dict[tuple[str, str], bool] = field(default_factory=dict)
    """Whether each part that was answered is right, by attempt and label."""

    def turns(self, question: DrawnQuestion) -> Iterator["Turn"]:
        """One attempt. Its parts share their answers, so that a later one can follow through."""
        attempt = uuid.uuid4().hex
        given: dict[str, Answer] = {}
        return (Turn(self, question, part, attempt, given) for part in question.parts)


@dataclass
class Turn:
    sitting: Sitting
    question: DrawnQuestion
    part: Part
    attempt: str
    given: dict[str, Answer]
    tries: int = 0
    hints: int = 0
    mistake: str | None = None
    is_over: bool = False
    tried: list[Answer | None] = field(default_factory=list)

    def answer(self, typed: str) -> Verdict:
        verdict = judge(self.question, self.part, typed, self.given)
        if verdict.outcome == "wrong" and verdict.answer in self.tried:
            return Verdict("doubtful", "You have tried that answer already. It costs no try.")
        if verdict.outcome in COSTS_A_TRY:
            self.tried.append(verdict.answer)
            self._save(verdict)
        # With two choices, a second try would be no test.
        allowed = 1 if len(self.part.choices) == 2 else TRIES
        self.is_over = verdict.outcome in EARNS_MARKS or self.tries >= allowed
        if verdict.outcome == "wrong" and (wrong := len(self.wrong_rows())):
            rows = len(self.part.items or self.part.choices)
            count = f" {wrong} of the {rows} rows {'is' if wrong == 1 else 'are'} wrong."
            return replace(verdict, message=verdict.message + count)
        return verdict

    def wrong_rows(self) -> list[str]:
        """Of the latest try. They give the answer away."""
        answer = self.given.get(self.part.label)
        return [] if answer is None else wrong_rows(self.part, answer)

    def give_up(self) -> None:
        """To ask for the answer is to miss the part."""
        self.self_mark(is_right=False)

    def self_mark(self, is_right: bool) -> None:
        """For a written answer, which the student compares with the model."""
        self._save(Verdict("right" if is_right else "wrong", ""))
        self.is_over = True

    def hint(self) -> tuple[Step | None, int]:
        """The next, if any is left; and how many the part has."""
        hints = ladder(self.question, self.part)
        if self.hints == len(hints):
            return None, len(hints)
        self.hints += 1
        return hints[self.hints - 1], len(hints)

    def _save(self, verdict: Verdict) -> None:
        self.tries += 1
        self.mistake = self.mistake or verdict.mistake
        if verdict.answer is not None:
            self.given[self.part.label] = verdict.answer
        key = self.attempt, self.part.label
        how = verdict.outcome, self.mistake, self.tries, self.hints
        row = (*key, self.question.id, time.time(), *how)
        self.sitting.history.save(Answered(*row, parts=len(self.question.parts)))
        self.sitting.earned[key] = verdict.outcome in EARNS_MARKS
