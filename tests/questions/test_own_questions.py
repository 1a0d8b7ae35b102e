import json
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from statistics import mean, stdev

import numpy as np
import pytest
from PIL import Image
from scipy import stats
from scipy.spatial.distance import cosine

import pdfs
from printed import assert_answer, numbers
from quizsmith.questions.bank import with_folders
from quizsmith.questions.contract.retype import false_claim
from quizsmith.questions.toml.short_methods import METHODS
from quizsmith.runtime.errors import InputError
from quizsmith.working.expression import evaluate, parse

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"
SOUND = """id = "own.one"
prompt = "Take {{ a }} and {{ b }}."
[draw]
a = "2 to 90"
b = "2 to 90"
[steps]
total = "a + b"
[ask]
total = "Add them."
"""


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bank").mkdir()


def own(text, name="one.toml"):
    Path("bank", name).write_text(text, encoding="utf-8")


def draws(id, folder="bank", count=25):
    question = with_folders([Path(folder)]).question(id)
    return [question.sample(str(seed)).record() for seed in range(count)]


def follow(page, run):
    """Writes each file that the page shows, and runs each of its commands, in order."""
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    for kind, path, body in re.findall(r"(?ms)^```(\w+) ?(\S*)\n(.*?)^```", text):
        if path:
            Path(path).parent.mkdir(exist_ok=True)
            Path(path).write_text(body, encoding="utf-8")
        for line in body.splitlines() if kind == "sh" else ():
            done = run(*shlex.split(line)[1:])
            assert done.exit_code == 0, done.output


def test_the_tutorial_works_as_written(run):
    follow("tutorial.md", run)
    assert "for 5 years" in pdfs.text("output/quiz3/papers/A.pdf")
    assert "counted only one year" in pdfs.text("output/quiz3/keys/A.pdf")


def test_the_references_examples_work_as_written(run):
    follow("own-questions.md", run)
    assert run("check", "--bank", "questions", "--draws", 8, "--jobs", 1).exit_code == 0
    assert run("build", "styled.toml", "--versions", 1).exit_code == 0
    shutil.rmtree("look")
    assert run("reprint", "output/styled", "--out", "again").exit_code == 0
    assert "done this paper unaided" in pdfs.text("again/papers/A.pdf")


def test_the_examples_agree_with_scipy_and_plain_arithmetic():
    folder = EXAMPLES / "questions"
    for question in draws("association.lift", folder):
        n, tea, jam, both = numbers(question.prompt)
        for part, value in zip(
            question.parts, [both / n, both / tea, both * n / tea / jam], strict=True
        ):
            assert_answer(part, value)
    for question in draws("similarity.cosine", folder):
        x, y = np.reshape(numbers(question.prompt), (2, 3))
        assert_answer(question.parts[0], 1 - cosine(x, y))
    for question in draws("inference.one-sample-t", folder):
        claim, _, *trips = numbers(question.prompt)[:7]
        assert_answer(question.parts[1], stats.ttest_1samp(trips, claim).statistic)
    for question in draws("finance.compound-interest", folder):
        saved, years, rate, months = numbers(question.prompt)
        growth = (1 + rate * months / 1200) ** (12 * years / months)
        assert_answer(question.parts[1], saved * (growth - 1))


def test_the_examples_are_short_and_go_everywhere(run):
    assert len((EXAMPLES / "questions" / "cosine.toml").read_text("utf-8").splitlines()) < 15
    spec = EXAMPLES / "quiz.toml"
    assert run("check", "--bank", EXAMPLES / "questions", "--draws", 8, "--jobs", 1).exit_code == 0
    assert run("build", spec, "--versions", 2, "--jobs", 2).exit_code == 0
    assert "Question 4" in run("drill", spec, "--count", 4, input="skip\n" * 12).stdout
    assert run("export", spec, "--to", "moodle", "--variants", 2, "--out", "q.xml").exit_code == 0
    assert run("practice", spec, "--html", "--variants", 2, "--jobs", 2).exit_code == 0
    run("crib", spec, "--exact", "--pages", 1)
    sheet = pdfs.text("output/crib.pdf")
    assert sheet.count("Example.") == 4
    assert "used simple interest" in sheet
    assert "gave the balance" in sheet


