"""What credit rules pay."""

from dataclasses import replace
from itertools import product

import pytest

from quizsmith.marking.credit import credited, share_right
from quizsmith.marking.scripts import MarkedPart
from quizsmith.record.exam import CreditRule, ExamQuestion, Slot
from quizsmith.record.question import Part, WrongAnswer

MISTAKES = (
    WrongAnswer(name="n", answer=3, accept=(2.9, 3.1)),
    WrongAnswer(name="root; or sign", answer=5, accept=(4.9, 5.1)),
    WrongAnswer(name="mean", answer=3.1, accept=(3.05, 3.2)),
)
NUMBER = Part(
    label="a", kind="number", prompt="", points=2, answer=1, accept=(1, 1), mistakes=MISTAKES
)
QUESTION = ExamQuestion(
    id="q", title="", minutes=1, prompt="", parts=(NUMBER,), steps=(), slot=Slot(id="q")
)


def wrong(typed, name=None, ids="", part=NUMBER):
    return MarkedPart("1a", QUESTION, part, typed, "wrong", 0, name, ids=tuple(ids.split()))


def rule(mistake, marks=None, **rest):
    return CreditRule(on="mistake", mistake=mistake, marks=marks, **rest)


def lettered(kind, answer):
    return Part(kind=kind, prompt="", points=2, answer=answer, choices=tuple("wxyz"))


N, EITHER = wrong("3", "n", "n"), wrong("5", "root; or sign", "root sign")
BOTH, OVERLAP = wrong("9", "n; and root", "n root"), wrong("3.08", "n", "n")
HERE = ("q", 0)


@pytest.mark.parametrize(
    ("marked", "rules", "marks"),
    [
        (N, [], 0),
        (N, [rule("n", 1.5)], 1.5),
        (N, [rule("n", share=0.25)], 0.5),
        (N, [rule("n", 1.5), rule("n", 1)], 1),
        (N, [rule("n", 1.5, question=HERE), rule("n", 1)], 1.5),
        (N, [rule("n", 0, question=HERE, part="a"), rule("n", 1, question=HERE)], 0),
        (N, [rule("n", 1.5, question=("q", 1)), rule("n", 1, question=HERE, part="b")], 0),
        (wrong("7"), [rule("n", 1.5)], 0),
        (replace(N, outcome="awarded"), [rule("n", 1.5)], 0),
        (EITHER, [rule("n", 1)], 0),
        (EITHER, [rule("root", 1), rule("sign", 1)], 1),
        (EITHER, [rule("root", 1)], None),
        (OVERLAP, [rule("n", 1.5)], None),
        (BOTH, [rule("n", 1.5), rule("root", 1)], 0.5),
        (BOTH, [rule("n", 1.5)], 0),
        (wrong("A", part=lettered("multi", (0, 1))), [CreditRule(on="partly-right")], 1),
    ],
)
def test_rules_give_these_marks_or_ask(marked, rules, marks):
    result = credited(marked, rules)
    assert (result.marks, bool(result.query)) == (marks, marks is None)


def test_a_rule_settles_a_close_answer():
    close = replace(wrong("1"), outcome="close", marks=None, query="it is close")
    assert credited(close, [rule("n", 1)]) == close
    assert credited(close, [CreditRule(on="close", share=0.5)]) == replace(close, marks=1, query="")


@pytest.mark.parametrize(
    ("kind", "key", "answer", "share"),
    [
        ("multi", (0, 1), (0, 1, 2), 0.5),
        ("multi", (0, 1), (0, 2), 0),
        ("multi", (0, 1), (), 0),
        ("order", (0, 1, 2, 3), (1, 0, 2, 3), 4 / 6),
        ("order", (0, 1, 2, 3), (3, 2, 1, 0), 0),
        ("match", (0, 1, 2, 3), (1, 0, 2, 3), 0.5),
        ("match", (0, 0, 0, 1), (0, 0, 0, 0), 0),
    ],
)
def test_a_partly_right_answer_earns_its_share(kind, key, answer, share):
    assert share_right(lettered(kind, key), answer) == pytest.approx(share)


def test_ticking_everything_never_pays():
    keys = {tuple(sorted(set(picks))) for picks in product(range(4), repeat=3)} | {()}
    assert {share_right(lettered("multi", key), (0, 1, 2, 3)) for key in keys} == {0}
