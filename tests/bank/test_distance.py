from itertools import combinations

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.spatial.distance import (
    chebyshev,
    cityblock,
    euclidean,
    mahalanobis,
    minkowski,
    sqeuclidean,
)
from scipy.stats import uniform

from printed import assert_answer, draws, numbers, picked, tables
from sized import draws_with


def rows(question):
    body = [row for _, *own in tables(question.prompt) for row in own]
    return {name: np.array(values) for name, *values in body}


@pytest.mark.parametrize("dimensions", [2, 3, 4, 5])
def test_euclidean_agrees_with_scipy(dimensions):
    for question in draws_with("distance.euclidean", dimensions=dimensions):
        assert {len(row) for row in rows(question).values()} == {dimensions}
        a, b = rows(question).values()
        squares, root = question.parts
        assert_answer(squares, sqeuclidean(a, b))
        assert_answer(root, euclidean(a, b))


def test_leaving_out_the_root_gives_the_squared_distance():
    for question in draws("distance.euclidean"):
        (slip,) = (m for m in question.parts[1].mistakes if "left out the square root" in m.name)
        assert slip.answer == pytest.approx(sqeuclidean(*rows(question).values()))


@pytest.mark.parametrize("dimensions", [2, 4, 5])
def test_manhattan_ranks_the_neighbours_nearest_first(dimensions):
    for question in draws_with("distance.manhattan", dimensions=dimensions):
        assert {len(row) for row in rows(question).values()} == {dimensions}
        data = rows(question)
        away = {number: cityblock(data[1], data[number]) for number in (2, 3, 4)}
        *lengths, order = question.parts
        for part in lengths:
            assert_answer(part, away[numbers(part.prompt)[1]])
        assert len(set(away.values())) == 3
        assert numbers(" ".join(picked(order))) == sorted(away, key=away.get)


def test_compare_finds_the_closest_pairs_which_sometimes_differ():
    agreements = set()
    for question in draws("distance.compare"):
        data, parts = rows(question), question.parts
        for metric, (number, choice) in ((euclidean, parts[:2]), (cityblock, parts[2:])):
            away = {f"{i} and {j}": metric(data[i], data[j]) for i, j in combinations("PQR", 2)}
            assert_answer(number, away["P and Q"])
            assert picked(choice) == min(away, key=away.get)
        agreements.add(picked(parts[1]) == picked(parts[3]))
    assert agreements == {True, False}


@pytest.mark.parametrize("dimensions", [2, 3, 5])
@pytest.mark.parametrize("p", [None, 3, 4])
def test_minkowski_agrees_with_scipy(dimensions, p):
    for question in draws_with("distance.minkowski", dimensions=dimensions, p=p):
        assert {len(row) for row in rows(question).values()} == {dimensions}
        a, b = rows(question).values()
        powers, root, limit = question.parts
        order = numbers(root.prompt)[0]
        assert p in (None, order)
        assert_answer(powers, sum(abs(a - b) ** order))
        assert_answer(root, minkowski(a, b, order))
        assert_answer(limit, chebyshev(a, b))


@pytest.mark.parametrize("dimensions", [3, 4, 5])
def test_either_distance_may_be_the_one_that_an_error_distorts_more(dimensions):
    winners = set()
    for question in draws_with("distance.outlier", dimensions=dimensions):
        assert {len(row) for row in rows(question).values()} == {dimensions}
        a, b = rows(question).values()
        last = question.prompt.splitlines()[-1]
        true, entered = numbers(last)
        is_slip = [f"for {name.lower()} " in last for name in tables(question.prompt)[0][0][1:]]
        assert list(b[is_slip]) == [true]
        typed = np.where(is_slip, entered, b)
        straight, blocks, why = question.parts
        assert_answer(straight, euclidean(a, typed) / euclidean(a, b))
        assert_answer(blocks, cityblock(a, typed) / cityblock(a, b))
        winner = "Euclidean" if straight.answer > blocks.answer else "Manhattan"
        assert why.answer.startswith(f"The {winner}")
        assert is_slip[np.argmax(abs(a - typed))] == (winner == "Euclidean")
        winners.add(winner)
    assert len(winners) == 2


def test_scaling_changes_the_nearest_neighbour():
    for question in draws("distance.scale-effect"):
        data = rows(question)
        z = {name: (data[name] - data["Mean"]) / data["SD"] for name in "PQRS"}
        raw, to_q, scaled, _ = question.parts
        assert picked(raw) == min("QRS", key=lambda name: euclidean(data["P"], data[name]))
        assert_answer(to_q, euclidean(z["P"], z["Q"]))
        assert picked(scaled) == min("QRS", key=lambda name: euclidean(z["P"], z[name]))
        assert picked(raw) != picked(scaled)


def test_mahalanobis_agrees_with_scipy():
    for question in draws("distance.mahalanobis"):
        mean, sd, *points = np.array(list(rows(question).values())).T
        r = numbers(question.prompt)[0]
        inverse = np.linalg.inv(np.outer(sd, sd) * [[1, r], [r, 1]])
        *lengths, written = question.parts
        for part, point in zip(lengths, points, strict=True):
            assert min(point) > 0
            assert_answer(part, mahalanobis(point, mean, inverse))
        scores = dict(zip("RS", np.reshape(numbers(written.prompt), (2, 2)), strict=True))
        further = max(scores, key=lambda name: mahalanobis(scores[name] * sd, [0, 0], inverse))
        assert written.answer.startswith(f"{further}.")


def test_a_box_of_the_keyed_width_holds_the_neighbours_wanted():
    def held(rows, width, p):
        """By the uniform distribution, for a box in one corner."""
        return rows * uniform.cdf([width] * int(p)).prod()

    for question in draws("distance.dimensions"):
        n, p, k = numbers(question.prompt)
        width, needed, _ = question.parts
        assert_answer(width, brentq(lambda w, n=n, p=p, k=k: held(n, w, p) - k, 0, 1))
        assert held(needed.answer, numbers(needed.prompt)[0] / 100, p) == pytest.approx(k)
