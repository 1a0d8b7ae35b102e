from collections import Counter

import numpy as np
import pytest

from printed import assert_answer, draws, numbers, picked, tables
from sized import draws_with

# Two variables of each theme, of which a table lists at least one.
THEMES = {
    "the sciences": ("Physics", "Chemistry"),
    "the rooms": ("Bed comfort", "Room size"),
    "running": ("Sprint", "Hurdles"),
    "movement": ("Balance", "Walking"),
    "fresh food": ("Fruit", "Vegetables"),
    "languages": ("French", "Spanish"),
    "the service": ("Reception", "Table service"),
    "throwing": ("Shot put", "Discus"),
    "memory": ("Word recall", "Face recall"),
    "household goods": ("Detergent", "Paper towels"),
}


@pytest.mark.parametrize(
    "options",
    [{}, {"dimensions": 6, "given_as": "sds"}, {"dimensions": 10, "given_as": "variances"}],
    ids=str,
)
def test_variance_explained_is_a_share_of_the_number_of_variables(options):
    for question in draws_with("pca.variance-explained", **options):
        ((_, (kind, *shown)),) = tables(question.prompt)
        p = numbers(question.prompt)[0]
        variances = np.array(shown) ** (2 if kind == "Standard deviation" else 1)
        if options:
            assert p == options["dimensions"]
            assert (kind == "Standard deviation") == (options["given_as"] == "sds")
        total, one, several = question.parts
        which, kept = int(one.prompt.split("PC")[1][0]), int(numbers(several.prompt)[0])
        assert_answer(total, p)
        assert_answer(one, variances[which - 1] / p)
        assert_answer(several, variances[:kept].sum() / p)
        assert variances.sum() < p
        for slip in (m for m in several.mistakes if m.name == "gave the share that is lost"):
            assert slip.answer == pytest.approx(1 - variances[:kept].sum() / p, abs=0.00051)


def test_each_rule_for_how_many_follows_from_the_table_and_the_plot():
    disagreements, elbows = 0, Counter()
    for question in draws("pca.how-many"):
        ((_, values),) = tables(question.prompt)
        elbow, above_one, enough = question.parts
        assert sum(values) == pytest.approx(len(values))
        assert [y for _, y in question.figures[0].marks[-1].points] == values
        assert_answer(elbow, np.diff(values, 2).argmax() + 1)
        assert_answer(above_one, sum(value > 1 for value in values))
        reached = np.cumsum(values) / len(values) >= numbers(enough.prompt)[0] / 100 - 1e-9
        assert_answer(enough, reached.argmax() + 1)
        disagreements += elbow.answer != above_one.answer
        elbows[elbow.answer] += 1
    assert disagreements >= 20
    assert max(elbows.values()) < 0.4 * elbows.total()


def test_a_score_is_the_loadings_times_the_z_scores():
    for question in draws("pca.score"):
        ((_, *body),) = tables(question.prompt)
        mean, sd, loading, x = np.array([row[1:] for row in body]).T
        score, rebuilt, written = question.parts
        expected = loading @ ((x - mean) / sd)
        (j,) = [j for j, row in enumerate(body) if row[0].split(" (")[0].lower() in rebuilt.prompt]
        assert_answer(score, expected)
        assert_answer(rebuilt, mean[j] + sd[j] * loading[j] * expected)
        assert body[sd.argmin()][0].split(" (")[0].lower() in written.answer
        assert loading @ loading == pytest.approx(1, abs=0.02)
        assert ("first kind" in score.meaning) == (expected > 0)


def test_two_variables_agree_with_numpy():
    for question in draws("pca.two-variables"):
        matrix = np.reshape(numbers(question.prompt.partition("pmatrix")[2]), (2, 2))
        values, vectors = np.linalg.eigh(matrix)
        variance, share, loading = question.parts
        assert values[0] > 0
        assert_answer(variance, values[1])
        assert_answer(share, values[1] / values.sum())
        assert_answer(loading, vectors[1, 1] * np.sign(vectors[0, 1]))
        (slip,) = [m for m in variance.mistakes if "smaller eigenvalue" in m.name]
        assert slip.answer == pytest.approx(values[0])


def test_loadings_are_read_by_length_size_and_sign():
    for question in draws("pca.loadings"):
        ((_, *body),) = tables(question.prompt)
        missing, heaviest, profile = question.parts
        known = [row[1] for row in body if row[1] != "?"]
        assert_answer(missing, (1 - np.dot(known, known)) ** 0.5)
        assert picked(heaviest) == max(body, key=lambda row: abs(row[2]))[0]
        side = 1 if "large positive" in profile.prompt else -1
        for claim in picked(profile).lower().split(", "):
            level, theme = claim.replace(" average", "").split(" for ")
            row = next(row for row in body if row[0] in THEMES[theme])
            loading = row[2] if "score on PC2" in profile.prompt else known[0]
            assert (level == "above") == (side * loading > 0)