def test_a_piece_of_a_formula_may_be_rounded_to_four_figures():
    own(
        """id = "own.one"
        draw = { P = 1000, i = 0.0025, n = 84 }
        steps = { A = "P * (1 + i)^n" }
        ask = { A = "Grow {{ P }} by {{ i }}, {{ n }} times." }"""
    )
    (part,) = draws("own.one", count=1)[0].parts
    assert part.answer == 1233.35
    assert part.accept == pytest.approx((1000 * 1.233 - 0.005, 1000 * 1.0025**84 + 0.005))


def test_a_tables_field_can_be_named_and_worked_with():
    text = """id = "own.one"
        draw = { period = [{ name = "quarters", m = 4 }], m = "period.m", t = 3 }
        steps = { n = "m * t" }
        ask = { n = "How many {{ period.name }} are in {{ t }} years?" }"""
    own(text)
    assert draws("own.one", count=1)[0].parts[0].answer == 12
    own(text.replace('"m * t"', '"period.m * t"'))
    assert draws("own.one", count=1)[0].parts[0].answer == 12
    own(text.replace('"m * t"', '"period.mm * t"'))
    with pytest.raises(InputError, match='steps, n: "period" has no "mm"'):
        draws("own.one")


@pytest.mark.parametrize(
    ("values", "term"), [([1, 2, 4, 9], "(9 - 4)^{2}"), ([-1, 2, 6], "(6 - 7/3)^{2}")]
)
def test_a_standard_deviation_is_written_out(values, term):
    own(
        f"""id = "own.one"
        draw = {{ x = {{ values = {values} }} }}
        steps = {{ s = "sd(x)" }}
        ask = {{ s = "Find the SD of {{{{ x }}}}." }}"""
    )
    (step,) = draws("own.one", count=1)[0].steps
    assert term in step.line[2]
    assert step.value == pytest.approx(stdev(values))
    assert false_claim(" ".join([*step.line[1:], step.answer]), must_read=True) is None


def test_progress_counts_own_questions_without_their_folder(run):
    own(SOUND)
    run("drill", "--bank", "bank", "--topic", "own", "--count", 1, input="0\n0\n")
    found = json.loads(run("progress", "--json").stdout)
    assert [topic["topic"] for topic in found["topics"]] == ["own"]
    assert found["due"] == ["own.one"]


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("E + I + N + S + beta + lambda", 21),
        ("2^3^2", 512),
        ("SQRT(16) × 2 − 1", 7),
        ("log(exp(2)) + round(2.675, 2) + round(0.5)", 5.68),
        ("sd(x) + var(x) + median(x) + count(x)", stdev([1, 2, 4, 9]) + 38 / 3 + 3 + 4),
        ("pnorm(1.2) + qnorm(0.3)", stats.norm.cdf(1.2) + stats.norm.ppf(0.3)),
        ("pt(-1.2, 7) + qt(0.975, 9)", stats.t.cdf(-1.2, 7) + stats.t.ppf(0.975, 9)),
    ],
)
def test_formulas_are_ordinary_arithmetic(formula, value):
    names = dict(zip(["E", "I", "N", "S", "beta", "lambda"], range(1, 7), strict=True))
    assert float(evaluate(parse(formula), names | {"x": [1, 2, 4, 9]})) == pytest.approx(value)


def test_a_step_that_gives_a_list_is_a_table_and_a_negative_value_gets_brackets():
    own(
        """id = "own.one"
        prompt = "It costs $5 or $6. {{ x }}. Is ${{ k }}^2$ so?"
        draw = { x = "4 different of 1 to 30", k = "-9 to -2" }
        steps = { m = "mean(x)", gap = "abs(x - m)", MAD = "mean(gap)" }
        ask = { MAD = "Find it." }""".replace("${{ k }}^2$", "$y = {{ k }}^2$")
    )
    for question in draws("own.one"):
        x = numbers(question.prompt)[2:6]
        assert_answer(question.parts[0], mean(abs(value - mean(x)) for value in x))
        assert "table" in [step.kind for step in question.steps]
        assert re.search(r"y = \(−\d\)\^2", question.prompt)


