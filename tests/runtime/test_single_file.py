"""A command replaces its own untouched output, and needs --force for any other file."""

import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pikepdf
import pytest

from quizsmith.runtime.errors import InputError
from quizsmith.runtime.single_file import OutputFile

ONE = ["one.toml", "--exact"]
COMMANDS = [
    (".pdf", ["crib", *ONE, "--no-examples", "--pages", 1, "--out"]),
    (".pdf", ["practice", *ONE, "--count", 1, "--out"]),
    (".html", ["practice", *ONE, "--html", "--variants", 1, "--jobs", 1, "--out"]),
    (".pdf", ["solve", "standardize", "table.csv", "--pdf"]),
    (".pdf", ["preview", "distance.euclidean", "--out"]),
    (".pdf", ["catalog", "--topic", "process", "--out"]),
    (".xml", ["export", "one.toml", "--to", "moodle", "--variants", 1, "--out"]),
    (".zip", ["export", "one.toml", "--to", "canvas", "--variants", 1, "--out"]),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("one.toml").write_text('[[question]]\nid = "distance.euclidean"')
    Path("table.csv").write_text("x\n1\n2\n4\n")


@pytest.mark.parametrize(("suffix", "words"), COMMANDS)
def test_only_its_own_untouched_file_is_replaced_without_force(run, suffix, words):
    out = Path(f"out{suffix}")
    out.write_text("mine")
    refused = run(*words, out)
    assert (refused.exit_code, out.read_text()) == (2, "mine")
    assert "--force" in refused.stderr
    assert run(*words, out, "--force").exit_code == 0
    assert run(*words, out).exit_code == 0
    if suffix == ".pdf":
        with pikepdf.open(out, attempt_recovery=False) as pdf:
            assert not pdf.check_pdf_syntax()
    elif suffix == ".zip":
        with zipfile.ZipFile(out) as archive:
            assert "imsmanifest.xml" in archive.namelist()
    elif suffix == ".xml":
        assert ElementTree.parse(out).getroot().tag == "quiz"
    out.write_bytes(out.read_bytes() + b"a note")
    assert "has changed" in run(*words, out).stderr


def test_another_command_s_file_is_kept():
    OutputFile(Path("a.html"), "practice", ".html").write(b"<p>")
    with pytest.raises(InputError, match=r"`quizsmith.practice\(\)` wrote it"):
        OutputFile(Path("a.html"), "crib", ".html")


def test_a_file_that_appears_during_the_work_is_kept():
    file = OutputFile(Path("a.html"), "practice", ".html")
    file.path.write_text("mine")
    with pytest.raises(InputError, match="`force=True`"):
        file.write(b"<p>")
    assert file.path.read_text() == "mine"


def test_init_replaces_a_file_only_by_force(run):
    assert "--force" in run("init", "one.toml").stderr
    assert run("init", "one.toml", "--force").exit_code == 0
    assert "A quizsmith spec" in Path("one.toml").read_text()
