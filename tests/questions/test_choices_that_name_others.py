import json

import pytest

from quizsmith import Pairing, Problem, Statement, question
from quizsmith.questions.bank import with_folders
from quizsmith.runtime.errors import InputError

PLAIN = ["The mean", "The median", "The mode"]
BY_LETTER = [
    "Both A and B",
    "Neither A nor B",
    "A and C only",
    "A, B and C",
    "A & C",
    "Only B",
    "(a) and (b)",
    "a and c",
    "**A** or **B**, but not **C**",
    "Both A and B are correct.",
    "A and B, since both are sums",
    "The same as B, for large samples",
    "Options 1 and 3",
    "Answers B and C",
    "The first two options",
]
ALL_THE_REST = ["Neither", "Both", "All of the above", "None of these.", "All three are true"]


def orders(own):
    return [own.sample(str(seed)).record().parts[0] for seed in range(12)]


def from_toml(folder, text):
    (folder / "one.toml").write_text(f'id = "own.one"\n{text}', encoding="utf-8")
    return orders(with_folders([folder]).question("own.one"))


def fixed(folder, choices, answer, prompt="Which?"):
    lines = f"prompt = '{prompt}'\nchoices = {json.dumps(choices)}\nanswer = {json.dumps(answer)}"
    return from_toml(folder, lines)


def python(ask, stem=""):
    def pose(draw):
        problem = Problem(stem)
        ask(problem)
        return problem

    return orders(question("own.one", title="", minutes=1)(pose))


def choosing(right, wrong, **options):
    return lambda p: p.choose("Which?", right, dict.fromkeys(wrong, ""), why="", **options)


@pytest.mark.parametrize("naming", [*BY_LETTER, *ALL_THE_REST, "Both 1 and 2", "The former"])
@pytest.mark.parametrize("is_multi", [False, True])
def test_a_fixed_question_keeps_its_order(tmp_path, naming, is_multi):
    choices = [*PLAIN, naming]
    for part in fixed(tmp_path, choices, [naming] if is_multi else naming):
        assert (list(part.choices), part.answer) == (choices, (3,) if is_multi else 3)


@pytest.mark.parametrize(
    "choices",
    [
        ["x", "y", "Both A and B"],
        ["x and y", "u and v", "Both A and B"],
        ["A mean", "A median", "A and B", "A, B and C"],
        ["Model A", "Model B", "Both A and B"],
    ],
)
def test_letters_in_the_other_choices_do_not_hide_one_that_names_them(tmp_path, choices):
    assert {part.choices for part in fixed(tmp_path, choices, "C")} == {tuple(choices)}


@pytest.mark.parametrize("naming", BY_LETTER)
def test_python_keeps_a_written_order_and_otherwise_asks_for_one(naming):
    choices = (*PLAIN, naming)
    for ask in (
        choosing(naming, PLAIN, written=choices),
        lambda p: p.select("Which?", [Statement(c, c == naming, "") for c in choices]),
        lambda p: p.match("Match.", [Pairing("Skewed", naming, "")], choices=choices),
    ):
        assert {part.choices for part in python(ask)} == {choices}
    with pytest.raises(InputError, match=r"names other choices.*order=\["):
        python(choosing(naming, PLAIN))


@pytest.mark.parametrize("naming", ALL_THE_REST)
def test_a_choice_about_all_the_others_comes_last(naming):
    assert {part.answer for part in python(choosing(naming, PLAIN))} == {3}


def test_a_pool_cannot_name_its_own_items_by_letter(tmp_path):
    items = "".join(
        f'[[part.item]]\ntext = "{text}"\nanswer = {str(text != "The mode").lower()}\n'
        for text in [*PLAIN, "Both A and B"]
    )
    with pytest.raises(InputError, match=r"one.toml.*Write out what it stands for"):
        from_toml(tmp_path, f'[[part]]\nkind = "multi"\nprompt = "Which?"\n{items}')


@pytest.mark.parametrize(
    ("prompt", "choices"),
    [
        ("Which merge first?", ["A and B", "A and C", "B and C", "They tie"]),
        ("Which is nearest?", ["A", "B", "C"]),
        ("Which are core points?", ["P and Q", "The outlier", "The centre"]),
        ("Of points A, B and C, which merge?", ["A and B", "The farthest two", "No pair"]),
        ("Which are independent?", ["$A$ and $B$", "No two events", "Every pair"]),
        ("Where is it?", ["Above the mean", "Below the mean", "A long way off"]),
        ("What are the roots?", ["1 and 3", "2", "There are none"]),
        ("Which is the sum?", ["a + b", "ab", "2a"]),
    ],
)
def test_ordinary_choices_are_shuffled(tmp_path, prompt, choices):
    assert len({part.choices for part in fixed(tmp_path, choices, choices[0], prompt)}) > 1
    assert len({part.choices for part in python(choosing(choices[0], choices[1:]), prompt)}) > 1


@pytest.mark.parametrize(
    "pair",
    [
        ("0.5", "$0.5$"),
        ("0.5", ".50"),
        ("-2", "$-2$"),
        ("x+y", "$x + y$"),
        ("mean", "*mean*"),
        ("$x^2$", "$x^{2}$"),
        ("caf\u00e9", "cafe\u0301"),
    ],
)
def test_choices_that_print_alike_are_refused(tmp_path, pair):
    with pytest.raises(InputError, match=r"one.toml.*print alike"):
        fixed(tmp_path, [*pair, "other"], "other")
    with pytest.raises(InputError, match="print alike"):
        python(choosing("other", pair))


@pytest.mark.parametrize(
    "pair", [("0.5", "1/2"), ("`0.5`", "`0.50`"), ("10", "100"), ("$x$", r"$\mathbf{x}$")]
)
def test_choices_that_print_differently_are_kept(tmp_path, pair):
    assert set(fixed(tmp_path, list(pair), pair[0])[0].choices) == set(pair)
