"""Asks a drill's questions in a terminal."""

import sys
from contextlib import suppress

import click
from rich.rule import Rule
from rich.text import Text

from quizsmith.cli.console import display
from quizsmith.marking.judge import how_to_type
from quizsmith.output.terminal import questions as terminal
from quizsmith.output.text.trail import asked_as, checkpoints
from quizsmith.record.question import DrawnQuestion
from quizsmith.study.slips import find_slip, said
from quizsmith.study.turns import Sitting, Turn

_QUIT = ("quit", "exit", "q")
_LOOKS = {"right": "✓", "follow-through": "✓", "wrong": "✗"}
_COLOURS = {"✓": "green", "✗": "red", "?": "yellow"}


def work_through(sitting: Sitting, question: DrawnQuestion, heading: str) -> None:
    """Raises `EOFError` if the student quits. The title may name the method, so it comes last."""
    display([Text(), Rule(heading, align="left"), terminal.prose(question.prompt)])
    display(map(terminal.described, question.figures))
    for turn in sitting.turns(question):
        display([Text(), *terminal.asked(turn.part)])
        _play(turn)
    display([Text(), Text(f"Working: {question.title}", "bold")])
    for part in question.parts:
        display([Text(f"({part.label})", "bold"), terminal.solution(question, part, marker=False)])


def _play(turn: Turn) -> None:
    while not turn.is_over and (typed := _read(turn, "> ")) is not None:
        if turn.part.kind == "text":
            return _self_mark(turn)
        verdict = turn.answer(typed)
        again = " Try again." * (verdict.outcome == "wrong" and not turn.is_over)
        look = _LOOKS.get(verdict.outcome, "?")
        display([Text(f"{look} ", _COLOURS[look]) + terminal.inline(verdict.message + again)])
        if verdict.outcome != "wrong":
            continue
        if turn.is_over:
            _explain_rows(turn)
        elif not verdict.mistake and checkpoints(turn.question, turn.part):
            display([Text("Type slip to find the step that went astray.", "dim")])
    return None


def _explain_rows(turn: Turn) -> None:
    rows = turn.wrong_rows()
    display(map(terminal.inline, rows))
    if rows and not any(turn.part.reasons):
        display([terminal.solution(turn.question, turn.part, marker=False)])


def _find_slip(turn: Turn) -> None:
    question, part = turn.question, turn.part
    if not (steps := checkpoints(question, part)):
        return display([Text("This part has no values on the way to check. Try a hint.", "dim")])
    if not turn.tries:
        return display([Text("Give your answer first.", "dim")])
    display([Text("Type the values that you got on the way. Press Enter to leave one out.")])
    typed: dict[str, str] = {}
    for step in steps:
        while True:
            typed[step.name] = _line(f"{terminal.inline(asked_as(step)).plain}: ").strip()
            if typed[step.name].casefold() in _QUIT:
                raise EOFError
            slip = find_slip(question, part, typed, turn.given)
            if slip.outcome != "unreadable":
                break
            display([terminal.inline(said(question, part, slip))])
        if slip.outcome in ("astray", "rounded"):
            break
    return display([terminal.inline(said(question, part, slip))])


def _self_mark(turn: Turn) -> None:
    display(terminal.verdict(turn.part, marker=False))
    while (typed := _read(turn, "Did your answer make these points? (y/n) ")) is not None:
        if typed.casefold() in ("y", "yes", "n", "no"):
            return turn.self_mark(typed[0] in "yY")
    return None


def _read(turn: Turn, prompt: str) -> str | None:
    """An answer, once any hints are dealt with; None to skip."""
    is_written = turn.part.kind == "text"
    while True:
        typed = _line(prompt).strip()
        match typed.casefold():
            case word if word in _QUIT:
                raise EOFError
            case "skip":
                return None
            case "hint":
                _hint(turn)
            case "slip":
                _find_slip(turn)
            case "answer" if not is_written:
                turn.give_up()
                display([terminal.solution(turn.question, turn.part, marker=False)])
                return None
            case "help" | "?":
                how = "Type your answer." if is_written else how_to_type(turn.part)
                display([Text(f"{how} Or type hint, slip, answer, skip or quit.")])
            case _ if typed or not is_written:
                return typed


def _hint(turn: Turn) -> None:
    hint, count = turn.hint()
    if hint:
        display([Text(f"Hint {turn.hints} of {count}", "cyan"), *terminal.working([hint])])
    else:
        display([Text("There are no more hints." if count else "This part has no hints.", "dim")])


def _line(prompt: str) -> str:
    if sys.stdin.isatty():
        with suppress(ImportError):  # Windows has no readline, and edits lines without it.
            import readline  # noqa: F401
        return input(prompt)
    line = sys.stdin.buffer.readline().decode(errors="replace")
    if not line:
        raise EOFError
    click.echo(prompt + line.strip()[:200])
    return line
