import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor


def csv(**columns):
    rows = zip(*columns.values(), strict=True)
    return "\n".join([",".join(columns), *(",".join(map(str, row)) for row in rows)])


@pytest.mark.parametrize("n", [30, 150, 3000])
@pytest.mark.parametrize("has_classes", [False, True])
def test_the_split_is_that_of_scikit_learn(solve, n, has_classes):
    rng = np.random.default_rng(n)
    x = rng.integers(-60, 60, (n, 3)) / 4
    y = (x @ [0.5, 1, -0.7] + rng.normal(0, 6, n)).round(2)
    if has_classes:
        y = np.array(["low", "mid", "high"])[np.digitize(y, [-4, 5])]
    model = DecisionTreeClassifier if has_classes else DecisionTreeRegressor
    tree = model(max_depth=1).fit(x, y).tree_
    found = solve("split", csv(a=x[:, 0], b=x[:, 1], c=x[:, 2], y=y), "--y", "y")
    assert found["variable"] == "abc"[tree.feature[0]]
    assert found["threshold"] == tree.threshold[0]
    assert found["sizes"] == tree.n_node_samples[1:].tolist()
    totals = tree.impurity * tree.n_node_samples / (n if has_classes else 1)
    assert [found["before"], found["after"]] == pytest.approx([totals[0], totals[1:].sum()])


@pytest.mark.parametrize("n", [40, 1000])
def test_a_large_offset_moves_no_split(solve, n):
    rng = np.random.default_rng(0)
    x, y = rng.permutation(n), rng.integers(0, 9, n)
    near = solve("split", csv(x=x, y=y), "--y", "y")
    far = solve("split", csv(x=x + 10**12, y=y + 10**12), "--y", "y")
    assert far["threshold"] == near["threshold"] + 10**12
    assert far["after"] == pytest.approx(near["after"])


def test_the_working_shows_each_candidate(run, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text(csv(x_1=[-3, 0, 1, 1, 8], flat=[2] * 5, y=[1, 2, 9, 8, 7]))
    lines = [line.split() for line in run("solve", "split", path, "--y", "y").stdout.splitlines()]
    assert [line for line in lines if line[:2] == ["x_1", "<"]][:3] == [
        ["x_1", "<", "−1.5", "1", "4", "29.000"],
        ["x_1", "<", "0.5", "2", "3", "2.500"],
        ["x_1", "<", "4.5", "4", "1", "50.000"],
    ]
    assert any("is constant, so it offers no split" in " ".join(line) for line in lines)


def test_a_name_comes_back_as_the_file_spells_it(solve):
    text = "a_*b,$y\n1,p_q\n5,*r\n2,p_q\n"
    assert solve("split", text, "--y", "$y")["variable"] == "a_*b"


def test_the_tie_between_the_petals_of_the_irises_is_named(refusal, data):
    message = refusal("split", (data / "iris.csv").read_text(), "--y", "Species")
    assert "tie for the best split: Petal.Length < 2.45 and Petal.Width < 0.8" in message


@pytest.mark.parametrize(
    ("columns", "options", "words"),
    [
        ({"x": [2, 4, 6], "y": [0.1, 0.7, 0.1]}, [], "tie for the best split: x < 3 and x < 5"),
        ({"x": range(0, 900, 2), "y": [0.1, 0.7, 0.1] * 150}, [], "tie for the best split"),
        ({"x": [2, 4, 6], "y": [5, 5, 5]}, [], 'the response "y" is constant'),
        ({"x": [2, 4, 6], "y": "aAa"}, [], 'the response "y" is constant'),
        ({"x": [2, 2, 2], "y": [1, 2, 4]}, [], 'no variation in "x"'),
        ({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "y": "pqqp"}, [], 'no single split on "a" or "b"'),
        ({"x": "ppq", "y": [1, 2, 4]}, ["--x", "x"], 'predictor "x" does not hold numbers'),
        ({"x": [2, 4, 6], "y": [1, 2, 4]}, ["--x", "x,Y"], '"y" is the response'),
        ({"x": [2, 4, 6], "y": [1, "NA", 4]}, [], 'line 3, column "y"'),
        ({"x": [2, 4, 6], "y": [1, 2, "1e140"]}, [], '"y"'),
        ({"x": range(0, 100, 2), "y": [f"c{i}" for i in range(50)]}, [], "has 50 classes"),
    ],
)
def test_a_table_with_no_one_best_split_gets_a_message(refusal, columns, options, words):
    assert words in refusal("split", csv(**columns), "--y", "y", *options)
