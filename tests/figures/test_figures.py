from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

from quizsmith import Degenerate, Node, Plot, axis, dendrogram, tree_diagram
from quizsmith.figures.placing import label_box
from quizsmith.output.figures.svg import svg


def plot():
    return Plot('A "plot" <here>', axis("x", 0, 10), axis("y", 0, 10), width=15, height=None)


@given(st.sets(st.tuples(st.integers(0, 10), st.integers(0, 10)), min_size=2, max_size=12))
def test_no_label_covers_a_point_or_another_label(points):
    try:
        figure = plot().points(points, labels=[f"P{n}" for n in range(len(points))]).figure()
    except Degenerate:
        reject()
    boxes = [label_box(figure, label) for label in figure.labels]
    for a, b in combinations(boxes, 2):
        assert a.right <= b.left or b.right <= a.left or a.top <= b.bottom or b.top <= a.bottom
    for x, y in map(figure.place, points):
        assert not any(b.left < x < b.right and b.bottom < y < b.top for b in boxes)


def test_labels_with_no_room_reject_the_draw():
    with pytest.raises(Degenerate, match="has room"):
        plot().points([(5, 5)] * 9, labels=["long label"] * 9).figure()


def test_a_line_is_cut_off_at_the_axes():
    (mark,) = plot().rule(2, -1, 4).figure().marks
    assert mark.points == ((2, 0), (7, 10))


def test_text_stays_text_and_nothing_has_an_id():
    root = ElementTree.fromstring(svg(plot().text((5, 5), "<b> & c").figure()))
    assert root.get("aria-label") == 'A "plot" <here>'
    assert "<b> & c" in [element.text for element in root.iter()]
    assert not any(element.get("id") for element in root.iter())


def test_a_dendrogram_joins_its_leaves_at_their_heights():
    figure = dendrogram("", "PQR", [(0, 2, 1), (3, 1, 4)], axis("Height", 0, 5)).figure()
    assert [name for _, name in figure.x.ticks] == ["P", "R", "Q"]
    assert figure.marks[1].points == ((1.5, 1), (1.5, 4), (3, 4), (3, 0))


def test_a_trees_yes_branch_is_on_the_left():
    figure = tree_diagram("", Node("x < 1", Node("low"), Node("high"))).figure()
    across = {label.text: label.at[0] for label in figure.labels}
    assert across["yes"] == across["low"] < across["x < 1"] < across["high"] == across["no"]
