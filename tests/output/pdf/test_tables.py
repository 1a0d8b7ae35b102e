"""What saves WeasyPrint time must not change a page."""

from contextlib import nullcontext

import pytest
from quizsmith.render import shaped_text

import pdfs
from quizsmith.output.pdf import engine as pdf
from quizsmith.output.pdf.pages import page
from quizsmith.questions.bank import built_in
from quizsmith.record.exam import Look

IDS = ("scaling.z-score", "knn.classify", "r.models", "process.crisp-dm-order", "pca.score")
PROSE = "<ul><li>An <i>item</i><ul><li>within</ul></ul><ol><li>1st</ol><blockquote>So</blockquote>"


def practice(seed):
    questions = [built_in().question(id).sample(seed).record() for id in IDS]
    html = page("practice.html", "a4", 11, title="Practice", questions=questions)
    return html.replace("</header>", f"</header>{PROSE}")


def printed(html, **options):
    return pdf.lay_out(html, "a4", 11, "key.css", "practice.css", **options).pdf().data


def test_text_that_was_shaped_for_one_page_gives_the_same_bytes_on_another(monkeypatch):
    printed(practice("1"))
    remembered = printed(practice("2"))
    assert shaped_text._lines
    monkeypatch.setattr(pdf, "shaping_once", nullcontext)
    assert printed(practice("2")) == remembered


def test_every_property_that_shaping_reads_tells_two_runs_apart():
    pdf.engine()
    from weasyprint.css.properties import INITIAL_VALUES
    from weasyprint.text.line_break import split_first_line

    read = set()

    class Style(dict):
        font_config = pdf._fonts()

        def __missing__(self, name):
            read.add(name)
            return INITIAL_VALUES[name]

    for room in (None, 5, 60):
        split_first_line("Some words\tto break", Style(), None, room, 0)
    assert "font_size" in read
    assert read <= set(shaped_text.TEXT_PROPERTIES)


def test_the_lean_default_stylesheet_puts_each_word_where_weasyprints_does(tmp_path):
    html = practice("3")
    (tmp_path / "lean.pdf").write_bytes(printed(html))
    (tmp_path / "full.pdf").write_bytes(printed(html, look=Look(css="/* Nothing. */")))
    lean, full = (pdfs.word_boxes(tmp_path / f"{name}.pdf") for name in ("lean", "full"))
    assert len(lean) > 1000
    assert lean == full


@pytest.mark.parametrize(("css", "has_cells"), [("", False), ("p { color: red }", True)])
def test_a_table_is_spaced_by_measure_only_in_our_own_font(css, has_cells):
    steps = built_in().question("scaling.z-score").sample("1").record().steps
    html = page("working.html", "a4", 11, Look(css=css), title="", steps=steps)
    assert ("<td" in html, 'class="grid' in html) == (has_cells, not has_cells)
