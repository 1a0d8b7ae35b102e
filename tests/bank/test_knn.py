import re

import pytest
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

from printed import assert_answer, draws, numbers, picked, tables
from sized import draws_with


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"k": 7},
        {"k": 3, "metric": "manhattan"},
        {"k": 5, "metric": "manhattan"},
        {"k": 7, "metric": "manhattan"},
    ],
    ids=str,
)
def test_classify_agrees_with_scikit_learn_on_the_figure(options):
    for question in draws_with("knn.classify", **options):
        (figure,) = question.figures
        *groups, new = figure.marks
        points = [point for group in groups for point in group.points]
        classes = [group.legend for group in groups for _ in group.points]
        labels = {label.at: label.text for label in figure.labels}
        found, share, voted, single = question.parts
        k = int(numbers(found.prompt)[0])
        assert tuple(numbers(question.prompt)[1:]) == new.points[0]
        assert k == options.get("k", k)
        assert options.get("metric", "euclidean").capitalize() in question.prompt
        power, other = (1, "Euclidean") if "Manhattan" in question.prompt else (2, "Manhattan")
        fit, by_other = (
            KNeighborsClassifier(k, p=p).fit(points, classes) for p in (power, 3 - power)
        )
        names, other_names = (
            sorted(labels[points[i]] for i in model.kneighbors(new.points)[1][0])
            for model in (fit, by_other)
        )
        assert [choice.split()[-1] for choice in picked(found)] == names
        asked = list(fit.classes_).index(re.search("“(.+)”", share.prompt)[1])
        assert_answer(share, fit.predict_proba(new.points)[0, asked])
        assert picked(voted) == fit.predict(new.points)[0]
        assert (
            picked(single)
            == KNeighborsClassifier(1, p=power).fit(points, classes).predict(new.points)[0]
        )
        for slip in (m for m in found.mistakes if other in m.name):
            assert [found.choices[i].split()[-1] for i in slip.answer] == other_names


@pytest.mark.parametrize(("direction", "axis"), [("horizontal", 0), ("vertical", 1)])
def test_measuring_along_one_axis_agrees_with_scikit_learn_on_that_axis(direction, axis):
    seen = 0
    for question in draws("knn.classify"):
        (figure,) = question.figures
        *groups, new = figure.marks
        points = [point for group in groups for point in group.points]
        labels = {label.at: label.text for label in figure.labels}
        found = question.parts[0]
        fit = NearestNeighbors(n_neighbors=int(numbers(found.prompt)[0]))
        fit.fit([[point[axis]] for point in points])
        (nearest,) = fit.kneighbors([[new.points[0][axis]]], return_distance=False)
        for slip in (m for m in found.mistakes if direction in m.name):
            named = [found.choices[i].split()[-1] for i in slip.answer]
            assert named == sorted(labels[points[i]] for i in nearest)
            seen += 1
    assert seen >= 5


@pytest.mark.parametrize("options", [{}, {"k": 2}, {"k": 5}], ids=str)
def test_regress_agrees_with_scikit_learn(options):
    for question in draws_with("knn.regress", **options):
        ((_, (_, *xs), (_, *ys)),) = tables(question.prompt)
        for part in question.parts[:-1]:
            k, at = numbers(part.prompt)[:2]
            fit = KNeighborsRegressor(int(k)).fit([[x] for x in xs], ys)
            assert_answer(part, fit.predict([[at]])[0])
            for other in (1, len(xs)):
                shortcut = KNeighborsRegressor(other).fit([[x] for x in xs], ys)
                assert abs(shortcut.predict([[at]])[0] - fit.predict([[at]])[0]) > 0.09
            gaps = sorted(abs(x - at) for x in xs)
            assert gaps[int(k) - 1] < gaps[int(k)]
            for slip in (m for m in part.mistakes if "all the rows" in m.name):
                assert slip.answer == pytest.approx(sum(ys) / len(ys), abs=0.051)
        assert at > max(xs)
        assert k == options.get("k", k)


def test_k_is_chosen_by_the_validation_errors():
    for question in draws("knn.choose-k"):
        ((_, *body),) = tables(question.prompt)
        trained, held_out = numbers(question.prompt)[:2]
        chosen, rate, _ = question.parts
        (k, in_training, wrong), runner_up = sorted(body, key=lambda row: row[2])[:2]
        assert body[0][:2] == [1, 0]
        assert wrong < runner_up[2]
        assert numbers(picked(chosen)) == [k]
        assert_answer(rate, wrong / held_out)
        for slip in (m for m in rate.mistakes if "training error rate" in m.name):
            assert slip.answer == pytest.approx(in_training / trained, abs=0.00051)
