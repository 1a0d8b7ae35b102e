import pytest

from printed import picked
from quizsmith.questions.bank import Bank
from quizsmith.runtime.errors import InputError

HEAD = 'id = "own.one"\ntitle = "One"\nminutes = 1\n'


@pytest.fixture
def draws(tmp_path):
    def load(text):
        (tmp_path / "own").mkdir()
        (tmp_path / "own" / "topic.toml").write_text('title = "Own"\nposition = 1')
        (tmp_path / "own" / "one.toml").write_text(HEAD + text)
        question = Bank((tmp_path,)).question("own.one")
        return [question.sample(str(seed)).record() for seed in range(25)]

    return load


def part(kind, items, extra=""):
    return f'[[part]]\nkind = "{kind}"\nprompt = "Well?"\n{extra}\nitem = [{", ".join(items)}]\n'


def test_shuffling_keeps_each_kind_of_answer_right(draws):
    numbers = range(1, 7)
    parity = {n: "odd" if n % 2 else "even" for n in numbers}
    text = (
        part("order", [f'{{text = "{n}"}}' for n in numbers])
        + part(
            "multi", [f'{{text="{n}", answer={str(n > 3).lower()}, why="{n}"}}' for n in numbers]
        )
        + part("match", [f'{{text = "{n}", answer = "{parity[n]}"}}' for n in numbers])
    )
    for question in draws(text):
        order, multi, match = question.parts
        assert picked(order) == sorted(order.choices) != list(order.choices)
        assert picked(multi) == [choice for choice in multi.choices if int(choice) > 3]
        assert multi.reasons == multi.choices
        assert picked(match) == [parity[int(item)] for item in match.items]


def test_a_case_fills_the_stem_the_choices_and_the_model_answer(draws):
    text = """prompt = "Take {{ n }}."
        case = [{n = 1, kind = "odd"}, {n = 2, kind = "even"}]
        [[part]]
        kind = "choice"
        prompt = "Which?"
        choices = ["odd", "even"]
        answer = "{{ kind }}"
        [[part]]
        kind = "text"
        prompt = "Why?"
        answer = "{{ n }} is {{ kind }}."
        marking = ["says {{ kind }}"]
    """
    seen = {(q.prompt, picked(q.parts[0]), q.parts[1].answer) for q in draws(text)}
    assert seen == {("Take 1.", "odd", "1 is odd."), ("Take 2.", "even", "2 is even.")}


def test_items_of_one_group_never_meet(draws):
    items = ['{text="p", group="g"}', '{text="q", group="g"}', '{text="r"}']
    assert all("r" in q.parts[0].choices for q in draws(part("order", items, "count = 2")))


def test_an_answer_that_is_not_a_choice_is_refused(draws):
    with pytest.raises(InputError, match=r'one\.toml, part 1: in item 1, "c" is not one of'):
        draws(part("choice", ['{text = "p", answer = "c"}'], 'choices = ["a", "b"]'))
