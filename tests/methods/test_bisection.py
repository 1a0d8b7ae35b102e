import json
import math

import pytest
from scipy.optimize import brentq


def bisect(run, expression, low, high, *options):
    return run("solve", "bisect", expression, "--between", low, high, *options)


def test_the_course_cubic_takes_twenty_halvings(run):
    results = json.loads(bisect(run, "x^3 - x - 1", 1, 2, "--json").stdout)["results"]
    assert (round(results["root"], 6), results["halvings"]) == (1.324718, 20)
    assert "1.324718" in bisect(run, "x^3 - x - 1", 1, 2).stdout


@pytest.mark.parametrize(
    ("expression", "low", "high", "root"),
    [
        ("2x − 1 = 0", 0, 3, 0.5),
        ("x**2 = 2", 2, 0, 2**0.5),
        ("-x^2 + 2", -2, 0, -(2**0.5)),
        ("f(t) = t³ − 2", 0, 2, 2 ** (1 / 3)),
        ("log(x) - 1", 1, "e^2", math.e),
        ("xe^x - 1", 0, 1, brentq(lambda x: x * math.exp(x) - 1, 0, 1)),
        ("cos(x) = x", "-pi/4", 1, brentq(lambda x: math.cos(x) - x, 0, 1)),
        ("2(x + 1)(x - pi)", 0, 4, math.pi),
        ("sin(πx)", 0.5, 1, 1),
        ("√x - 1.5", 0, 4, 2.25),
        ("x^3 - 3x^2 + 3x - 1", 0, 2.5, 1),
        ("1e12x - 1", -1, 2, 1e-12),
        ("x/abs(x)^(2/3)", -1, 2, 0),
    ],
)
def test_what_people_type_is_solved_to_the_tolerance(run, expression, low, high, root):
    done = bisect(run, expression, low, high, "--tol", "1e-9", "--json")
    assert json.loads(done.stdout)["results"]["root"] == pytest.approx(root, abs=5.1e-10)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("x^2 + 1", -1, 1), "no sign change"),
        (("1/x", -1, 1), "undefined at x = 0"),
        (("1/x", -1, 2), "pole near x = 0,"),
        (("1/x^3 + x", -1, 2, "--tol", 5), "pole near x = 0,"),
        (("tan(x)", 1, 2), "pole near x = 1.570796"),
        (("abs(x - 0.3)/(x - 0.3)", 0, 1), "jump near x = 0.3,"),
        (("ln(x)", -1, 2), "undefined at x = −1"),
        (("9^9^9^x", 0, 1), "too large"),
        (("exp(-x^2)(x - 1)", -100, 3), "finely enough"),
        (("exp(x) - 1 - x - x^2/2", -1, 2, "--tol", "1e-9"), "finely enough"),
        (("-sinh(x)", -1, 2), '"sinh" is not known'),
        (("x*y", 0, 1), '"y" is not known'),
        (("x.real", 0, 1), "is not known"),
        (("sin x", 1, 4), "put brackets"),
        (("x2 - 1", 0, 2), "put * or ^"),
        (("(x - 1", 0, 2), "cannot be read"),
        (("3", 0, 2), "no variable"),
        (("x+" * 100 + "1", -1, 1), "200 characters"),
        (("x", 1, 1), "two different ends"),
        (("x", "a", 1), "not a number"),
        (("x", -1, 2, "--tol", 0), "at least 1e-15"),
    ],
)
def test_a_refusal_names_its_cause(run, arguments, cause):
    done = bisect(run, *arguments)
    assert done.exit_code == 2
    assert cause in done.stderr
