import math
import re
from statistics import mean, stdev

import pytest
from sklearn.preprocessing import minmax_scale

from printed import assert_answer, draws, numbers, tables


def test_z_score_agrees_with_the_statistics_module():
    for question in draws("scaling.z-score"):
        ((values,),) = tables(question.prompt)
        sd, z = question.parts
        assert_answer(sd, stdev(values))
        assert_answer(z, (numbers(z.prompt)[0] - mean(values)) / stdev(values))


def test_min_max_agrees_with_scikit_learn():
    for question in draws("scaling.min-max"):
        ((values,),) = tables(question.prompt)
        before, after = question.parts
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


def test_then_distance_agrees_with_scikit_learn():
    for question in draws("scaling.then-distance"):
        ((_, *body),) = tables(question.prompt)
        scaled = dict(zip("ABCD", minmax_scale([row[1:] for row in body]), strict=True))
        *scores, apart = question.parts
        for column, part in enumerate(scores):
            (label,) = re.findall(r"\b[A-D]\b", part.prompt)
            assert_answer(part, scaled[label][column])
        assert_answer(apart, math.dist(*map(scaled.get, re.findall(r"\b[A-D]\b", apart.prompt))))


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
