import re
import shutil
import subprocess

import numpy as np
import pytest
from quizsmith.question_bank.classification._settings import SETTINGS
from quizsmith.question_bank.logistic._glm_output import glm, glm_summary
from quizsmith.question_bank.logistic.read_output import simulated
from scipy.optimize import brentq
from scipy.special import expit, logit
from scipy.stats import norm

from printed import assert_answer, draws, numbers, picked
from quizsmith import Draw


def coefficients(question):
    terms = question.prompt.split("$$")[1].partition("=")[2]
    return np.array(numbers(re.sub(r"([-+]) ", r"\1", terms)))


def model(question):
    """The coefficients and the threshold."""
    threshold = re.search(r"is above (0\.\d+)", question.prompt)[1]
    return coefficients(question), float(threshold)


def test_probability_agrees_with_scipy():
    for question in draws("logistic.probability"):
        b, threshold = model(question)
        z = b @ [1, *numbers(question.prompt)[-2:]]
        log_odds, p, called = question.parts
        assert_answer(log_odds, z)
        assert_answer(p, expit(z))
        assert abs(expit(z) - threshold) > 0.01
        is_positive = f"as {picked(called).lower()} (the positive" in question.prompt
        assert is_positive == (expit(z) > threshold)
        for slip in (m for m in p.mistakes if m.name.startswith("gave the odds")):
            assert slip.answer == pytest.approx(np.exp(z), abs=0.00051)


def test_odds_agree_with_the_model_at_two_points():
    for question in draws("logistic.odds"):
        _, b1, b2 = coefficients(question)
        factor, after, reading = question.parts
        before, rise = numbers(after.prompt)[:2]
        p = expit(logit(before) + b1 * rise)
        assert numbers(factor.prompt)[0] == rise
        assert_answer(factor, p / (1 - p) / (before / (1 - before)))
        assert_answer(after, p)
        true = {
            f"The log-odds {'rise' if b2 > 0 else 'fall'} by {abs(b2):.2f}",
            f"The odds are multiplied by about {np.exp(b2):.2f}",
        }
        assert true & set(reading.choices) == {picked(reading)}


def crossing(b, x2, threshold):
    return brentq(lambda x1: expit(b @ [1, x1, x2]) - threshold, -500, 500)


def test_the_boundary_is_where_the_probability_meets_the_threshold():
    for question in draws("logistic.boundary"):
        b, threshold = model(question)
        log_odds, place, move = question.parts
        x2 = numbers(place.prompt)[0]
        assert_answer(log_odds, logit(threshold))
        assert_answer(place, crossing(b, x2, threshold))
        is_raised = "raised" in move.prompt
        moved = crossing(b, x2, threshold + (0.1 if is_raised else -0.1))
        assert ("larger" in picked(move)) == (moved > crossing(b, x2, threshold))
        assert ("shrinks" in picked(move)) == is_raised


def test_the_output_is_read_as_scipy_would_read_it():
    for question in draws("logistic.read-output"):
        found = re.findall(r"(?m)^([a-z]+) +(-?\d\.\d+) +(\d\.\d+) ", question.prompt)
        b = {name: float(estimate) for name, estimate, _ in found}
        z = {name: float(estimate) / float(error) for name, estimate, error in found}
        null, residual = map(float, re.findall(r"deviance: +([\d.]+)", question.prompt))
        blank, significant, factor, share, _ = question.parts
        assert len(found) == 3
        assert_answer(blank, z[blank.prompt.split("`")[1]])
        assert picked(significant) == [name for name in z if 2 * norm.sf(abs(z[name])) < 0.05]
        assert_answer(factor, np.exp(b[factor.prompt.split("`")[1]] * numbers(factor.prompt)[0]))
        assert_answer(share, 1 - residual / null)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="needs R")
def test_the_fit_and_its_layout_are_what_r_prints(tmp_path):
    script, ours = ["options(useFancyQuotes = FALSE)"], []
    for seed in range(60):
        draw = Draw("layout", seed)
        setting = draw.choice(SETTINGS)
        y, columns = simulated(draw, setting, draw.integer(150, 400))
        response, frame = setting.positive, setting.subjects.split()[-1]
        ours.append(glm_summary(response, frame, glm(y, columns), {}))
        data = {response: map(int, y), **columns}
        vectors = ", ".join(f"{name} = c{tuple(values)}" for name, values in data.items())
        script += [
            f"{frame} <- data.frame({vectors})",
            f"summary(glm({response} ~ {' + '.join(columns)}, binomial, {frame}))",
        ]
    (tmp_path / "fits.R").write_text("\n".join(script))
    printed = subprocess.check_output(["Rscript", tmp_path / "fits.R"], text=True)
    printed = re.sub(r"Deviance Residuals:.*\n.*\n.*\n", "", printed)  # R before 4.3 has these.
    theirs = [line.rstrip() for line in printed.splitlines() if line]
    assert list(filter(None, re.sub("[‘’]", "'", "\n".join(ours)).splitlines())) == theirs
