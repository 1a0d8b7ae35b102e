"""`check` finds wording that gives an answer away."""

import pytest

from quizsmith.questions.bank import Bank, built_in
from quizsmith.questions.contract import check
from quizsmith.questions.contract.tells import Tally, Tells

FRUITS = ["apples", "pears", "plums", "figs", "limes", "dates"]


def statements(fruits, hedged_is, id="own.one"):
    items = [
        f'{{text = "{fruit} {word} ripen.", answer = {str(answer).lower()}}}'
        for fruit in fruits
        for word, answer in [("can", hedged_is(fruit)), ("always", not hedged_is(fruit))]
    ]
    return (
        f'id = "{id}"\npractice = true\n[[part]]\nkind = "multi"\nprompt = "Which?"\n'
        f"item = [{', '.join(items)}]"
    )


def faults(folder, text):
    (folder / "one.toml").write_text(text)
    return " | ".join(check(Bank((folder,)).question("own.one"), 60).faults)


def test_hedges_that_mark_the_truth_are_a_fault(tmp_path):
    assert "right for 12 of 12 statements" in faults(tmp_path, statements(FRUITS, lambda _: True))
    assert faults(tmp_path, statements(FRUITS, lambda fruit: fruit in FRUITS[:3])) == ""


@pytest.mark.parametrize("kind", ["choice", "match"])
def test_items_that_echo_their_answers_are_a_fault(tmp_path, kind):
    def pool(cut, heat):
        items = [
            f'{{text = "The {fruit} are {word}.", answer = "{answer}"}}'
            for fruit in FRUITS
            for word, answer in [(cut, "Slicing"), (heat, "Roasting")]
        ]
        return (
            f'id = "own.one"\npractice = true\n[[part]]\nkind = "{kind}"\nprompt = "Which?"\n'
            f'choices = ["Slicing", "Roasting"]\nitem = [{", ".join(items)}]'
        )

    assert 'echo a word of their answer ("roasted")' in faults(tmp_path, pool("cut", "roasted"))
    assert "echo" not in faults(tmp_path, pool("cut", "baked"))


def test_a_bank_fails_as_a_whole_though_each_question_passes(run, tmp_path):
    for number in range(9):
        text = statements(FRUITS, lambda fruit: fruit in FRUITS[:4], f"own.q{number}")
        (tmp_path / f"{number}.toml").write_text(text)
    result = run("check", "--bank", str(tmp_path), "--draws", "40", "--jobs", "1")
    assert "9 of 9 questions pass" in result.stdout
    assert "(67%)" in result.stdout
    assert result.exit_code == 1


def test_hedges_tell_nothing_in_the_built_in_pools():
    total = Tally()
    for question in (q for q in built_in().questions if q.halves):
        tells = Tells()
        for seed in range(40):
            tells.add(question.sample(str(seed)).record())
        total += tells.hedges
    assert total.of > 100
    assert 0.4 < total.share < 0.55
