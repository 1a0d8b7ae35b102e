"""Pools are split between exams and practice."""

import tomllib

import pytest

from quizsmith.questions.bank import Bank, built_in
from quizsmith.questions.contract import check
from quizsmith.questions.contract.halves import check_halves

POOLED = [question for question in built_in().questions if question.halves]


@pytest.fixture
def own(tmp_path_factory):
    def load(items, top=""):
        folder = tmp_path_factory.mktemp("bank")
        (folder / "one.toml").write_text(
            f'id = "own.one"\n{top}\n[[part]]\nkind = "text"\nprompt = "Well?"\n'
            f"marking = ['says so']\nitem = [{', '.join(items)}]"
        )
        return Bank((folder,)).question("own.one")

    return load


def items(numbers, extra=lambda n: ""):
    return [f'{{text = "Item {n}", answer = "{n}"{extra(n)}}}' for n in numbers]


def drawn(question):
    return {int(question.draw(n).record().parts[0].answer) for n in range(250)}


def test_a_pool_without_marks_is_split_and_no_edit_moves_another_item(own):
    pool = own(items(range(24)))
    exam, practice = drawn(pool), drawn(pool.for_practice())
    assert exam | practice == set(range(24))
    assert not exam & practice
    edited = own(items(range(30, 2, -1)))
    assert drawn(edited) & set(range(24)) == exam - {0, 1, 2}


def test_a_group_is_in_one_half(own):
    exam = drawn(own(items(range(40), lambda n: f', group = "g{n // 2}"')))
    assert 0 < len(exam) < 40
    assert all(n ^ 1 in exam for n in exam)


@pytest.mark.parametrize(
    ("marked", "top", "exam", "practice"),
    [
        ({0}, "", {1, 2}, {0}),
        ({0, 1, 2}, "", {0, 1, 2}, {0, 1, 2}),
        ({0}, "practice = true", {0, 1, 2}, {0, 1, 2}),
    ],
)
def test_marks_say_which_items_are_for_practice(own, marked, top, exam, practice):
    pool = own(items(range(3), lambda n: ", practice = true" * (n in marked)), top)
    assert (drawn(pool), drawn(pool.for_practice())) == (exam, practice)


def test_exams_use_all_of_a_pool_that_is_too_small_to_split(own):
    pool = own(items(range(7)))
    assert drawn(pool) == set(range(7))
    assert list(pool.halves(frozenset()).left_out) == ["a"]


def test_check_finds_a_fault_in_the_practice_half(own):
    broken = '{text = "{{ missing }}", answer = "0", practice = true}'
    (fault,) = check_halves(own([*items([1]), broken]), 5).faults
    assert "in practice" in fault
    assert "(`practice=True` `seed=0`)" in fault


@pytest.mark.parametrize("question", POOLED, ids=lambda question: question.id)
def test_each_half_of_a_built_in_pool_has_twelve_items_and_meets_the_contract(question):
    written = tomllib.loads(question.source.read_text("utf-8"))
    for part in written["part"]:
        marks = [item.get("practice", False) for item in part.get("item") or written["case"]]
        assert part["kind"] == "order" or min(marks.count(True), marks.count(False)) >= 12
    halves = question.halves(frozenset())
    assert (halves.left_out, halves.shared) == ({}, 0)
    assert check(question.for_practice(), 20).faults == []
