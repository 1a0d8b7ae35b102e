import re
from statistics import mean, pstdev, stdev

import pytest
from scipy.spatial.distance import cityblock, euclidean
from scipy.stats import zscore
from sklearn.preprocessing import minmax_scale

from printed import assert_answer, draws, numbers, picked, tables
from sized import WORDS, draws_with


@pytest.mark.parametrize("n", [4, 5, 8, 10])
@pytest.mark.parametrize("sd", ["sample", "population"])
def test_z_score_agrees_with_the_statistics_module(n, sd):
    for question in draws_with("scaling.z-score", n=n, sd=sd):
        assert f" {WORDS[n]} " in " ".join(question.prompt.split())
        ((values,),) = tables(question.prompt)
        spread, z = question.parts
        right, wrong, divisor = (stdev, pstdev, "n - 1") if sd == "sample" else (pstdev, stdev, "n")
        assert len(values) == n
        assert f"{sd} standard deviation, which divides by ${divisor}$" in spread.prompt
        assert_answer(spread, right(values))
        assert_answer(z, (numbers(z.prompt)[0] - mean(values)) / right(values))
        (slip,) = (m for m in spread.mistakes if "divided by" in m.name)
        assert slip.name.endswith(f"not {divisor.replace('-', '−')}")
        assert slip.answer == pytest.approx(wrong(values), abs=0.0051)


@pytest.mark.parametrize("n", [4, 5, 7, 9])
def test_min_max_agrees_with_scikit_learn(n):
    for question in draws_with("scaling.min-max", n=n):
        assert f" {WORDS[n]} " in " ".join(question.prompt.split())
        ((values,),) = tables(question.prompt)
        before, after = question.parts
        assert len(values) == n
        assert f"all {WORDS[n + 1]} values" in after.prompt
        extra, x = numbers(after.prompt)[:2]
        assert numbers(before.prompt)[0] == x
        assert_answer(before, minmax_scale(values)[values.index(x)])
        assert_answer(after, minmax_scale([*values, extra])[values.index(x)])


def test_reverse_undoes_each_scaling():
    for question in draws("scaling.reverse"):
        ((_, (centre, sd, low, high)),) = tables(question.prompt)
        from_z, from_min_max = question.parts
        assert_answer(from_z, centre + numbers(from_z.prompt)[0] * sd)
        assert_answer(from_min_max, low + numbers(from_min_max.prompt)[2] * (high - low))
        assert low < from_z.answer < high


@pytest.mark.parametrize("n", [4, 8])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_then_distance_agrees_with_scikit_learn(n, metric):
    for question in draws_with("scaling.then-distance", n=n, metric=metric):
        assert f" {WORDS[n]} " in " ".join(question.prompt.split())
        ((_, *body),) = tables(question.prompt)
        scaled = dict(zip("ABCDEFGH"[:n], minmax_scale([row[1:] for row in body]), strict=True))
        *scores, apart = question.parts
        for column, part in enumerate(scores):
            (label,) = re.findall(r"\b[A-H]\b", part.prompt)
            assert_answer(part, scaled[label][column])
        assert f"the {metric.capitalize()} distance" in apart.prompt
        between = euclidean if metric == "euclidean" else cityblock
        assert_answer(apart, between(*map(scaled.get, re.findall(r"\b[A-H]\b", apart.prompt))))


def test_a_new_observation_is_scaled_by_the_training_figures():
    for question in draws("scaling.new-observation"):
        ((_, (_, centre, sd, low, high), batch),) = tables(question.prompt)
        (x,) = numbers(question.prompt.partition("|")[0])
        z, scaled = question.parts
        assert_answer(z, (x - centre) / sd)
        assert_answer(scaled, (x - low) / (high - low))
        assert batch[3] <= x <= batch[4]
        assert batch[2] != sd
        assert batch[4] - batch[3] != high - low
        for slip in (m for m in z.mistakes if "new data's figures" in m.name):
            assert slip.answer == pytest.approx((x - batch[1]) / batch[2], abs=0.0051)


def test_z_then_distance_agrees_with_scipy():
    for question in draws("scaling.z-then-distance"):
        (((_, *labels), *columns),) = tables(question.prompt)
        values = [column[1:] for column in columns]
        z = dict(zip(labels, zscore(values, axis=1, ddof=1).T, strict=True))
        spread, score, to_q, nearest, _ = question.parts
        assert min(map(min, values)) > 0
        assert columns[0][0].lower().partition(" (")[0] in spread.prompt
        assert_answer(spread, stdev(values[0]))
        assert_answer(score, z["P"][0])
        assert_answer(to_q, euclidean(z["P"], z["Q"]))
        assert picked(nearest) == min("QRST", key=lambda label: euclidean(z["P"], z[label]))
