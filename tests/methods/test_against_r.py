"""`quizsmith solve` against R."""

import json
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
CASES = [
    json.loads(line)
    for path in sorted(TESTS.glob("data/r_*.jsonl"))
    for line in path.read_text().splitlines()
]


def approximately(expected):
    if isinstance(expected, list):
        return [approximately(item) for item in expected]
    if isinstance(expected, str):
        return expected
    return pytest.approx(expected, rel=1e-6, abs=0 if expected else 1e-10)


@pytest.mark.parametrize("case", CASES, ids=lambda case: " ".join(case["args"]))
def test_results_agree_with_r_and_the_working_can_be_read(run, case):
    arguments = [TESTS / word if word.startswith("data/") else word for word in case["args"]]
    results = json.loads(run("solve", *arguments, "--json").stdout)["results"]
    for name, expected in case["results"].items():
        assert results[name] == approximately(expected), name
    working = run("solve", *arguments).stdout
    assert "\\" not in working
    assert "$" not in working
