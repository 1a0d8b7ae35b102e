import csv
import json
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pikepdf
import pytest

import pdfs
from quizsmith.output.pdf import engine as pdf
from quizsmith.questions.bank import Bank
from quizsmith.runtime.errors import InputError

SPEC = """
title = "Quiz 2"
versions = 2
[[question]]
id = "scaling.z-score"
points = 4
[[question]]
topic = "distance"
"""


def record(folder):
    return json.loads((folder / "exam.json").read_text(encoding="utf-8"))


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def built(run, tmp_path_factory):
    home = tmp_path_factory.mktemp("built")
    (home / "spec.toml").write_text(SPEC)
    done = run("build", home / "spec.toml", "--out", home / "out", "--jobs", 1)
    assert done.exit_code == 0, done.output
    return home / "out"


@pytest.fixture
def here(built, tmp_path, monkeypatch):
    """A folder of one's own, with spec.toml and its build in out/."""
    shutil.copytree(built.parent, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_a_build_writes_these_files(built):
    assert sorted(path.as_posix() for path in contents(built)) == [
        ".quizsmith.json",
        ".quizsmith.lock",
        "answers.csv",
        "boxes.json",
        "exam.json",
        "keys/A.pdf",
        "keys/B.pdf",
        "marking.pdf",
        "papers/A.pdf",
        "papers/B.pdf",
        "print.pdf",
        "responses.csv",
    ]


def test_each_row_of_the_responses_ends_with_its_papers_code(built):
    header, *rows = csv.reader((built / "responses.csv").read_text("utf-8-sig").splitlines())
    assert header[-1] == "code"
    assert [row[-1] for row in rows] == [version["code"] for version in record(built)["versions"]]


def test_versions_ask_the_same_questions_with_other_numbers(built):
    first, second = (version["questions"] for version in record(built)["versions"])
    assert [q["id"] for q in first] == [q["id"] for q in second]
    assert first[0]["prompt"] != second[0]["prompt"]
    assert sum(part["points"] for part in first[0]["parts"]) == 4


def test_the_key_and_answers_csv_give_the_records_answers(built):
    with (built / "answers.csv").open(encoding="utf-8-sig") as file:
        rows = {(row["version"], row["question"], row["part"]): row for row in csv.DictReader(file)}
    for version in record(built)["versions"]:
        key = pdfs.text(built / "keys" / f"{version['label']}.pdf")
        for part in version["questions"][0]["parts"]:
            assert float(rows[version["label"], "1", part["label"]]["answer"]) == part["answer"]
            assert f"{part['answer']:.2f}".replace("-", "−") in key


def test_every_page_names_its_version_code_and_place(built):
    code = record(built)["versions"][1]["code"]
    for kind in ("papers", "keys"):
        pages = pdfs.pages(built / kind / "B.pdf")
        for number, page in enumerate(pages, start=1):
            assert f"Version B · {code}" in page
            assert f"page {number} of {len(pages)}" in page
            assert ("KEY" in page) == (kind == "keys")


def test_a_paper_holds_no_answer_and_only_the_record_holds_the_seed(built):
    exam = record(built)
    assert int(exam["seed"]).bit_length() > 100
    for path in built.rglob("*.pdf"):
        with pikepdf.open(path) as document:
            assert exam["seed"] not in pdfs.text(path) + repr(document.docinfo)
    paper = pdfs.text(built / "papers" / "A.pdf")
    assert exam["versions"][0]["questions"][0]["parts"][0]["shown"] not in paper
    assert "accept" not in paper


def test_each_paper_starts_a_new_sheet(run, here):
    Path("one.toml").write_text('[[question]]\nid = "scaling.z-score"')
    run("build", "one.toml", "--versions", 2, "--jobs", 1)
    pages = pdfs.pages(Path("output/one/print.pdf"))
    assert ["Version A" in pages[0], pages[1], "Version B" in pages[2], pages[3]] == [True, ""] * 2


def test_the_same_seed_gives_the_same_files_for_any_number_of_jobs(run, here):
    run("build", "spec.toml", "--seed", record(here / "out")["seed"], "--out", "again", "--jobs", 2)
    assert record(here / "again") == record(here / "out")
    assert pdfs.text(here / "again" / "print.pdf") == pdfs.text(here / "out" / "print.pdf")


def test_the_default_folder_takes_a_suffix(run, here):
    for _ in range(2):
        run("build", "spec.toml", "--versions", 1)
    assert record(here / "output" / "spec")["seed"] != record(here / "output" / "spec-2")["seed"]


def test_force_replaces_only_what_a_build_wrote(run, here):
    (here / "out" / "papers" / "mine.pdf").write_text("mine")
    before = contents(here / "out")
    assert "--force" in run("build", "spec.toml", "--out", "out").stderr
    assert contents(here / "out") == before
    assert run("build", "spec.toml", "--out", "out", "--force", "--versions", 1).exit_code == 0
    assert sorted(path.name for path in here.glob("out/papers/*")) == ["A.pdf", "mine.pdf"]


def test_force_spares_a_file_of_the_same_name_that_no_build_wrote(run, here):
    (here / "mine").mkdir()
    (here / "mine" / "answers.csv").write_text("mine")
    assert run("build", "spec.toml", "--out", "mine", "--force").exit_code == 2
    assert contents(here / "mine") == {Path("answers.csv"): b"mine"}


def test_a_failed_build_harms_no_earlier_one(run, here, monkeypatch):
    def fail(*_, **__):
        raise InputError("the printer is on fire")

    before = contents(here)
    monkeypatch.setattr("quizsmith.output.pdf.joining.join", fail)
    assert (
        run("build", "spec.toml", "--out", "out", "--force", "--versions", 1, "--jobs", 1).exit_code
        == 2
    )
    assert contents(here) == before


def test_a_file_that_cannot_be_replaced_undoes_the_rest(run, here, monkeypatch):
    rename = Path.rename

    def locked(source, target):
        if source == Path("out/keys/A.pdf"):
            raise PermissionError(13, "in use by a viewer")
        return rename(source, target)

    before = contents(here)
    monkeypatch.setattr(Path, "rename", locked)
    done = run("build", "spec.toml", "--out", "out", "--force", "--versions", 1)
    assert "in use by a viewer" in done.stderr
    assert contents(here) == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_build_leaves_nothing_and_harms_nothing(
    here, tmp_path_factory, monkeypatch, stop
):
    scratch = tmp_path_factory.mktemp("scratch")
    monkeypatch.setenv("TMPDIR", str(scratch))
    before = contents(here)
    words = ["build", "spec.toml", "--out", "out", "--force", "--versions", "150", "--jobs", "2"]
    command = [sys.executable, "-m", "quizsmith", *words]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=restore) as child:
        while child.poll() is None and not list(scratch.glob("*/papers/*.pdf")):
            time.sleep(0.05)
        child.send_signal(stop)
        # This returns only once the workers, which share the pipe, have gone too.
        assert "Traceback" not in child.communicate(timeout=60)[1]
    assert child.returncode == (-stop if stop == signal.SIGKILL else 130)
    assert stop == signal.SIGKILL or not list(scratch.iterdir())
    assert contents(here) == before


