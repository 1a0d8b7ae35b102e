"""What an exam can ask word for word never reaches students."""

import base64
import gzip
import re
import tomllib
from pathlib import Path

import pytest

from quizsmith.exam.spec import find_spec, read_spec
from quizsmith.questions.bank import built_in, with_folders
from quizsmith.study.scope import scope_of

OPEN = 'id = "own.open"\npractice = true\nprompt = "Is it public?"\nanswer = true\n'
WRITTEN = '[[part]]\nkind = "text"\nmarking = ["says so"]\n'
SUM = '[steps]\nx = "a * 7"\n[ask]\nx = "Find it."\n'
PYTHON = """
from quizsmith import Problem, question

@question("own.kept", title="Kept", minutes=1{})
def pose(draw):
    a = {}
    problem = Problem("{} Take {{{{ a }}}}.", a=a)
    work = problem.solve(lambda work: work.find("x", a, label=""))
    problem.ask("Find it.", work["x"])
    problem.explain("Why zebras?", "Stripes.", marking=["says so"])
    return problem
"""


def cases(count):
    return "case = [" + ", ".join(f"{{n = {n}}}" for n in range(count)) + "]\n"


KEPT = {
    "fixed": 'prompt = "Why zebras?"\nanswer = "Stripes."',
    "fixed number": 'prompt = "How many zebras?"\nanswer = 4',
    "no items": WRITTEN + 'prompt = "Why zebras?"\nanswer = "Stripes."',
    "small pool": WRITTEN + 'prompt = "Why?"\nitem = [{text = "Of zebras.", answer = "So."}]',
    "few cases": cases(3) + WRITTEN + 'prompt = "{{ n }} zebras?"\nanswer = "{{ n }}."',
    "fixed beside cases": cases(30) + WRITTEN + 'prompt = "Why zebras?"\nanswer = "Stripes."',
    "one draw": 'prompt = "Take {{ a }} zebras."\n[draw]\na = [3]\n' + SUM,
    "few draws": 'prompt = "Take {{ a }} zebras."\n[draw]\na = "2 to 30"\n' + SUM,
    "python, one draw": PYTHON.format("", 3, "Of zebras."),
    "python, fixed part": PYTHON.format("", "draw.integer(2, 9999)", ""),
}


@pytest.fixture(autouse=True)
def bank(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("bank").mkdir()
    Path("exam.toml").write_text('[[question]]\nid = "own.kept"\n[[question]]\nid = "own.open"')

    def write(text):
        is_python = "import" in text
        path = Path("bank", "kept.py" if is_python else "kept.toml")
        path.write_text(text if is_python else f'id = "own.kept"\n{text}')

    return write


def page(run, *words):
    """What the command said, and all that its page holds."""
    done = run("practice", *words, "--html", "--jobs", 1, "--out", "page.html")
    assert done.exit_code == 0, done.output
    text = Path("page.html").read_text("utf-8")
    packs = re.findall(r'"(H4sI[^"]+)"', text)
    return done.output, text + "".join(gzip.decompress(base64.b64decode(p)).decode() for p in packs)


@pytest.mark.parametrize("words", [["exam.toml"], ["exam.toml", "--exact"], ["--topic", "own"]])
@pytest.mark.parametrize("kind", KEPT)
def test_it_is_left_out_and_only_the_maker_is_told(run, bank, kind, words):
    bank(KEPT[kind])
    Path("bank/open.toml").write_text(OPEN)
    said, text = page(run, *words, "--bank", "bank", "--variants", 2)
    assert "own.kept" in said
    assert "practice = true" in said
    assert "Is it public?" in text
    assert "zebras" not in text
    assert "Left out" not in text


@pytest.mark.parametrize("command", ["practice", "drill", "crib"])
def test_with_nothing_left_the_remedy_is_given(run, bank, command):
    bank(KEPT["few draws"])
    done = run(command, "--topic", "own", "--bank", "bank")
    assert done.exit_code == 2
    assert "practice = true" in done.stderr
    assert "zebras" not in done.output


@pytest.mark.parametrize(
    "text",
    [
        *(f"practice = true\n{KEPT[kind]}" for kind in ("fixed", "small pool", "one draw")),
        KEPT["no items"] + "\npractice = true",
        PYTHON.format(", practice=True", 3, ""),
    ],
)
def test_its_author_may_release_it(run, bank, text):
    bank(text)
    said, shown = page(run, "--topic", "own", "--bank", "bank", "--variants", 1)
    assert "zebras" in shown
    assert "Left out" not in said


def test_cases_are_split(bank):
    bank(cases(24) + WRITTEN + 'prompt = "Take {{ n }}."\nanswer = "{{ n }}."')
    own = with_folders([Path("bank")])
    exercise = scope_of(own, None, "", ["own"], exact=False).exercises["own.kept"]
    practised = {exercise.draw("1", n).parts[0].prompt for n in range(150)}
    examined = {own.question("own.kept").draw(n).record().parts[0].prompt for n in range(150)}
    assert len(practised) + len(examined) == len(practised | examined) == 24


def test_a_copy_without_marks_and_its_original_give_none_of_each_other_away():
    original = built_in().question("foundations.task")
    text = original.source.read_text("utf-8").replace("foundations.task", "foundations.mine")
    Path("bank/copy.toml").write_text(re.sub(r"(?m)^practice = true\n", "", text), "utf-8")
    own = with_folders([Path("bank")])
    ids = ["foundations.task", "foundations.mine"]
    scope = scope_of(own, None, "", ["foundations"], exact=False)
    examined = [own.question(id).draw(n).record() for id in ids for n in range(40)]
    practised = [e.draw("1", n) for e in scope.exercises.values() if e.id in ids for n in range(40)]
    asked = {item for question in examined for item in question.parts[0].items}
    assert asked.isdisjoint(item for question in practised for item in question.parts[0].items)
    assert "an exam can ask" in scope.left_out


def test_no_item_that_the_midterm_can_ask_stands_on_its_practice_page():
    scope = scope_of(built_in(), read_spec(find_spec("midterm")), "midterm", [], exact=False)
    pooled = [q for q in map(built_in().question, scope.exercises) if q.halves]
    drawn = (scope.exercises[q.id].draw("1", n) for q in pooled for n in range(20))
    shown = "\n".join(text for question in drawn for text in question.wording)
    shown += "\n".join(f"{e.facts} {e.use} {e.trap}" for e in scope.crib())
    parts = (part for q in pooled for part in tomllib.loads(q.source.read_text("utf-8"))["part"])
    items = [item for part in parts if part["kind"] != "order" for item in part.get("item", [])]
    assert any(item["text"] in shown for item in items)
    assert [i["text"] for i in items if not i.get("practice") and i["text"] in shown] == []
    assert not scope.left_out
