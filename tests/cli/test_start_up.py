import subprocess
import sys

import pytest


@pytest.mark.parametrize("command", ["--help", "list"])
def test_quick_commands_load_no_heavy_library(command):
    start = "from quizsmith.cli.main import main; main()"
    words = [sys.executable, "-X", "importtime", "-c", start, command]
    log = subprocess.run(words, capture_output=True, check=True, encoding="utf-8").stderr
    loaded = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in loaded
    assert not loaded & {"numpy", "scipy", "sympy", "pydantic", "weasyprint"}
