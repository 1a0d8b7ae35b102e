import re

import pytest

from quizsmith import Formula, Problem, question
from quizsmith.exam.spec import read_spec
from quizsmith.output.text import phrases
from quizsmith.questions.bank import with_folders
from quizsmith.questions.contract import check
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.escapes import swallowed

COMMANDS = ["beta", "frac", "theta", "nu", "alpha", "rho", "vec", "text", "times", "neq", "tan"]


@pytest.fixture
def own(tmp_path):
    def read(text):
        (tmp_path / "one.toml").write_text(f'id = "own.one"\n{text}', encoding="utf-8")
        return with_folders([tmp_path]).question("own.one")

    return read


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize("place", ["stem", "prompt", "label", "symbol"])
def test_latex_in_a_plain_python_string_is_told_to_be_raw(command, place):
    latex = f"\\{command}".encode().decode("unicode_escape") + "{x}"
    texts = {place: latex if place == "symbol" else f"Take ${latex}$."}
    step = Formula(texts.get("label", ""), "y = 2 * x", symbols={"x": texts.get("symbol", "x")})

    def pose(draw):
        problem = Problem(texts.get("stem", ""))
        work = problem.solve(lambda work: work.step(step, x=2))
        problem.ask(texts.get("prompt", "Double 2."), work["y"])
        return problem

    with pytest.raises(InputError, match=rf'"\\{command}".*Put r before'):
        question("own.one", title="", minutes=1)(pose).sample("1")


@pytest.mark.parametrize("command", COMMANDS)
def test_latex_in_double_quotes_is_told_to_use_single_ones(own, tmp_path, command):
    text = f'"Take $\\{command}{{x}}$."'
    with pytest.raises(InputError, match=r"one.toml.*single quotes"):
        own(f"prompt = {text}\nanswer = 1").sample("1")
    (tmp_path / "spec.toml").write_text(f'title = {text}\n[[question]]\nid = "own.one"')
    with pytest.raises(InputError, match=r"spec.toml.*single quotes"):
        read_spec(tmp_path / "spec.toml")


@pytest.mark.parametrize(
    "text", ["$$\nu = 3\n$$", "It is $5,\nnot $6.", "a\tb\r\nc", "$1 +\ne^x$", "$x$\nu and $y$"]
)
def test_a_tab_or_a_new_line_that_is_meant_is_left_alone(text):
    assert swallowed(text) is None


@pytest.mark.parametrize(
    "text",
    [
        'prompt = "What is {{ 7*7 }}?"\nanswer = 49',
        'prompt = "Which?"\nchoices = ["{{ 7*7 }}", "1"]\nanswer = "1"',
        'prompt = "?"\nanswer = 1\nwhy = "{{ x }}"',
        '[[part]]\nkind = "text"\nprompt = "{{ 7*7 }}"\nanswer = "So."',
        "prompt = '$\\begin{tabular} 1 \\end{tabular}$'\nanswer = 1",
        'prompt = "?"\nanswer = nan',
        'prompt = "?"\nanswer = 0.004\ndecimals = 2',
    ],
)
def test_a_fault_names_its_file_once(own, text):
    with pytest.raises(InputError) as fault:
        own(text).sample("1")
    assert str(fault.value).count("one.toml") == 1


def test_a_formula_that_cannot_be_set_fails_as_it_is_drawn():
    own = question("own.one", title="", minutes=1)(lambda _: Problem(r"$\colour{red} + 25$"))
    with pytest.raises(InputError, match=re.escape(r"$\colour{red} + 25$")):
        own.sample("1")


def test_r_code_and_prices_pass_the_check(own):
    prompt = "Is df$age + df$height, y ~ a*b*c or x**2 worth $5, or the cost ($)?"
    assert check(own(f"prompt = '{prompt}'\nanswer = 'No.'"), 3).faults == []


@pytest.mark.parametrize(
    ("answer", "rounding", "shown"),
    [
        ("0.0000123", "3 significant figures", "0.0000123"),
        ("0.000000123", "3 significant figures", "0.000000123"),
        ("-1.6e-19", "2 significant figures", "−1.6 × 10⁻¹⁹"),
        ("1.1e15", "2 significant figures", "1.1 × 10¹⁵"),
        ("6.02214076e23", "4 significant figures", "6.022 × 10²³"),
        ("1e99", "1 significant figure.", "1 × 10⁹⁹"),
        ("0.004", "3 decimal places", "0.004"),
        ("0.004\nfigures = 2", "2 significant figures", "0.0040"),
        ("1234.56789", "a whole number", "1235"),
        ("1200000", "", "1200000"),
    ],
)
def test_a_fixed_answer_of_any_size_is_asked_for_sensibly(own, answer, rounding, shown):
    (part,) = own(f'prompt = "Find it."\nanswer = {answer}').sample("1").record().parts
    assert rounding in part.prompt
    assert part.shown == shown
    assert part.accept[0] <= float(answer.split()[0]) <= part.accept[1]


@pytest.mark.parametrize(
    ("formula", "ask"),
    [
        ("n * 6.022e23", ""),
        ("n * k", ""),
        ("exp(n + 30)", ""),
        ("factorial(n)", ", exact = true"),
        ("n / k", ", figures = 3"),
        ("n * 1.67e-27", ", figures = 3"),
    ],
)
def test_a_key_has_no_long_run_of_digits_and_is_true_as_printed(own, formula, ask):
    computed = own(
        f"""prompt = "Take {{{{ n }}}} and {{{{ k }}}}."
        draw = {{ n = "20 to 65", k = 6.022e23 }}
        steps = {{ y = "{formula}" }}
        mistakes = {{ y = {{ doubled = "2 * {formula}" }} }}
        ask = {{ y = {{ prompt = "Find it."{ask} }} }}"""
    )
    drawn = computed.sample("1").record()
    (part,), (step,) = drawn.parts, drawn.steps
    key = [drawn.prompt, *step.line, step.answer, phrases.accepted(part)]
    assert not re.search(r"\d{12}", " ".join([*key, *phrases.wrong_answers(part)]))
    assert check(computed, 8).faults == []
