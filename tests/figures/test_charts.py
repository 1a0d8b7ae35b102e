import pytest

from quizsmith import Box, axis, bar_plot, box_plot, gridded_axis


def points(figure, style):
    return [mark.points for mark in figure.marks if mark.style == style]


def test_a_box_spans_the_quartiles_and_its_outliers_stand_alone():
    figure = box_plot("", [Box(2, 5, 6, 9, 12, [20])], axis("x", 0, 22)).figure()
    (corners,), (median,) = points(figure, "shade"), points(figure, "thick")
    assert {x for x, _ in corners} == {5, 9}
    assert {x for x, _ in median} == {6}
    assert points(figure, "circle") == [((20, 1),)]
    assert {x for line in points(figure, "solid") for x, _ in line} == {2, 5, 9, 12}


def test_the_first_box_is_at_the_top():
    boxes = [Box(1, 2, 3, 4, 5, name="Day"), Box(2, 4, 6, 8, 9, name="Night")]
    assert box_plot("", boxes, "x").figure().y.ticks == ((1, "Night"), (2, "Day"))


@pytest.mark.parametrize("box", [Box(1, 4, 3, 5, 6), Box(1, 2, 3, 4, 11)])
def test_a_box_that_cannot_be_drawn_truly_is_refused(box):
    with pytest.raises(ValueError, match=r"in order|outside"):
        box_plot("", [box], axis("x", 0, 10))


def test_bars_rise_from_zero():
    figure = bar_plot("", {"Tea": 14, "Jam": 9}, "Sales").figure()
    assert [{y for _, y in bar} for bar in points(figure, "shade")] == [{0, 14}, {0, 9}]
    assert figure.y.low == 0


@pytest.mark.parametrize("values", [[12, 58], [3, 9], [0.2, 0.47], [-40, 15], [1600, 5100], [7]])
def test_a_gridded_axis_holds_its_values_and_numbers_only_its_lines(values):
    scale = gridded_axis("", values)
    assert scale.low < min(values) <= max(values) < scale.high
    assert {tick for tick, _ in scale.ticks} <= set(scale.grid)
    assert len(scale.grid) <= 61
