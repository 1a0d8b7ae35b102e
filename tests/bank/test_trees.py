import re

import numpy as np
import pytest
from scipy.stats import entropy
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from printed import assert_answer, draws, numbers, picked, tables
from sized import draws_with


def mistaken(part, words):
    return [wrong.answer for wrong in part.mistakes if words in wrong.name]


def drawn_tree(figure):
    """Nested (variable, threshold, yes, no), rebuilt from the boxes and the lines between them."""
    boxes = {label.at: label.text for label in figure.labels if label.boxed}

    def near(point):
        return min(boxes, key=lambda at: np.hypot(*np.subtract(at, point)))

    def subtree(at):
        below = sorted(near(m.points[-1]) for m in figure.marks if near(m.points[0]) == at)
        if not below:
            return float(boxes[at])
        variable, cut = boxes[at].split("\n< ")
        return variable, float(cut), *map(subtree, below)

    return subtree(max(boxes, key=lambda at: at[1]))


def leaves(tree, row, backwards=False):
    if isinstance(tree, float):
        return [tree]
    variable, cut, yes, no = tree
    value = row[variable.lower()]
    assert value != cut
    branches = [yes, no] if value == "unknown" else [yes if (value < cut) != backwards else no]
    return [leaf for branch in branches for leaf in leaves(branch, row, backwards)]


def test_read_follows_the_tree_as_it_is_drawn():
    for question in draws("trees.read"):
        ((header, *body),) = tables(question.prompt)
        names = [heading.split(" (")[0].lower() for heading in header]
        p, q, r = (dict(zip(names, row, strict=True)) for row in body)
        tree = drawn_tree(question.figures[0])
        prediction, residual, largest = question.parts
        assert_answer(prediction, *leaves(tree, p))
        assert mistaken(prediction, "right-hand") == leaves(tree, p, backwards=True)
        assert_answer(residual, numbers(residual.prompt)[0] - leaves(tree, q)[0])
        assert_answer(largest, max(leaves(tree, r)))
        assert {mark.style for mark in question.figures[0].marks} == {"solid"}


def test_partition_agrees_with_the_lines_and_points_drawn():
    for question in draws("trees.partition"):
        (figure,) = question.figures
        lines = [np.array(mark.points) for mark in figure.marks if mark.style == "solid"]
        classes = {mark.legend: mark.points for mark in figure.marks if mark.legend}
        scales = figure.x, figure.y

        def box(point, lines=lines):
            """The nearest line in each direction, which is the same throughout one box."""
            walls = []
            for along in (0, 1):
                across = [
                    line[0, along]
                    for line in lines
                    if line[0, along] == line[1, along]
                    and line[:, 1 - along].min() <= point[1 - along] < line[:, 1 - along].max()
                ]
                assert point[along] not in across
                walls.append(max((at for at in across if at < point[along]), default=None))
            return tuple(walls)

        root, probability, errors = question.parts
        (crossing,) = (
            f"{scales[1 - k].label.split(' (')[0]} < {line[0, 1 - k]:g}".lower()
            for line in lines
            for k in (0, 1)
            if (line[:, k].min(), line[:, k].max()) == (scales[k].low, scales[k].high)
        )
        assert picked(root).lower() == crossing

        homes = {level: [box(point) for point in points] for level, points in classes.items()}
        counts = {
            home: {level: homes[level].count(home) for level in homes}
            for home in set().union(*homes.values())
        }
        assert len(counts) == 5
        assert all(len(set(pair.values())) == 2 for pair in counts.values())
        here = counts[box(numbers(probability.prompt)[:2])]
        (level,) = re.findall("“(.*)”", probability.prompt)
        assert_answer(probability, here[level] / sum(here.values()))
        assert_answer(errors, sum(min(pair.values()) for pair in counts.values()))

        points = np.array([point for level in classes for point in classes[level]])
        levels = [level for level in classes for _ in classes[level]]
        along = int(lines[0][0, 1] == lines[0][1, 1])
        side = points[:, [along]] < lines[0][0, along]
        missed = (DecisionTreeClassifier().fit(side, levels).predict(side) != levels).sum()
        assert missed in [mistake.answer for mistake in errors.mistakes]


def test_a_partition_plots_counts_at_whole_numbers():
    for question in draws("trees.partition"):
        (figure,) = question.figures
        points = np.array([point for mark in figure.marks if mark.legend for point in mark.points])
        for scale, values in zip((figure.x, figure.y), points.T, strict=True):
            if scale.label.startswith(("Seating", "Duration", "Hive", "Menu", "Class size")):
                assert (values % 1 == 0).all()


