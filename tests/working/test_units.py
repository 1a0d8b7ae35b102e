import pytest

from quizsmith.working.text import counted

SAME = ["ms", "s", "m/s", "Mbps", "fps", "species", "Celsius", "class", "kg", "per 1000 births"]
SINGULAR = {
    "inches": "inch",
    "boxes": "box",
    "classes": "class",
    "cases": "case",
    "buses": "bus",
    "houses": "house",
    "calories": "calorie",
    "queries": "query",
    "people": "person",
    "square feet": "square foot",
    "standard deviations": "standard deviation",
    "sales calls per day": "sales call per day",
    "degrees Celsius": "degree Celsius",
    "metres/second": "metre/second",
    "kilowatt-hours": "kilowatt-hour",
}


@pytest.mark.parametrize(("unit", "one"), [*SINGULAR.items(), *zip(SAME, SAME, strict=True)])
def test_one_of_a_unit_is_singular(unit, one):
    assert (counted(1, unit), counted(2, unit)) == (f"1 {one}", f"2 {unit}")
