import re

import numpy as np
import pytest
from scipy import optimize

from printed import assert_answer, draws, numbers, picked, tables

POWERS = {"ridge": 2, "lasso": 1}


def mistaken(part, name):
    return next(mistake.answer for mistake in part.mistakes if name in mistake.name)


def objective(row, power, part):
    _, _, *slopes, rss = row
    return rss + numbers(part.prompt)[0] * np.linalg.norm(slopes, power) ** power


def least(sxx, sxy, lam, power):
    """The slope that minimises the objective, found by search."""
    return optimize.minimize_scalar(
        lambda b: sxx * b**2 - 2 * sxy * b + lam * abs(b) ** power,
        bounds=(-200, 200),
        options={"xatol": 1e-10},
    ).x


def test_objectives_follow_from_the_table():
    for question in draws("shrinkage.penalty"):
        ((_, *rows),) = tables(question.prompt)
        ridge, lasso, best = question.parts
        assert_answer(ridge, objective(rows[0], 2, ridge))
        assert_answer(lasso, objective(rows[0], 1, lasso))
        assert mistaken(lasso, "kept the signs") == pytest.approx(
            rows[0][-1] + numbers(lasso.prompt)[0] * sum(rows[0][2:-1])
        )
        power = POWERS[re.search("ridge|lasso", best.prompt)[0]]
        assert picked(best) == min(rows, key=lambda row: objective(row, power, best))[0]


def test_fits_with_smaller_slopes_have_a_larger_rss():
    for question in draws("shrinkage.penalty"):
        ((_, *rows),) = tables(question.prompt)
        sizes = [np.abs(row[2:-1]).sum() for row in sorted(rows, key=lambda row: row[-1])]
        assert sizes == sorted(sizes, reverse=True)


def test_the_closed_forms_minimise_the_objectives():
    for question in draws("shrinkage.one-predictor"):
        n, sxx, sxy = numbers(question.prompt)[:3]
        ridge, lasso, cutoff, needed, prediction, _ = question.parts
        assert sxx == n - 1
        for part, power in ((ridge, 2), (lasso, 1)):
            assert_answer(part, round(least(sxx, sxy, numbers(part.prompt)[0], power), 5))
        assert abs(least(sxx, sxy, cutoff.answer, 1)) < 1e-5
        assert abs(least(sxx, sxy, cutoff.answer - 1, 1)) > 1e-3
        share = numbers(needed.prompt)[0] / 100
        assert_answer(needed, sxy / (share * sxy / sxx) - sxx)
        assert mistaken(ridge, "least-squares slope") == pytest.approx(sxy / sxx, abs=0.0051)
        mean_y, mean_x, sd, lam, x = numbers(prediction.prompt)[:5]
        assert_answer(prediction, round(mean_y + least(sxx, sxy, lam, 2) * (x - mean_x) / sd, 5))


def test_the_answers_can_be_read_off_the_paths():
    for question in draws("shrinkage.path", 25):
        which, largest, kept, trend = question.parts
        plots = {
            figure.title: {mark.legend: dict(mark.points) for mark in figure.marks}
            for figure in question.figures
        }
        (lasso,) = [t for t, paths in plots.items() if any(p[80] == 0 for p in paths.values())]
        assert (picked(which) == lasso) == ("lasso" in which.prompt)
        first, second = ({name: p[0] for name, p in paths.items()} for paths in plots.values())
        assert first == pytest.approx(second, abs=1e-6)
        assert picked(largest) == max(first, key=lambda name: abs(first[name]))
        at = numbers(kept.prompt)[0]
        assert at in question.figures[0].x.grid
        assert set(picked(kept)) == {n for n, p in plots[lasso].items() if abs(p[at]) > 0.05}
        assert set(picked(kept)) == {n for n, p in plots[lasso].items() if p[at]}
        _, old, new = numbers(trend.prompt)
        claims = re.findall(r"(\w+) (rises|falls)", picked(trend))
        assert len(claims) == 2
        for name, way in claims:
            assert (way == "rises") == ((name.lower() in ("bias", "rss")) == (new > old))
