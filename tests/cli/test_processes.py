"""Builds whose workers start as on Windows and macOS, and builds that are killed as they save."""

import signal
import subprocess
import sys
import threading

import pytest

SPEC = 'question = [{ id = "scaling.z-score" }, { id = "hierarchical.dendrogram" }]'

SPAWNING = """
import multiprocessing
from quizsmith.cli.main import main

def spawning(_):
    print("spawning")
    return context

context = multiprocessing.get_context("spawn")
multiprocessing.get_context = spawning
main()
"""

PAUSING = """
import sys
from pathlib import Path
from quizsmith.cli.main import main

def pausing(source, target, rename=Path.rename):
    rename(source, target)
    if Path(target).match({pattern!r}):
        print("paused", flush=True)
        sys.stdin.read()

Path.rename = pausing
main()
"""


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    path = tmp_path_factory.mktemp("spec") / "spec.toml"
    path.write_text(SPEC)
    return path


@pytest.fixture(scope="module")
def serial(run, spec):
    out = spec.with_name("out")
    done = run("build", spec, "--seed", 1, "--versions", 2, "--jobs", 1, "--out", out)
    assert done.exit_code == 0, done.output
    return contents(out)


def test_spawned_workers_write_the_same_bytes_as_one_process(spec, serial, tmp_path):
    words = ["build", spec, "--seed", "1", "--versions", "2", "--jobs", "2", "--out", "out"]
    command = [sys.executable, "-c", SPAWNING, *words]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "spawning" in done.stdout
    spawned = contents(tmp_path / "out")
    assert spawned.keys() == serial.keys()
    assert [name for name in serial if spawned[name] != serial[name]] == []


@pytest.mark.parametrize("pattern", ["old/print.pdf", "out/exam.json"])
def test_a_kill_while_files_are_swapped_destroys_none_of_the_earlier_build(
    spec, serial, tmp_path, monkeypatch, pattern
):
    out = tmp_path / "out"
    for name, data in serial.items():
        (out / name).parent.mkdir(parents=True, exist_ok=True)
        (out / name).write_bytes(data)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    words = ["build", spec, "--seed", "2", "--versions", "1", "--out", out, "--force"]
    command = [sys.executable, "-c", PAUSING.format(pattern=pattern), *words]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        assert b"paused\n" in child.stdout
        child.kill()
    assert child.returncode == -signal.SIGKILL
    (aside,) = out.glob(".quizsmith-*/old")
    kept = contents(out) | contents(aside)
    assert [name for name in serial if kept.get(name) != serial[name]] == []


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_build_leaves_no_temporary_files(spec, tmp_path, monkeypatch, jobs):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    words = ["build", spec, "--versions", "1", "--jobs", jobs, "--out", tmp_path / "out"]
    subprocess.run([sys.executable, "-m", "quizsmith", *words], check=True, capture_output=True)
    assert list((tmp_path / "scratch").iterdir()) == []


def test_an_error_that_ctrl_c_causes_is_reported_as_a_stop(run, spec, tmp_path, monkeypatch):
    def interrupted(*_, **__):
        try:
            raise KeyboardInterrupt
        finally:
            threading.Lock().release()

    monkeypatch.setattr("quizsmith.app.building.build.publish", interrupted)
    done = run("build", spec, "--out", tmp_path / "out")
    assert (done.exit_code, done.stderr.strip()) == (130, "Stopped.")
