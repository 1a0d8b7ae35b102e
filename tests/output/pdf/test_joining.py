import subprocess

import pikepdf

from quizsmith.output.pdf.engine import lay_out


def pictures(path, pages):
    command = ["pdftoppm", "-r", "60", "-gray", "-f", str(pages[0]), "-l", str(pages[-1]), path]
    return subprocess.run(command, capture_output=True, check=True).stdout


def test_joined_papers_look_the_same_with_one_copy_of_each_font(run, tmp_path):
    spec = tmp_path / "quiz.toml"
    spec.write_text(
        'title = "Quiz"\n[[question]]\nid = "regression.read-output"\n'
        '[[question]]\nid = "distance.minkowski"\n'
    )
    assert run("build", spec, "--versions", 2, "--out", tmp_path / "out").exit_code == 0
    joined, first = tmp_path / "out" / "print.pdf", 1
    for paper in sorted((tmp_path / "out" / "papers").iterdir()):
        with pikepdf.open(paper) as pdf:
            length = len(pdf.pages)
        assert pictures(joined, [first, first + length - 1]) == pictures(paper, [1, length])
        first += length + length % 2
    with pikepdf.open(joined) as pdf:
        fonts = [o for o in pdf.objects if isinstance(o, pikepdf.Dictionary) and "/FontFile2" in o]
        assert len(fonts) == 10
        assert len({font.FontFile2.objgen for font in fonts}) == 5


def test_plain_and_italic_text_are_not_set_in_bold(tmp_path):
    path = tmp_path / "page.pdf"
    path.write_bytes(lay_out("<p>Plain and <i>italic</i></p>", "a4", 11).pdf().data)
    fonts = subprocess.check_output(["pdffonts", path], encoding="utf-8")
    assert "Text-Italic" in fonts
    assert "Bold" not in fonts
