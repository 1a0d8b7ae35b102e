import pytest

from quizsmith.marking.sitting import _around
from quizsmith.record.boxes import Box


@pytest.mark.parametrize(("item", "top"), [(None, 91), (0, 79)])
def test_the_crop_of_a_grid_takes_in_its_column_letters(item, top):
    bubble = Box(part="1a", page=1, rect=(100, 100, 110, 110), choice=0, item=item)
    assert _around([bubble]) == (91, top, 119, 119)
