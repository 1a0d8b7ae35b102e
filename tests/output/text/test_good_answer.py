import pytest

from quizsmith.output.text.good_answer import points_for_students
from quizsmith.record.question import Part


@pytest.mark.parametrize(
    ("point", "shown"),
    [
        ("Mentions bias.", ["Mentions bias."]),
        ("Gives two points that lie far apart.", ["Gives two points that lie far apart."]),
        ("1 mark: mentions bias", ["mentions bias"]),
        ("Give one mark for naming bias", ["naming bias"]),
        ("Mentions bias (2 points)", ["Mentions bias"]),
        ("Do not accept 'error'.", []),
        ("No marks for a formula alone.", []),
    ],
)
def test_a_student_sees_the_point_and_not_the_markers_orders(point, shown):
    part = Part(kind="text", prompt="Why?", points=1, answer="Bias.", marking=(point,))
    assert points_for_students(part) == shown
