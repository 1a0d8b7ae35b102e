import pytest

from quizsmith.output.pdf.pages import page
from quizsmith.output.pdf.tables import table_html
from quizsmith.questions.bank import built_in
from quizsmith.record.exam import Look


@pytest.mark.parametrize(("css", "has_cells"), [("", False), ("p { color: red }", True)])
def test_a_table_is_spaced_by_measure_only_in_our_own_font(css, has_cells):
    steps = built_in().question("scaling.z-score").sample("1").record().steps
    html = page("working.html", "a4", 11, Look(css=css), title="", steps=steps)
    assert ("<td" in html, 'class="grid' in html) == (has_cells, not has_cells)


@pytest.mark.parametrize(("last", "flush_left"), [("tea", 1), ("bread, butter, eggs and tea", 3)])
def test_the_text_columns_of_a_table_are_aligned_alike(last, flush_left):
    rows = [("Day", "Items", "Cost", "Items"), ("Monday", "milk", "4", last)]
    html = table_html(rows, has_footer=False, width=40, is_our_font=False)
    assert html.count('<td class="left">') == flush_left
