import re
import subprocess
from pathlib import Path

import pytest

import pdfs
from quizsmith.output.pdf.crib import crib_layout
from quizsmith.questions.bank import built_in
from quizsmith.questions.contract.retype import false_claim
from quizsmith.record.crib import CribEntry
from quizsmith.study.crib_sheet import by_need, fit, own_mistakes
from quizsmith.working.steps import Calculation
from quizsmith.working.writeup.steps import sheet_formula

MIDTERM = (
    "foundations process distance similarity scaling regression selection inference assessment "
    "resampling classification logistic knn"
)


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def commonest_size(path):
    """Of the type, in points."""
    command = ["pdftohtml", "-xml", "-stdout", "-zoom", "2", "-q", str(path)]
    xml = subprocess.check_output(command, encoding="utf-8")
    sizes = dict(re.findall(r'<fontspec id="(\d+)" size="(\d+)"', xml))
    used = re.findall(r'<text [^>]*font="(\d+)"', xml)
    return int(sizes[max(set(used), key=used.count)]) / 2


@pytest.mark.parametrize("topic", built_in().topics)
def test_a_topics_entries_cover_its_questions_and_their_formulas(topic):
    entries = built_in().crib([topic])
    questions = built_in().in_topic(topic)
    assert {q.id for q in questions} <= {id for entry in entries for id in entry.questions}
    printed = {formula.latex for entry in entries for formula in entry.formulas}
    for question in questions:
        for solution in filter(None, (question.sample(s).problem.solution for s in "123456")):
            used = (step.formula for step in solution.work.steps if isinstance(step, Calculation))
            assert {sheet_formula(f).latex for f in used if f.where} <= printed, question.id


@pytest.mark.parametrize("topic", built_in().topics)
def test_a_topics_examples_are_true_and_nothing_is_clipped(topic):
    entries = built_in().crib([topic])
    for step in (step for entry in entries for step in entry.steps if step.kind == "formula"):
        assert false_claim(" ".join(step.line[1:])) is None
    assert all(entry.trap and entry.use for entry in entries if entry.formulas)
    # This size has the narrowest columns, in ems.
    columns = crib_layout("Crib", entries, "a4", 8).columns
    Path("columns.pdf").write_bytes(columns.pdf().data)
    assert pdfs.overhang("columns.pdf", margin=0) < 1


def test_the_midterm_sheet_covers_every_topic_on_two_pages_at_eight_points(run):
    run("crib", "midterm", "--out", "crib.pdf")
    sheet = pdfs.text("crib.pdf")
    assert len(pdfs.pages("crib.pdf")) == 2
    assert all(built_in().topic(name).title in sheet for name in MIDTERM.split())
    assert "Mahalanobis" not in sheet  # The spec lists it as not taught.
    assert sheet.count("Example.") >= 25
    assert commonest_size("crib.pdf") >= 8


def test_a_small_topic_gets_larger_type_and_still_fills_its_pages(run):
    run("crib", "--topic", "scaling", "--pages", 3, "--paper", "a4", "--out", "crib.pdf")
    assert len(pdfs.pages("crib.pdf")) == 3
    assert commonest_size("crib.pdf") > 10


def test_too_much_material_is_told_how_many_pages_it_needs(run):
    done = run("crib", "final", "--pages", 1, "--out", "crib.pdf")
    assert (done.exit_code, Path("crib.pdf").exists()) == (2, False)
    assert re.search(r"needs \d pages", done.stderr)


@pytest.mark.parametrize(
    ("line", "words", "pages"),
    [("", [], 2), ("crib_pages = 1", [], 1), ("crib_pages = 1", ["--pages", 3], 3)],
)
def test_the_spec_sets_the_pages_unless_the_command_does(run, line, words, pages):
    Path("one.toml").write_text(f'{line}\n[[question]]\nid = "scaling.z-score"')
    run("crib", "one.toml", "--exact", *words, "--out", "crib.pdf")
    assert len(pdfs.pages("crib.pdf")) == pages


@pytest.mark.parametrize("value", ["0", "1.5", "true", '"two"', "21"])
def test_a_limit_that_is_no_number_of_pages_is_refused(run, value):
    Path("one.toml").write_text(f'crib_pages = {value}\n[[question]]\nid = "scaling.z-score"')
    done = run("crib", "one.toml", "--out", "crib.pdf")
    assert done.exit_code == 2
    assert "crib_pages" in done.stderr


def test_what_does_not_fit_is_named_and_the_students_mistakes_stay():
    filler = [CribEntry(topic="T", title=f"Entry {n}.", facts="word " * 250) for n in range(14)]
    entries = [*own_mistakes([("z-scores", "divided by n")]), *filler]
    fitted = fit("Crib", entries, pages=1, paper="a4", space=False, weakness={})
    Path("crib.pdf").write_bytes(fitted.pdf.data)
    sheet = pdfs.text("crib.pdf")
    assert fitted.dropped == [entry.title for entry in filler if entry.title not in sheet] != []
    assert "divided by n" in sheet
    assert fitted.pages_for_all == 2


def test_weak_questions_keep_their_examples_longest():
    entries = built_in().crib(["regression", "scaling"])
    last = by_need(entries, {})[-1]
    favoured = by_need(entries, {entries[last].questions[0]: 1})
    assert favoured.index(last) < len(favoured) / 2


def test_weak_lists_the_students_own_mistakes(run):
    Path("one.toml").write_text('[[question]]\nid = "scaling.z-score"')
    slip = built_in().question("scaling.z-score").sample("1").record().parts[0].mistakes[0]
    run("drill", "one.toml", "--exact", "--seed", 1, input=f"{slip.shown}\n")
    run("crib", "one.toml", "--weak", "--pages", 1, "--out", "crib.pdf")
    assert slip.name in pdfs.text("crib.pdf")


def test_no_examples_gives_the_sheet_that_a_paper_attaches(run):
    Path("one.toml").write_text('formula_sheet = true\n[[question]]\nid = "scaling.z-score"')
    run("crib", "one.toml", "--no-examples", "--pages", 1, "--out", "crib.pdf")
    run("build", "one.toml", "--versions", 1, "--out", "out")
    alone = pdfs.text("crib.pdf").partition("formula sheet")[2]
    attached = pdfs.text("out/papers/A.pdf").partition("Formula sheet")[2].partition("Version A")[0]
    assert sorted(alone.replace(" ", "")) == sorted(attached.replace(" ", ""))
    assert "Min-max" in alone
    assert "Take care" not in alone


def test_a_practice_set_gives_problems_then_answers_then_solutions_on_later_pages(run):
    Path("one.toml").write_text('[[question]]\nid = "scaling.z-score"')
    run("practice", "one.toml", "--count", len(built_in().in_topic("scaling")), "--out", "set.pdf")
    pages = pdfs.pages("set.pdf")
    answers, solutions = (
        next(n for n, page in enumerate(pages) if page.startswith(heading))
        for heading in ("Short answers", "Worked solutions")
    )
    assert 0 < answers < solutions
    assert "accept" not in " ".join(pages[:answers])
    assert all(q.id in " ".join(pages[solutions:]) for q in built_in().in_topic("scaling"))