@pytest.mark.parametrize("method", METHODS)
def test_each_method_has_the_inputs_and_steps_that_the_reference_lists(run, method):
    reference = (ROOT / "docs" / "own-questions.md").read_text(encoding="utf-8")
    row = re.search(rf"(?m)^\| `{method}` \|(.*)\|(.*)\|", reference)
    inputs, steps = (re.findall(r"`(\w+)`", cell) for cell in row.groups())
    single = {"x": '{ pick = "values" }'} if "values" in inputs else {}
    single |= dict.fromkeys(["tp", "fp", "fn", "tn"], '"5 to 60"') | {"p": "3"}
    drawn = "\n".join(
        f"{name} = {single.get(name, repr('5 different of 1 to 30'))}" for name in inputs
    )
    asks = "\n".join(f'{step} = "Find it."' for step in steps)
    own(f'id = "own.one"\nprompt = "Data."\nmethod = "{method}"\n[draw]\n{drawn}\n[ask]\n{asks}')
    assert [part.step for part in draws("own.one", count=1)[0].parts] == steps


def edited(old, new):
    assert old in SOUND
    return SOUND.replace(old, new, 1)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (edited('"a + b"', '"a + bb"'), 'steps, total: no value "bb". Did you mean "b"?'),
        (edited("{{ b }}", "{{ B }}"), 'prompt: no value {{ B }}. Did you mean "b"?'),
        (edited("{{ b }}", "{{ a + b }}"), "Only a name may stand there"),
        (edited("{{ b }}", "{{ total }}"), "give an answer away"),
        (
            edited('"a + b"', '"a / floor(b / 30)"'),
            "total cannot be worked out: it divides by zero",
        ),
        (edited('"a + b"', '"sqrt(a - b)"'), "undefined. Rule them out with require"),
        (edited("[draw]", 'require = "a > 100"\n[draw]'), 'commonest cause was "a > 100"'),
        (edited("[draw]", 'require = "a"\n[draw]'), "is not a comparison"),
        (edited('"Add them."', r"'Find $\colour{red}{x}$.'"), r"ask, total: cannot set the maths"),
        (edited('"Add them."', r"'Find $\frac{a}{$.'"), "cannot set the maths"),
        (edited('"Add them."', r"'Find \alpha.'"), "is outside maths"),
        (edited('"Add them."', r'"Find $a \times b$."'), "single quotes"),
        (edited('"Add them."', r'"Find $\sqrt{a}$."'), "line 9"),
        (edited("[draw]", 'image = "C:\\Users\\me\\plot.png"\n[draw]'), "Windows path"),
        (edited("[draw]", 'image = "figures\\new.png"\n[draw]'), "forward slashes"),
        (edited("[draw]", "image = 'C:\\plot.png'\n[draw]"), "outside the folder"),
        (edited("[draw]", 'image = "plot.png"\n[draw]'), 'no file "plot.png"'),
        (edited('"Add them."', "“Add them.”"), "straight quotes"),
        (edited('"a + b"', '"2a + b"'), "write 2*x for 2x"),
        (edited('"a + b"', '"(a + b"'), "Check its brackets"),
        (edited('"a + b"', '"sqr(a)"'), 'Did you mean "sqrt"?'),
        (edited('"2 to 90"', '"90 to 2"'), "Swap its ends"),
        (edited('"2 to 90"', '"2-90"'), 'write a range as "10 to 20"'),
        (edited('"2 to 90"', '["2", "3"]'), "without quotes"),
        (edited('"2 to 90"', '"5 different of 1 to 3"'), "only 3 different"),
        (edited('"2 to 90"', '"3 of 1 to 9"'), "not one number"),
        (edited('b = "2 to 90"', 'b = "a / 7"'), "Round it where it is drawn"),
        (edited('total = "Add', 'totl = "Add'), 'ask: no step "totl". Did you mean "total"?'),
        (edited("[steps]", "[step]"), 'Did you mean "steps"?'),
        (edited("own.one", "One question"), "a topic, a dot and a name"),
        (edited('id = "own.one"', ""), '"id" is missing'),
        (edited("[draw]", 'method = "zscore"\n[draw]'), 'Did you mean "z-score"?'),
        (SOUND + '[mistakes]\ntotal."swapped" = "b + a"', "named mistakes give different"),
        (
            'id = "own.one"\nprompt = "?"\nchoices = ["p", "q"]\nanswer = "r"',
            "not one of the choices",
        ),
    ],
)
def test_an_authors_slip_is_told_its_file_and_its_cause(run, text, message):
    own(text)
    done = run("check", "--bank", "bank", "--draws", 20)
    assert done.exit_code in (1, 2)
    assert "one.toml" in done.output
    assert message in done.output


