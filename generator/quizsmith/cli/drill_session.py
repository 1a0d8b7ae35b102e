"""Asks questions in a terminal, and saves each answer as it is judged."""

import time
import uuid
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from rich.console import RenderableType
from rich.rule import Rule
from rich.text import Text

from quizsmith.marking.judge import COSTS_A_TRY, EARNS_MARKS, Verdict, how_to_type, judge
from quizsmith.output.terminal import questions as terminal
from quizsmith.output.text import phrases
from quizsmith.record.question import Answer, DrawnQuestion, Part
from quizsmith.study.history import Answered, History

TRIES = 2

_LOOKS = {"right": "✓", "follow-through": "✓", "wrong": "✗"}
_COLOURS = {"✓": "green", "✗": "red", "?": "yellow"}


class Quit(Exception):
    """The student typed `quit`, or their input ended."""


@dataclass
class Session:
    history: History
    show: Callable[[Iterable[RenderableType]], None]
    ask: Callable[[str], str]
    """Raises `EOFError` at the end of input."""
    outcomes: dict[tuple[str, str], str] = field(default_factory=dict)

    def work_through(self, question: DrawnQuestion, heading: str) -> None:
        """The title may name the method, so it is kept for the working."""
        self.show([Text(), Rule(heading, align="left"), terminal.prose(question.prompt)])
        self.show(map(terminal.described, question.figures))
        attempt = uuid.uuid4().hex
        given: dict[str, Answer] = {}
        for part in question.parts:
            self.show([Text(), *terminal.asked(part)])
            _Turn(self, question, part, attempt, given).play()
        self.show([Text(), Text(f"Working: {question.title}", "bold")])
        for part in question.parts:
            self.show(
                [Text(f"({part.label})", "bold"), terminal.solution(question, part, marker=False)]
            )


@dataclass
class _Turn:
    session: Session
    question: DrawnQuestion
    part: Part
    attempt: str
    given: dict[str, Answer]
    tries: int = 0
    hints: int = 0
    mistake: str | None = None

    def play(self) -> None:
        while (typed := self._read("> ")) is not None:
            if self.part.kind == "text":
                return self._self_mark()
            verdict = judge(self.question, self.part, typed, self.given)
            if verdict.outcome in COSTS_A_TRY:
                self._save(verdict)
            # With two choices, a second try would be no test.
            is_last = self.tries >= (1 if len(self.part.choices) == 2 else TRIES)
            again = " Try again." * (verdict.outcome == "wrong" and not is_last)
            look = _LOOKS.get(verdict.outcome, "?")
            self._say(Text(f"{look} ", _COLOURS[look]) + terminal.inline(verdict.message + again))
            if verdict.outcome in EARNS_MARKS or is_last:
                break
        return None

    def _read(self, prompt: str) -> str | None:
        """An answer, once any hints are dealt with; None to skip."""
        while True:
            try:
                typed = self.session.ask(prompt).strip()
            except EOFError:
                raise Quit from None
            match typed.casefold():
                case "quit" | "exit" | "q":
                    raise Quit
                case "skip":
                    return None
                case "hint":
                    self._hint()
                case "help" | "?":
                    how = (
                        "Type your answer." if self.part.kind == "text" else how_to_type(self.part)
                    )
                    self._say(Text(f"{how} Or type hint, skip or quit."))
                case "" if self.part.kind == "text":
                    pass
                case _:
                    return typed

    def _hint(self) -> None:
        hints = phrases.hints(self.question, self.part)
        if self.hints >= len(hints):
            self._say(
                Text("There are no more hints." if hints else "This part has no hints.", "dim")
            )
            return
        self.hints += 1
        self._say(Text(f"Hint {self.hints} of {len(hints)}", "cyan"))
        self.session.show(terminal.working([hints[self.hints - 1]]))

    def _self_mark(self) -> None:
        self.session.show(terminal.verdict(self.part, marker=False))
        while (typed := self._read("Did your answer make these points? (y/n) ")) is not None:
            if typed.casefold() in ("y", "yes", "n", "no"):
                return self._save(Verdict("right" if typed[0] in "yY" else "wrong", ""))
        return None

    def _save(self, verdict: Verdict) -> None:
        self.tries += 1
        self.mistake = self.mistake or verdict.mistake
        label = self.part.label
        if verdict.answer is not None:
            self.given[label] = verdict.answer
        self.session.history.save(
            Answered(
                attempt=self.attempt,
                part=label,
                question=self.question.id,
                time=time.time(),
                outcome=verdict.outcome,
                mistake=self.mistake,
                tries=self.tries,
                hints=self.hints,
            )
        )
        self.session.outcomes[self.attempt, label] = verdict.outcome

    def _say(self, text: Text) -> None:
        self.session.show([text])
