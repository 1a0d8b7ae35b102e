"""The use cases, as a notebook or a server calls them."""

import csv
import inspect
import pickle
import re
import subprocess
import sys
from pathlib import Path
from threading import Event

import pytest

import quizsmith

SPEC = 'question = [{ id = "scaling.z-score" }]'
# No `if __name__ == "__main__"`, as in most users' scripts.
THREADS = """
import csv, sys
from concurrent.futures import ThreadPoolExecutor
import quizsmith

def build(out):
    return quizsmith.build("spec.toml", out=out, versions=2, seed=1234567890123456)

with ThreadPoolExecutor() as threads:
    first, second = threads.map(build, ["one", "two"])
    key = csv.DictReader(open("one/answers.csv", encoding="utf-8-sig"))
    answers = [row["answer"] for row in key if row["version"] == "A"]
    typed = quizsmith.Upload("typed.csv", f"id,version,1a,1b\\n7,A,{','.join(answers)}".encode())
    marked = threads.submit(quizsmith.mark, first, typed, out="marked").result()
assert marked.grades[0]["total"] == 3, marked.grades
assert not [name for name in sys.modules if name.startswith(("click", "quizsmith.cli"))]
"""


@pytest.fixture
def spec(tmp_path):
    (tmp_path / "spec.toml").write_text(SPEC)
    return tmp_path / "spec.toml"


def test_two_threads_build_at_once_and_a_third_marks_in_silence(spec, tmp_path):
    (tmp_path / "script.py").write_text(THREADS)
    done = subprocess.run([sys.executable, "script.py"], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    for name in ("exam.json", "print.pdf", "keys/B.pdf"):
        assert (tmp_path / "one" / name).read_bytes() == (tmp_path / "two" / name).read_bytes()


def test_a_build_reports_its_progress_and_a_cancelled_one_writes_nothing(spec, tmp_path):
    seen, cancel = [], Event()

    def progress(now):
        seen.append((now.doing, now.done, now.total))
        if now.doing == "Printing":
            cancel.set()

    with pytest.raises(quizsmith.Cancelled):
        quizsmith.build(spec, out=tmp_path / "out", versions=2, progress=progress, cancel=cancel)
    assert [now[:2] for now in seen[-3:]] == [("Drawing", 1), ("Drawing", 2), ("Printing", 0)]
    assert list(tmp_path.iterdir()) == [spec]


def test_an_error_has_its_facts_and_each_front_end_words_the_remedy(run, spec, tmp_path):
    with pytest.raises(quizsmith.InputError) as caught:
        quizsmith.build(spec, out=tmp_path)
    fault = pickle.loads(pickle.dumps(caught.value))
    assert (fault.file, fault.cause) == (str(tmp_path), "it is already in use.")
    assert "add `force=True` to" in fault.remedy
    assert "add --force to" in run("build", spec, "--out", tmp_path).stderr


@pytest.mark.parametrize("settings", [{"versions": 0}, {"versions": "4"}, {"jobs": 0.5}])
def test_a_setting_out_of_range_is_refused_by_name(spec, settings):
    with pytest.raises(quizsmith.InputError, match=f"`{next(iter(settings))}=`"):
        quizsmith.build(spec, **settings)


def test_forcing_a_new_draw_keeps_the_record_of_papers_that_may_have_been_sat(spec, tmp_path):
    roster = quizsmith.Upload("class.csv", b"name,id\nFirst Student,1\n")
    sat = quizsmith.build(spec, out=tmp_path / "out", roster=roster).record.read_bytes()
    again = quizsmith.build(spec, out=tmp_path / "out", versions=1, force=True)
    (kept,) = (tmp_path / "out" / ".earlier-records").iterdir()
    assert kept.read_bytes() == sat
    assert str(kept) in again.notes[0]


def test_help_shows_each_setting_of_a_build():
    assert {"spec", "out", "roster", "seed"} <= set(inspect.signature(quizsmith.build).parameters)


def test_nothing_below_the_command_line_names_an_option():
    package = Path(quizsmith.__file__).parent
    lower = (path for path in package.rglob("*.py") if path.relative_to(package).parts[0] != "cli")
    lower = (path for path in lower if path.name != "word.py")  # It runs pandoc.
    flags = re.compile(r"(?<![\w!-])--[a-z]{2,}")
    assert [
        p.name for p in lower if p.parent != package and flags.search(p.read_text("utf-8"))
    ] == []


def test_the_manuals_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
    Path("class.csv").write_text("name,id\nFirst Student,1\n")
    Path("typed.csv").write_text("id,1a\n1,0\n")
    exec("\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL)), {})
    with Path("marked/grades.csv").open(encoding="utf-8-sig") as file:
        assert [row["id"] for row in csv.DictReader(file)] == ["1"]
