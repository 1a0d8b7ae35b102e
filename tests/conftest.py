import json
import os
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import settings

from quizsmith.cli.main import quizsmith

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# No test asks the real hub for the handwriting model.
os.environ["HF_HUB_OFFLINE"] = "1"
pytest.register_assert_rewrite("printed")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    return Path(__file__).parent / "data"


@pytest.fixture(scope="session")
def model():
    """The folder of the handwriting model, which `.ci/setup test` fills."""
    return Path(__file__).parents[1] / ".venv" / "model"


@pytest.fixture(scope="session")
def run():
    """Runs the command. An exception that a user would see as a traceback fails the test."""

    def invoke(*arguments, input=None):
        words = [str(argument) for argument in arguments]
        return CliRunner().invoke(quizsmith, words, input=input, catch_exceptions=False)

    return invoke


@pytest.fixture
def solve(run, tmp_path):
    """The results of a method on a table that is given as text."""

    def results(method, text, *options):
        path = tmp_path / "table.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        done = run("solve", method, path, *options, "--json")
        assert done.exit_code == 0, done.stderr
        return json.loads(done.stdout)["results"]

    return results


@pytest.fixture
def refusal(run, tmp_path):
    """The message with which a method refuses a table that is given as text."""

    def message(method, text, *options):
        path = tmp_path / "table.csv"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        done = run("solve", method, path, *options)
        assert done.exit_code == 2, done.output
        return done.stderr

    return message


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """No test touches a real drill history, or opens a real browser."""
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("QUIZSMITH_HOME", str(folder))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    return folder
