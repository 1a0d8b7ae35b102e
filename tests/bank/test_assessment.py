import re
from statistics import mean, pvariance

import numpy as np
import pytest
from sklearn.metrics import mean_absolute_error, mean_absolute_percentage_error, mean_squared_error
from sklearn.model_selection import train_test_split

from printed import assert_answer, draws, numbers, picked, tables
from sized import draws_with


def slip(part, words):
    return next(mistake.answer for mistake in part.mistakes if words in mistake.name)


@pytest.mark.parametrize("options", [{}, {"n": 4}, {"n": 8}], ids=str)
def test_mse_agrees_with_scikit_learn(options):
    for question in draws_with("assessment.mse", **options):
        ((_, *body),) = tables(question.prompt)
        _, actual, predicted = np.transpose(body)
        assert len(body) == options.get("n", 5)
        assert {4: "four", 5: "five", 8: "eight"}[len(body)] in question.prompt.split()
        mse, rmse, mae = question.parts
        assert_answer(mse, mean_squared_error(actual, predicted))
        assert_answer(rmse, mean_squared_error(actual, predicted) ** 0.5)
        assert_answer(mae, mean_absolute_error(actual, predicted))
        assert mae.answer < rmse.answer
        assert slip(mae, "their signs") == pytest.approx(np.mean(actual - predicted), abs=0.051)


def test_the_three_sets_hold_every_row_once():
    for question in draws("assessment.partition"):
        n, training, share = numbers(question.prompt)
        validation, test, _ = question.parts
        assert_answer(validation, n * (100 - training) * share / 10_000)
        assert_answer(test, n - n * training / 100 - validation.answer)
        assert slip(validation, "all the rows") == pytest.approx(n * share / 100)


def test_a_stratified_split_agrees_with_scikit_learn():
    for question in draws("assessment.stratified"):
        n, members, percent = map(int, numbers(question.prompt))
        classes = np.arange(n) < members
        training, test = train_test_split(
            classes, test_size=n * percent // 100, stratify=classes, random_state=0
        )
        held, kept, _ = question.parts
        assert_answer(held, test.sum())
        assert_answer(kept, (~training).sum())
        assert slip(held, "equal in size") == len(test) / 2
        assert " its " not in question.prompt


@pytest.mark.parametrize("id", ["assessment.partition", "assessment.stratified"])
def test_a_mistaken_count_of_rows_is_whole(id):
    for question in draws(id, 100):
        for part in question.parts[:2]:
            assert all(mistake.answer % 1 == 0 for mistake in part.mistakes)


def test_bias_variance_and_noise_add_up_to_the_mean_squared_error():
    for question in draws("assessment.bias-variance"):
        ((predictions,),) = tables(question.prompt)
        truth, sigma = map(float, re.findall(r"= (\d+)\$", question.prompt))
        bias2, variance, expected, larger = question.parts
        misses = [(truth + noise - p) ** 2 for p in predictions for noise in (-sigma, sigma)]
        assert_answer(bias2, (mean(predictions) - truth) ** 2)
        assert_answer(variance, pvariance(predictions))
        assert_answer(expected, mean(misses))
        assert slip(expected, "left out the irr") == pytest.approx(mean(misses) - sigma**2)
        term = "The squared bias" if bias2.answer > variance.answer else "The variance"
        falls_with = "more flexible" if term == "The squared bias" else "less flexible"
        change = "fall" if falls_with in larger.prompt else "rise"
        assert picked(larger) == f"{term}, which would {change}"


def test_a_model_is_chosen_on_validation_and_scored_on_test():
    for question in draws("assessment.choose-model"):
        ((_, *body),) = tables(question.prompt)
        _, _, training, validation, test = np.transpose(body)
        model, rmse = question.parts
        best = validation.argmin()
        assert picked(model) == f"Model {best + 1}"
        assert_answer(rmse, test[best] ** 0.5)
        assert all(np.diff(training) < 0)
        assert slip(model, "test MSE") == test.argmin()
        assert slip(model, "training MSE") == 4
        assert best not in (test.argmin(), 4)
        assert all(training < np.minimum(validation, test))


def degree_and_mse(figure):
    """The degree whose least-squares fit to the drawn points is the drawn curve, and its MSE."""
    curve, points = (np.transpose(mark.points) for mark in figure.marks)
    for degree in range(11):
        fit = np.polynomial.Chebyshev.fit(*points, degree)
        if np.allclose(fit(curve[0]), curve[1], atol=0.01):
            return degree, mean_squared_error(points[1], fit(points[0]))
    raise AssertionError("the curve is no polynomial fit to the points")


def test_the_fitted_curves_are_keyed_as_they_are_drawn():
    best_degrees = set()
    for question in draws("assessment.fit-curves"):
        fits = {figure.title: degree_and_mse(figure) for figure in question.figures}
        stiff, smooth, wavy = sorted(fits, key=fits.get)
        verdict, extreme, scores = question.parts
        judged = "Fit " + re.search(r"fit ([123])", verdict.prompt)[1]
        assert re.match(
            {
                stiff: "It underfits, so a more",
                smooth: "It is about right",
                wavy: "It overfits, so a less",
            }[judged],
            picked(verdict),
        )
        is_stiff = re.search(
            "highest bias|lowest variance|miss the|change least|strongest|fewest", extreme.prompt
        )
        assert picked(extreme) == (stiff if is_stiff else wavy)
        printed = dict(zip(picked(scores), map(numbers, scores.items), strict=True))
        for name, (_, mse) in fits.items():
            assert printed[name][0] == pytest.approx(mse, abs=0.051)
        assert min(printed, key=lambda name: printed[name][1]) == smooth
        best_degrees.add(fits[smooth][0])
    assert best_degrees == {1, 3}


def test_percentage_errors_agree_with_scikit_learn():
    for question in draws("assessment.percentage-error"):
        (((_, *labels), (_, *actual), (_, *forecast)),) = tables(question.prompt)
        mean_error, direction, mape, most = question.parts
        each = mean_absolute_percentage_error([actual], [forecast], multioutput="raw_values")
        assert_answer(mean_error, mean(actual) - mean(forecast))
        assert picked(direction) == ("Too high" if sum(forecast) > sum(actual) else "Too low")
        assert_answer(mape, 100 * mean_absolute_percentage_error(actual, forecast))
        assert picked(most) == labels[each.argmax()]


def test_the_error_curves_are_keyed_as_they_are_drawn():
    for question in draws("assessment.u-curve"):
        (figure,), (curve, best, reducible, written) = question.figures, question.parts
        settings = [float(text) for _, text in figure.x.ticks]
        drawn = {m.legend: [y for _, y in m.points] for m in figure.marks if m.legend}
        assert {y for mses in drawn.values() for y in mses} <= set(figure.y.grid)
        test = np.array(drawn.pop(picked(curve)))
        (training,) = drawn.values()
        loosening = -1 if "neighbour" in question.prompt else 1
        assert all(np.diff(training) * loosening < 0)
        assert all(test > training)
        assert 0 < test.argmin() < len(test) - 1
        assert numbers(picked(best)) == [settings[test.argmin()]]
        noise = numbers(question.prompt)[-1]
        assert noise < test.min()
        assert_answer(reducible, test[settings.index(numbers(reducible.prompt)[0])] - noise)
        is_loosest = numbers(written.prompt)[0] == settings[::loosening][-1]
        assert written.answer.startswith("It overfits" if is_loosest else "It underfits")