def test_from_keeps_every_other_draw_and_lists_what_changed(run, here):
    Path("spec.toml").write_text(
        SPEC.replace("Quiz 2", "Quiz 3") + '[[question]]\ntopic="similarity"'
    )
    options = ["--from", "out/exam.json", "--redraw", "b:1", "--out", "new", "--jobs", 1]
    said = run("build", "spec.toml", *options).stdout
    old, new = ([v["questions"] for v in record(here / f)["versions"]] for f in ("out", "new"))
    assert new[0][:2] == old[0]
    assert new[1][1] == old[1][1]
    assert new[1][0]["prompt"] != old[1][0]["prompt"]
    assert 'title is now "Quiz 3"' in said
    assert "B: question 1 (scaling.z-score) redrawn" in said
    assert "every version: question 3" in said
    assert said.endswith(f"quizsmith build spec.toml --from {Path('new/exam.json')}\n")


def test_a_reprint_needs_only_the_record(run, here, monkeypatch):
    monkeypatch.setattr(Bank, "question", None)
    run("reprint", "out/exam.json", "--out", "again", "--only", "B")
    assert [path.name for path in here.glob("again/keys/*")] == ["B.pdf"]
    for kind in ("papers", "keys"):
        assert pdfs.text(here / "again" / kind / "B.pdf") == pdfs.text(
            here / "out" / kind / "B.pdf"
        )