@pytest.mark.parametrize(
    "text",
    [
        edited("{{ b }}", "{{ a.__class__ }}"),
        edited("{{ b }}", "{{ 9**9**9 }}"),
        edited('"a + b"', "\"__import__('os').mkdir('made')\""),
        edited('"a + b"', '"9^9^9^9"'),
        edited('"a + b"', '"factorial(10^9)"'),
        edited('"2 to 90"', '"999999999 of 1 to 9"'),
        edited("[draw]", 'image = "../secret.png"\n[draw]'),
        edited("[draw]", 'image = "link.png"\n[draw]'),
        edited("[draw]", 'image = "file:///secret.png"\n[draw]'),
    ],
)
def test_a_toml_question_cannot_run_code_hang_or_leave_its_folder(run, text):
    Image.new("RGB", (9, 9)).save("secret.png")
    Path("bank/link.png").symlink_to(Path("secret.png").resolve())
    own(text)
    assert run("show", "own.one", "--bank", "bank").exit_code == 2
    assert not Path("made").exists()


def test_python_is_loaded_only_from_a_named_folder_and_its_faults_name_the_line(run):
    own("open('ran', 'w').close()\n1 / 0\n", "one.py")
    shutil.copy("bank/one.py", "stray.py")
    assert run("list").exit_code == 0
    assert not Path("ran").exists()
    assert "one.py, line 2: ZeroDivisionError" in run("list", "--bank", "bank").stderr


def test_a_picture_and_a_logo_live_in_the_record(run):
    for name in ("bank/plot.png", "crest.jpg"):
        Image.new("RGB", (300, 200), "red").save(name)
    own('id = "own.one"\nprompt = "What colour?"\nimage = "plot.png"\nanswer = "Red."')
    Path("s.toml").write_text('banks = ["bank"]\nlogo = "crest.jpg"\n[[question]]\nid = "own.one"')
    run("build", "s.toml", "--versions", 1, "--out", "out")
    shutil.rmtree("bank")
    run("reprint", "out", "--out", "again")
    assert (
        subprocess.check_output(["pdfimages", "-list", "again/papers/A.pdf"]).count(b" rgb ") == 2
    )


def test_a_template_cannot_leave_its_sandbox(run):
    Path("look").mkdir()
    Path("s.toml").write_text('templates = "look"\n[[question]]\nid = "scaling.z-score"')
    for template in ("{{ phrases.marks.__globals__ }}", "{{ phrases.re.enum }}", "{% if %}"):
        Path("look/paper.html").write_text(template)
        assert "Error: templates, paper.html" in run("build", "s.toml", "--versions", 1).stderr


@pytest.mark.parametrize("kind", ["formula", "concept", "python"])
def test_a_new_question_works_and_is_never_overwritten(run, kind):
    assert run("new", "own.new-one", "--kind", kind, "--bank", "fresh").exit_code == 0
    assert run("check", "--bank", "fresh", "--draws", 30).exit_code == 0
    assert "already defined" in run("new", "own.new-one", "--bank", "fresh").stderr


def test_watch_shows_the_question_again_when_it_is_saved():
    own(SOUND)
    command = [sys.executable, "-m", "quizsmith", "preview", "own.one", "--bank", "bank", "--watch"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as child:
        try:
            assert any("Draw 3 of 3" in line for line in child.stdout)
            assert any("Watching" in line for line in child.stdout)
            own(edited("Add them", "Sum them"))
            assert any("Sum them" in line for line in child.stdout)
        finally:
            child.send_signal(signal.SIGTERM)


def test_options_are_listed_and_a_wrong_one_is_told_what_is_allowed(run):
    own(SOUND)
    assert (
        "a: the value of a (2, 3, …, 90; by default drawn)" in run("list", "--bank", "bank").stdout
    )
    words = ["show", "own.one", "--bank", "bank", "--json", "--option"]
    assert json.loads(run(*words, "a=7").stdout)["prompt"].startswith("Take 7 and")
    assert "It takes 2, 3, …, 90" in run(*words, "a=1").stderr
    assert 'Did you mean "a"?' in run(*words, "aa=7").stderr


def test_the_examples_that_the_browser_offers_are_those_in_the_examples_folder():
    offered = sorted((ROOT / "templates" / "starters").glob("example_*.toml"))
    assert offered
    for path in offered:
        original = EXAMPLES / "questions" / path.name.removeprefix("example_")
        assert path.read_bytes() == original.read_bytes()
    for path in (EXAMPLES / "questions").glob("*.csv"):
        assert path.read_bytes() == (ROOT / "templates" / "starters" / path.name).read_bytes()
