"""Choices that the paper prints without letters go by their own names everywhere."""

import pytest
from rich.console import Console, Group

from quizsmith.marking.typed import read_letters
from quizsmith.output.terminal.questions import asked
from quizsmith.output.text import phrases
from quizsmith.record.labels import as_on_paper, with_names
from quizsmith.record.question import Part, WrongAnswer, answer_text
from quizsmith.study.rows import wrong_rows


def part_with(kind, choices, answer, **more):
    return Part(kind=kind, prompt="Which?", points=1, choices=tuple(choices), answer=answer, **more)


@pytest.mark.parametrize(
    ("kind", "choices", "answer", "brief", "full"),
    [
        ("choice", "PQRS", 3, "S", "**S**"),
        ("multi", "PQRS", (0, 2), "P, R", "**P, R**"),
        ("multi", "ABCD", (1, 3), "B, D", "**B, D**"),
        ("multi", "PQRS", (), "none", "**none**"),
        ("choice", "CAB", 0, "A (C)", "**A**. C"),
        ("order", "PQ", (1, 0), "B, A (Q, P)", "**B, A**. Q → P"),
    ],
)
def test_a_key_names_the_answer_as_the_paper_does(kind, choices, answer, brief, full):
    part = part_with(kind, choices, answer)
    assert (phrases.brief_answer(part), phrases.full_answer(part)) == (brief, full)
    assert read_letters(as_on_paper(part, answer), part) == answer


def test_mistakes_and_verdicts_use_the_names_and_stored_answers_keep_their_letters():
    part = part_with("multi", "PQ", (0,), mistakes=(WrongAnswer(name="swapped", answer=(1,)),))
    assert list(phrases.wrong_answers(part)) == ["Q: swapped."]
    assert list(phrases.verdicts(part)) == ["P: yes.", "Q: no."]
    assert wrong_rows(part, (0, 1)) == ["**Q** does not apply."]
    assert answer_text(part, part.answer) == "A"


@pytest.mark.parametrize(
    ("typed", "shown"), [("A, C", "P, R"), ("b", "Q"), ("Q", "Q"), ("a blot", "a blot")]
)
def test_a_reading_is_shown_by_name(typed, shown):
    assert with_names(typed, "PQR") == shown


def test_the_terminal_gives_names_no_letters():
    console = Console(width=60)
    with console.capture() as shown:
        console.print(Group(*asked(part_with("choice", "ABC", 0))))
    assert shown.get().split()[-3:] == ["A", "B", "C"]
