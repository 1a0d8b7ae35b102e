import pytest

from quizsmith.output.pdf.pages import page
from quizsmith.questions.bank import built_in
from quizsmith.record.exam import Look


@pytest.mark.parametrize(("css", "has_cells"), [("", False), ("p { color: red }", True)])
def test_a_table_is_spaced_by_measure_only_in_our_own_font(css, has_cells):
    steps = built_in().question("scaling.z-score").sample("1").record().steps
    html = page("working.html", "a4", 11, Look(css=css), title="", steps=steps)
    assert ("<td" in html, 'class="grid' in html) == (has_cells, not has_cells)
