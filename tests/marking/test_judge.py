import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizsmith.marking.judge import judge
from quizsmith.questions.bank import built_in
from quizsmith.record.question import answer_text
from typed_answers import CASES, QUESTIONS


@pytest.mark.parametrize(
    ("name", "label", "earlier", "outcome", "mistake", "typed"), CASES, ids=lambda v: str(v)[:20]
)
def test_typed_answers(name, label, earlier, outcome, mistake, typed):
    question = QUESTIONS[name]
    verdict = judge(question, question.parts["abcde".index(label)], typed, earlier)
    assert (verdict.outcome, verdict.mistake) == (outcome, mistake)


def test_an_ambiguous_answer_is_told_both_readings():
    question = QUESTIONS["1234.57"]
    assert "1234 or 1.234" in judge(question, question.parts[0], "1,234", {}).message


@given(st.text("0123456789.,-+*/^()√e% x−", max_size=14) | st.text(max_size=8))
def test_whatever_is_typed_gets_a_verdict(typed):
    for question in (QUESTIONS["z"], QUESTIONS["letters"]):
        for part in question.parts:
            assert judge(question, part, typed, {"a": 1}).message


@pytest.mark.parametrize("item", built_in().questions, ids=lambda item: item.id)
def test_each_key_is_right_and_each_listed_mistake_is_wrong_and_named(item):
    for seed in "123":
        question = item.sample(seed).record()
        for part in (part for part in question.parts if part.kind != "text"):
            assert judge(question, part, answer_text(part, part.answer), {}).outcome == "right"
            for mistake in part.mistakes:
                verdict = judge(question, part, answer_text(part, mistake.answer), {})
                assert (verdict.outcome, bool(verdict.mistake)) == ("wrong", True)
