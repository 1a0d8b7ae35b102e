import re

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN

from printed import assert_answer, draws, numbers, picked


def test_the_kinds_of_point_agree_with_scikit_learn():
    for question in draws("density.dbscan"):
        (figure,) = question.figures
        names = np.array([label.text for label in figure.labels])
        points = np.array([label.at for label in figure.labels])
        assert set(points[:, 0]) <= set(figure.x.grid)
        assert set(points[:, 1]) <= set(figure.y.grid)
        radius, fewest = map(int, re.findall(r"=\s+(\d+)", question.prompt))
        fit = DBSCAN(radius + 1e-9, min_samples=fewest).fit(points)
        count, core, noise, written = question.parts
        apart = cdist(points, points)[names == re.search(r"of (\w)\?", count.prompt)[1]]
        assert_answer(count, (apart <= radius).sum())
        assert picked(core) == sorted(names[fit.core_sample_indices_])
        assert picked(noise) == sorted(names[fit.labels_ < 0])
        clusters = sorted(", ".join(sorted(names[fit.labels_ == j])) for j in (0, 1))
        assert re.findall(r"\{(.*?)\}", noise.meaning) == clusters

        (changed,) = map(int, numbers(written.prompt))
        radius, fewest = (radius, changed) if "MinPts" in written.prompt else (changed, fewest)
        after = DBSCAN(radius + 1e-9, min_samples=fewest).fit(points)
        rise = (after.labels_ < 0).sum() - (fit.labels_ < 0).sum()
        assert rise > 0 if "rise" in written.marking[0] else rise < 0