def test_each_split_of_a_partition_is_the_one_that_scikit_learn_would_make():
    for question in draws("trees.partition"):
        (figure,) = question.figures
        first, second = (mark.points for mark in figure.marks if mark.legend)
        points, classes = np.array([*first, *second]), np.repeat([0, 1], [len(first), len(second)])
        lines = [np.array(mark.points) for mark in figure.marks if mark.style == "solid"]
        nodes = [np.full(len(points), True)]
        for line in lines:
            along = int(line[0, 1] == line[1, 1])
            below = points[:, along] < line[0, along]
            across = points[:, 1 - along]
            beside = (line[:, 1 - along].min() < across) & (across < line[:, 1 - along].max())
            node = next(n for n in nodes if beside[n].all() and 0 < below[n].mean() < 1)
            nodes = [n for n in nodes if n is not node] + [node & below, node & ~below]
            best, drawn = (
                DecisionTreeClassifier(max_depth=1).fit(x[node], classes[node]).tree_
                for x in (points, below[:, None])
            )
            assert drawn.impurity[1:] @ drawn.n_node_samples[1:] == pytest.approx(
                best.impurity[1:] @ best.n_node_samples[1:]
            )


def test_information_gain_is_the_mutual_information_of_scikit_learn():
    winners = set()
    for question in draws("trees.information-gain"):
        (((predictor, *_), *body),) = tables(question.prompt)
        counts = np.array([row[1:] for row in body], dtype=int)
        before, gain, ratio, better, _ = question.parts
        bits = mutual_info_score(None, None, contingency=counts) / np.log(2)
        information = entropy(counts.sum(axis=0), base=2)
        assert counts.sum() == numbers(question.prompt)[0]
        assert_answer(before, entropy(counts.sum(axis=1), base=2))
        assert_answer(gain, bits)
        assert_answer(ratio, bits / information)
        rival_gain, rival_information = numbers(better.prompt)
        wins = bits / information > rival_gain / rival_information
        assert (picked(better) == predictor) == wins
        winners.add(wins)
    assert winners == {True, False}


def test_impurity_agrees_with_scikit_learn_and_scipy():
    for question in draws("trees.impurity"):
        ((_, counts),) = tables(question.prompt)
        leaf = DecisionTreeClassifier().fit([[0]] * 3, [0, 1, 2], sample_weight=counts)
        gini, bits, error = question.parts
        assert numbers(question.prompt)[0] == sum(counts)
        assert_answer(gini, leaf.tree_.impurity[0])
        assert_answer(bits, entropy(counts, base=2))
        assert mistaken(bits, "natural") == pytest.approx([entropy(counts)], abs=0.005)
        assert_answer(error, 1 - leaf.score([[0]] * 3, [0, 1, 2], sample_weight=counts))


@pytest.mark.parametrize("options", [{}, {"impurity": "entropy"}], ids=str)
def test_best_split_agrees_with_scikit_learn(options):
    for question in draws_with("trees.best-split", **options):
        ((_, *body),) = tables(question.prompt)
        criterion = options.get("impurity", "gini")
        assert ("Gini" in repr(question)) == (criterion == "gini")
        *weighted, better, fall = question.parts
        scores = []
        for part, (left, right) in zip(weighted, (body[:2], body[2:]), strict=True):
            assert np.add(left[2:], right[2:]).tolist() == numbers(question.prompt)[1:3]
            stump = DecisionTreeClassifier(criterion=criterion).fit(
                [[0], [0], [1], [1]], [0, 1, 0, 1], sample_weight=left[2:] + right[2:]
            )
            before, *sides = stump.tree_.impurity
            scores.append(np.average(sides, weights=stump.tree_.weighted_n_node_samples[1:]))
            assert_answer(part, scores[-1])
            for wrong in mistaken(part, "averaged the two sides"):
                assert wrong == pytest.approx(np.mean(sides), abs=0.00051)
        assert picked(better) == f"Split {np.argmin(scores) + 1}"
        assert_answer(fall, before - min(scores))


def test_regression_split_agrees_with_scikit_learn():
    for question in draws("trees.regression-split"):
        ((_, (_, *x), (_, *y)),) = tables(question.prompt)
        cuts = [
            float(cut) for cut in re.findall(r"(?:below|same at) (\d+(?:\.5)?)", question.prompt)
        ]
        *sums, prediction = question.parts
        sides = np.less.outer(x, cuts)
        for part, side in zip(sums, sides.T[:, :, None], strict=True):
            residuals = y - DecisionTreeRegressor().fit(side, y).predict(side)
            assert_answer(part, residuals @ residuals)
            assert mistaken(part, "absolute") in ([], [pytest.approx(np.abs(residuals).sum())])
        stump = DecisionTreeRegressor(max_depth=1).fit(sides, y)
        assert_answer(prediction, *stump.predict([np.less(numbers(prediction.prompt)[0], cuts)]))


def test_prune_minimises_the_cost_along_a_possible_sequence():
    for question in draws("trees.prune"):
        (((_, *sizes), (_, *rss)),) = tables(question.prompt)
        alpha = numbers(question.prompt)[-1]
        costs = np.add(rss, np.multiply(alpha, sizes))
        cost, kept, equal = question.parts
        assert_answer(cost, costs[sizes.index(numbers(cost.prompt)[0])])
        assert numbers(picked(kept)) == [sizes[costs.argmin()]]
        assert mistaken(kept, "smallest training RSS") == [np.argmin(rss)]
        i, j = map(sizes.index, numbers(equal.prompt))
        assert rss[i] + equal.answer * sizes[i] == rss[j] + equal.answer * sizes[j]
        slopes = np.diff(rss) / np.diff(sizes)
        assert (slopes < 0).all()
        assert (np.diff(slopes) > 0).all()
