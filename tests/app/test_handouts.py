import csv
import io
import json
import shutil
import zipfile
from pathlib import Path
from statistics import mean

import pytest

import pdfs
from quizsmith.app.course.proofs import handouts_of
from quizsmith.record.storage import read_record

QUESTION = """id = "own.one"
prompt = "Find the mean."
draw.pets = { file = "pets.csv", rows = 50, handout = true }
steps.m = "mean(pets.mass)"
ask.m = "Give it."
"""
SPEC = 'banks = ["bank"]\nversions = 2\n[[question]]\nid = "own.one"\n'
AGAIN = ("build", "s.toml", "--from", "out", "--out", "out", "--force", "--jobs", 1)


def write_pets(shift=0):
    rows = (f"{shift + n * 1.5 - 30},=cat{n % 3}\n" for n in range(90))
    Path("bank/pets.csv").write_text("mass,kind\n" + "".join(rows))


def contents(folder):
    paths = (path for path in Path(folder, "handouts").rglob("*.csv"))
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


@pytest.fixture(scope="module")
def built(tmp_path_factory, run):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("handouts"))
        Path("bank").mkdir()
        write_pets()
        Path("bank/one.toml").write_text(QUESTION)
        Path("s.toml").write_text(SPEC)
        assert "handouts/" in run("build", "s.toml", "--out", "out", "--jobs", 1).stdout
    return folder


@pytest.fixture(autouse=True)
def here(built, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(built, tmp_path / "copy"))


def test_each_paper_has_a_folder_with_itself_and_the_file_that_its_key_is_worked_on():
    exam = read_record(Path("out"))
    for version in exam.versions:
        folder, paper = Path("out/handouts", version.label), f"{version.label}.pdf"
        assert {path.name for path in folder.iterdir()} == {paper, "pets.csv"}
        assert (folder / paper).read_bytes() == Path("out/papers", paper).read_bytes()
        assert "pets.csv" in pdfs.text(folder / paper)
        rows = list(csv.DictReader((folder / "pets.csv").read_text().splitlines()))
        assert len(rows) == 50
        assert version.questions[0].value_of("m") == mean(float(row["mass"]) for row in rows)
        assert all(row["kind"].startswith("'=cat") for row in rows)
    assert len({version.code for version in exam.versions}) == 2
    archive = zipfile.ZipFile(io.BytesIO(handouts_of(Path("out"), exam.versions)))
    assert archive.namelist() == ["A/A.pdf", "A/pets.csv", "B/B.pdf", "B/pets.csv"]


def test_a_reprint_needs_only_the_record(run):
    shutil.rmtree("bank")
    for format in ("pdf", "html"):
        run("reprint", "out", "--out", format, "--format", format, "--jobs", 1)
        assert contents(format) == contents("out")


def test_a_changed_data_file_changes_no_paper_that_exists(run):
    before, papers = contents("out"), read_record(Path("out")).versions
    write_pets(shift=1000)
    assert "its data file has changed" in run(*AGAIN).stdout
    run(*AGAIN, "--add-versions", 1)
    assert read_record(Path("out")).versions[:2] == papers
    assert contents("out").items() > before.items()
    assert read_record(Path("out")).versions[2].questions[0].value_of("m") > 900


def test_a_corrected_formula_is_worked_on_the_same_rows(run):
    before = contents("out")
    Path("bank/one.toml").write_text(QUESTION.replace("mean(", "median("))
    assert "edited, with the same draw: answer" in run(*AGAIN).stdout
    assert contents("out") == before


def test_a_rebuild_removes_stale_handouts_but_nothing_that_was_changed(run):
    fresh = ("build", "s.toml", "--out", "out", "--force", "--versions", 1, "--jobs", 1)
    kept = Path("out/handouts/A/pets.csv").read_bytes()
    Path("out/handouts/A/pets.csv").write_text("my notes")
    assert "has been changed" in run(*fresh).stderr
    Path("out/handouts/A/pets.csv").write_bytes(kept)
    run(*fresh)
    assert [path.name for path in Path("out/handouts").iterdir()] == ["A"]


def test_two_files_of_one_name_are_refused(run):
    Path("s.toml").write_text(SPEC + "count = 2")
    assert "would both hand out pets.csv" in run("build", "s.toml", "--jobs", 1).stderr


def test_what_cannot_carry_a_file_leaves_the_question_out_and_says_so(run):
    Path("s.toml").write_text(SPEC + '[[question]]\nid = "distance.euclidean"')
    for command in (("export", "--to", "moodle", "--variants", 1), ("practice", "--count", 1)):
        out = "q.xml" if command[0] == "export" else "p.pdf"
        done = run(command[0], "s.toml", *command[1:], "--out", out)
        assert done.exit_code == 0
        assert "only a build hands out its data file" in done.output
    assert "pets.csv" not in Path("q.xml").read_text("utf-8")


@pytest.mark.parametrize("change", [{"name": "../pets.csv"}, {"packed": "AAAA"}])
def test_a_damaged_handout_in_a_record_is_refused(run, change):
    data = json.loads(Path("out/exam.json").read_text("utf-8"))
    data["versions"][0]["questions"][0]["handouts"][0] |= change
    Path("out/exam.json").write_text(json.dumps(data))
    assert "damaged" in run("reprint", "out", "--out", "again", "--format", "html").stderr