def test_large_print_takes_more_pages_and_stays_within_the_margins(run, here):
    run("reprint", "out", "--out", "large", "--only", "A", "--font-size", 18)
    for name in ("papers/A.pdf", "keys/A.pdf"):
        assert len(pdfs.pages(here / "large" / name)) > len(pdfs.pages(here / "out" / name))
        assert pdfs.overhang(here / "large" / name) < 1


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-200], "damaged"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer quizsmith"),
        (lambda text: text.replace('"label": "A"', '"label": "../A"'), "damaged at versions[0]"),
        (lambda text: text.replace('"answer": ', '"answer": "x", "was": '), "damaged at"),
        (lambda text: "[]", "not a quizsmith record"),
    ],
)
def test_a_damaged_or_newer_record_is_refused(run, here, damage, cause):
    Path("bad.json").write_text(damage(Path("out/exam.json").read_text("utf-8")), "utf-8")
    done = run("reprint", "bad.json", "--out", "again")
    assert (done.exit_code, cause in done.stderr, Path("again").exists()) == (2, True, False)


def test_an_unwritable_folder_is_refused(run, here):
    done = run("build", "spec.toml", "--out", "spec.toml/out")
    assert done.exit_code == 2
    assert "cannot write" in done.stderr


def test_an_instructors_text_prints_as_typed(run, here):
    title = "Zoë O'Brien-Núñez <b> " + "x" * 178
    course = "R&D 50% $5 {{x}} *a* $6"
    head = f'title = "{title}"\ncourse = "{course}"\ninstructions = "\U0010fffd"\n'
    Path("spec.toml").write_text(SPEC.replace('title = "Quiz 2"', head), encoding="utf-8")
    done = run("build", "spec.toml", "--versions", 1)
    paper = Path("output/spec/papers/A.pdf")
    assert title.replace(" ", "") in pdfs.text(paper).replace(" ", "")
    assert course in pdfs.text(paper)
    assert pdfs.overhang(paper) < 1
    assert "U+10FFFD" in done.stderr


def test_the_ready_made_quiz_fits_one_sheet(run, here):
    run("build", "quiz", "--versions", 2, "--jobs", 1)
    assert len(pdfs.pages(Path("output/quiz/print.pdf"))) == 4


def test_the_starter_spec_builds_and_is_never_overwritten(run, here):
    assert run("init").exit_code == 0
    assert run("build", "quiz.toml", "--versions", 1).exit_code == 0
    assert run("init").exit_code == 2


def test_a_missing_pango_gives_advice_for_each_system(run, here, monkeypatch):
    (here / "weasyprint.py").write_text("raise OSError('cannot load library')")
    monkeypatch.syspath_prepend(here)
    monkeypatch.delitem(sys.modules, "weasyprint", raising=False)
    pdf.engine.cache_clear()
    done = run("build", "quiz")
    assert done.exit_code == 2
    assert all(word in done.stderr for word in ("apt-get", "brew", "Windows"))
    assert not Path("output").exists()
