import pytest
from markupsafe import Markup

import pdfs
from quizsmith.output.pdf.engine import lay_out
from quizsmith.output.pdf.for_print import ForPrint


@pytest.mark.parametrize(
    "ending", [r"$p = \frac{TP}{TP + FP + FN}$", "$p = 1 + 2 =$\u00a0**3.00**"]
)
def test_a_label_before_a_formula_is_never_cut_after_its_first_word(tmp_path, ending):
    line = ForPrint(40).inline(f"Share of positive calls that are right: {ending}")
    html = "".join(f'<p style="width:{width}pt">{line}</p>' for width in range(180, 300))
    (tmp_path / "lines.pdf").write_bytes(lay_out(html, "a4", 11).pdf().data)
    assert "Share" not in pdfs.lines(tmp_path / "lines.pdf")


@pytest.mark.parametrize("fault", [KeyboardInterrupt, MemoryError])
def test_a_page_is_never_printed_without_its_figure(monkeypatch, fault):
    def failing(*_):
        raise fault

    layout = lay_out('<svg width="9" height="9"><path d="M0 0h9v9z"/></svg>', "a4", 11)
    monkeypatch.setattr("weasyprint.svg.SVG.draw", failing)
    with pytest.raises(fault):
        layout.pdf()


def test_a_point_is_never_cut_across_lines():
    assert ForPrint(40).inline("at (5, −6.5), or so") == "at (5,\u00a0−6.5), or so"


def test_emphasis_in_markup_is_not_printed_as_tags(tmp_path):
    html = Markup("<p>The <i>other</i> value is <b>not</b> moved.</p>")
    (tmp_path / "emphasis.pdf").write_bytes(lay_out(html, "a4", 11).pdf().data)
    assert "The other value is not moved." in pdfs.text(tmp_path / "emphasis.pdf")
