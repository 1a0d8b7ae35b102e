"""A spec alone runs no stranger's Python, and copies nothing from outside its folder."""

import json
from pathlib import Path

import pytest

from quizsmith.exam.approvals import NeedsApproval, is_approved
from quizsmith.exam.look import read_look
from quizsmith.exam.spec import read_spec

SPEC = Path("theirs/quiz.toml")
FIXED = 'id = "own.fixed"\nprompt = "Well?"\nanswer = true'
EXPORT = ["export", SPEC, "--to", "moodle", "--variants", 1, "--out", "out.xml"]


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    for folder in (Path("theirs/b"), Path("mine")):
        folder.mkdir(parents=True)
        (folder / "fixed.toml").write_text(FIXED)
    Path("mine/paper.html").write_text("private")
    spec('banks = ["b"]')


def spec(line):
    SPEC.write_text(f'{line}\n[[question]]\nid = "distance.euclidean"')


def python(name="q.py"):
    Path("theirs/b", name).write_text("from pathlib import Path\nPath('ran').touch()")


@pytest.mark.parametrize("name", ["q.py", "crib.py"])
@pytest.mark.parametrize(
    "words", [EXPORT, *([command, SPEC] for command in ("build", "practice", "drill", "crib"))]
)
def test_without_a_terminal_python_is_refused(run, words, name):
    python(name)
    done = run(*words, input="y\n")
    assert done.exit_code == 2
    assert "quizsmith approve" in done.stderr
    assert not Path("ran").exists()


def test_toml_beside_the_spec_needs_no_approval(run):
    python("_never_imported.py")
    assert run(*EXPORT).exit_code == 0
    assert not Path("ran").exists()


def test_naming_the_folder_is_enough_for_that_run(run):
    python()
    assert run(*EXPORT, "--bank", "theirs/b").exit_code == 0
    assert run(*EXPORT).exit_code == 2


@pytest.mark.parametrize("path", ["theirs/b", "theirs", SPEC])
def test_an_approval_is_kept_for_the_user(run, home, path):
    python()
    before = set(Path("theirs").rglob("*"))
    assert run("approve", path).exit_code == 0
    assert set(Path("theirs").rglob("*")) == before
    assert [json.loads(note.read_text())["format"] for note in home.rglob("*.json")] == [1]
    assert run(*EXPORT).exit_code == 0
    assert Path("ran").exists()


def test_an_approval_can_be_withdrawn(run):
    python()
    run("approve", "theirs/b")
    assert run("approve", "--undo", "theirs/b").exit_code == 0
    assert run(*EXPORT).exit_code == 2


@pytest.mark.parametrize(("typed", "approved"), [("y\n", True), ("n\n", False), ("\n", False)])
def test_a_terminal_asks_once(run, monkeypatch, typed, approved):
    python()
    monkeypatch.setattr("quizsmith.cli.running.has_terminal", lambda: True)
    assert "holds Python" in run(*EXPORT, input=typed).output
    assert Path("ran").exists() == is_approved(Path("theirs/b")) == approved


@pytest.mark.parametrize(
    ("folder", "kind", "approved"),
    [("fresh", "formula", True), ("mine", "python", True), ("theirs/b", "python", False)],
)
def test_new_approves_no_python_of_others(run, folder, kind, approved):
    python()
    assert run("new", "own.new", "--kind", kind, "--bank", folder).exit_code == 0
    assert is_approved(Path(folder)) == approved


@pytest.mark.parametrize("way", ["../mine", "~/mine", "{}/mine", "link", "b/../../mine"])
@pytest.mark.parametrize("key", ["css", "logo", "templates", "banks"])
def test_what_lies_outside_needs_approval(run, tmp_path, key, way):
    Path("theirs/link").symlink_to(tmp_path / "mine")
    name = "/paper.html" if key in ("css", "logo") else ""
    spec(f'{key} = "{way.format(tmp_path.as_posix())}{name}"')
    assert "outside the spec's folder" in run("build", SPEC).stderr
    assert not Path("output").exists()


def test_a_template_that_links_outside_is_read_only_once_approved(run, tmp_path):
    Path("theirs/b/paper.html").symlink_to(tmp_path / "mine/paper.html")
    spec('templates = "b"')
    with pytest.raises(NeedsApproval):
        read_look(read_spec(SPEC), SPEC)
    run("approve", SPEC)
    assert read_look(read_spec(SPEC), SPEC).templates == (("paper.html", "private"),)


def test_tab_runs_nothing():
    from click.shell_completion import ShellComplete

    from quizsmith.cli.main import quizsmith

    python()
    tab = ShellComplete(quizsmith, {}, "quizsmith", "_QUIZSMITH_COMPLETE")
    assert tab.get_completions(["practice", str(SPEC), "--topic"], "sca")
    assert not Path("ran").exists()
