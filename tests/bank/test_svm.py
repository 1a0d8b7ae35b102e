import re

import numpy as np
import pytest
from sklearn.metrics.pairwise import polynomial_kernel, rbf_kernel
from sklearn.svm import SVC

from printed import assert_answer, draws, numbers, picked, tables


def is_positive(question, part):
    return f"as {picked(part).lower()} (the positive" in question.prompt


def test_the_hyperplane_is_the_one_that_scikit_learn_fits_to_the_figure():
    for question in draws("svm.hyperplane", 80):
        terms = re.sub(r"([-+]) ", r"\1", question.prompt.split("$$")[1])
        b = np.array(numbers(re.sub(r"(?<!\d)x_", "1x_", terms)))
        (figure,) = question.figures
        assert "dashed" not in {mark.style for mark in figure.marks}
        marks = [mark for mark in figure.marks if mark.legend]
        points = [point for mark in marks for point in mark.points]
        classes = [f"as {m.legend} (the pos" in question.prompt for m in marks for _ in m.points]
        fit = SVC(kernel="linear", C=1e4, tol=1e-7).fit(points, classes)
        length = np.linalg.norm(fit.coef_)
        fitted = np.append(fit.intercept_, fit.coef_) / length
        assert fitted == pytest.approx(b / np.linalg.norm(b[1:]), abs=1e-3)
        value, called, support, margin = question.parts
        new = numbers(question.prompt)[-2:]
        assert_answer(value, b @ [1, *new])
        assert value.answer != 0
        assert is_positive(question, called) == fit.predict([new])[0]
        names = {label.at: label.text for label in figure.labels}
        assert set(picked(support)) == {names[points[index]] for index in fit.support_}
        assert margin.answer == pytest.approx(1 / length, abs=0.0051)
        width = next(m.answer for m in margin.mistakes if "full width" in m.name)
        assert width == pytest.approx(2 / length, abs=0.0052)


def test_kernels_agree_with_scikit_learn_and_the_machine_is_a_real_fit():
    for question in draws("svm.kernel"):
        ((_, *rows),) = tables(question.prompt)
        vectors = [numbers(row[1]) for row in rows]
        signs, alphas = np.array([row[2:] for row in rows]).T
        intercept = numbers(question.prompt.split("$$")[1])[0]
        gamma = float(re.search(r"gamma = ([\d.]+)", question.prompt)[1])
        new = [numbers(question.prompt)[-2:]]
        radial, value, called, polynomial = question.parts
        kernels = rbf_kernel(new, vectors, gamma=gamma)[0]
        assert_answer(radial, kernels[0])
        assert_answer(value, intercept + kernels @ (signs * alphas))
        fit = SVC(gamma=gamma, C=1e4, tol=1e-7).fit(vectors, signs)
        assert value.answer == pytest.approx(fit.decision_function(new)[0], abs=0.03)
        assert is_positive(question, called) == (fit.predict(new)[0] > 0)
        degree = int(re.search(r"\)\^(\d)", polynomial.prompt)[1])
        assert_answer(polynomial, polynomial_kernel(new, vectors, degree, gamma=1, coef0=1)[0, 0])


def test_the_soft_margin_is_the_one_that_scikit_learn_fits_to_the_figure():
    for question in draws("svm.soft-margin"):
        terms = re.sub(r"([-+]) ", r"\1", question.prompt.split("$$")[1].split("=")[-1])
        cost = float(re.search(r"C = ([\d.]+)", question.prompt)[1])
        (figure,) = question.figures
        marks = [mark for mark in figure.marks if mark.legend]
        points = [point for mark in marks for point in mark.points]
        signs = np.array(
            [1 if f"as {m.legend} (the" in question.prompt else -1 for m in marks for _ in m.points]
        )
        fit = SVC(kernel="linear", C=cost, tol=1e-9).fit(points, signs)
        assert np.append(fit.intercept_, fit.coef_) == pytest.approx(numbers(terms), abs=1e-3)
        labels = {label.at: label.text for label in figure.labels}
        names = [labels[point] for point in points]
        slacks = np.maximum(0, 1 - signs * fit.decision_function(points))
        slack, support, objective, _ = question.parts
        asked = names.index(re.search(r"of (\w)\.", slack.prompt)[1])
        assert slack.answer == pytest.approx(slacks[asked], abs=1e-3)
        assert slack.answer > 1
        assert set(picked(support)) == {names[index] for index in fit.support_}
        total = (fit.coef_**2).sum() / 2 + cost * slacks.sum()
        assert objective.answer == pytest.approx(total, abs=1e-3)
