"""The printed paper: its pages, its boxes and its codes."""

import json
import re
from pathlib import Path

import numpy as np
import pikepdf
import pypdfium2
import pytest
import zxingcpp

import pdfs
import quizsmith
from quizsmith.app.opening import open_spec
from quizsmith.exam import planning
from quizsmith.exam.seating import Seating
from quizsmith.exam.versions import draw_version
from quizsmith.output.pdf.heights import measured
from quizsmith.output.pdf.pagination import paginate
from quizsmith.questions.bank import built_in
from quizsmith.record.boxes import PageCode

SEED = "1234567890123456"
SCALE = 3
HALF_A_MILLIMETRE = 0.5 * 72 / 25.4
MIXED = ["scaling.z-score", "regression.read-output", "foundations.task", "distance.manhattan"]


def build(folder, ids, top="", **settings):
    spec = folder / "spec.toml"
    spec.write_text(top + "\n" + "".join(f'[[question]]\nid = "{id}"\n' for id in ids))
    settings = {"versions": 1, "seed": SEED, "keys": False, "out": folder / "out"} | settings
    return quizsmith.build(spec, **settings)


def layout(folder):
    return json.loads((Path(folder) / "boxes.json").read_bytes())["papers"]


def images(path, scale=SCALE):
    return [page.render(scale, grayscale=True).to_numpy() for page in pypdfium2.PdfDocument(path)]


def assert_boxes_are_printed(folder, label="A"):
    """Through the middle of each side of each rectangle, ink lies within half a millimetre."""
    pages, reach = images(Path(folder, f"papers/{label}.pdf")), round(HALF_A_MILLIMETRE * SCALE)
    boxes = layout(folder)[label]["boxes"]
    for box in boxes:
        ink = pages[box["page"] - 1] < 160
        x0, y0, x1, y1 = (round(value * SCALE) for value in box["rect"])
        x, y = (x0 + x1) // 2, (y0 + y1) // 2
        assert all(ink[y, side - reach : side + reach].any() for side in (x0, x1)), box
        assert all(ink[side - reach : side + reach, x].any() for side in (y0, y1)), box
        inset = (y1 - y0) // 4 if "choice" in box else 2 * reach
        assert not ink[y0 + inset : y1 - inset, x0 + inset : x1 - inset].any(), box
    return boxes


@pytest.mark.parametrize("third", range(3))
def test_every_box_of_the_whole_bank_is_where_boxes_json_says(tmp_path, third):
    built = build(tmp_path, [question.id for question in built_in().questions[third::3]])
    boxes = assert_boxes_are_printed(built.folder)
    pages = pdfs.pages(built.folder / "papers/A.pdf")
    (version,) = json.loads(built.record.read_bytes())["versions"]
    for number, question in enumerate(version["questions"], start=1):
        names = [f"{number}{part['label']}" for part in question["parts"]]
        for name, part in zip(names, question["parts"], strict=True):
            choices = range(len(part["choices"])) or [None]
            items = range(len(part["answer"])) if part["kind"] in ("order", "match") else [None]
            found = [(box.get("choice"), box.get("item")) for box in boxes if box["part"] == name]
            assert sorted(found, key=str) == sorted(
                ((c, i) for c in choices for i in items), key=str
            )
        on = sorted({box["page"] for box in boxes if box["part"] in names})
        assert all(f"{number}. Continued." in pages[page - 1] for page in on[1:]), question["id"]


@pytest.mark.parametrize("paper", ["letter", "a4"])
def test_the_midterm_takes_at_most_twelve_pages_whatever_it_picks(paper):
    _, spec, bank = open_spec("midterm", ())
    spec = spec.model_copy(update={"paper": paper})
    for seed in range(6):
        exam, plans = planning.plan_exam(planning.Order(spec, "", bank, str(seed)), Seating(2))
        sizes = [measured(exam.heading, draw_version(plan), 11) for plan in plans]
        assert paginate(sizes, 90, 11).pages <= 12


def test_all_versions_and_a_late_one_have_the_same_questions_on_each_page(tmp_path):
    first = build(tmp_path, MIXED, versions=2)
    later = build(
        tmp_path, MIXED, versions=None, earlier=first.record, add_versions=1, out=tmp_path / "later"
    )
    papers = layout(later.folder)
    assert (
        len({frozenset((b["part"], b["page"]) for b in p["boxes"]) for p in papers.values()}) == 1
    )
    assert {label: papers[label] for label in "AB"} == layout(first.folder)


def test_shuffled_versions_have_as_many_pages(tmp_path):
    papers = layout(build(tmp_path, MIXED, "shuffle = true", versions=3).folder)
    assert len({paper["pages"] for paper in papers.values()}) == 1


def test_each_page_has_three_codes_the_students_name_and_tags(tmp_path):
    roster = quizsmith.Upload("class.csv", b"name,id\nFirst Student,7\n")
    folder = build(tmp_path, MIXED, roster=roster, versions=None).folder
    paper, path = layout(folder)["A"], folder / "papers/A.pdf"
    for number, image in enumerate(images(path, 150 / 72), start=1):
        codes = [PageCode.read(code.text) for code in zxingcpp.read_barcodes(image)]
        assert codes == [PageCode(paper["code"], paper["layout"], number, "A")] * 3
    texts = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path)]
    assert all("First Student" in text for text in texts)
    assert ["End of paper" in text for text in texts] == [False] * (len(texts) - 1) + [True]
    with pikepdf.open(path) as pdf:
        tags = {str(one.get("/S")) for one in pdf.objects if isinstance(one, pikepdf.Dictionary)}
        assert {"/H1", "/Table", "/TH", "/TD"} <= tags
        assert pdf.Root.Lang == "en"


def test_a_figure_is_described_to_a_screen_reader(tmp_path):
    built = build(tmp_path, ["knn.classify"])
    (figure,) = json.loads(built.record.read_bytes())["versions"][0]["questions"][0]["figures"]
    with pikepdf.open(built.folder / "papers/A.pdf") as pdf:
        said = [
            str(one.Alt)
            for one in pdf.objects
            if isinstance(one, pikepdf.Dictionary) and "/Alt" in one
        ]
    assert said == [figure["description"]]


@pytest.mark.parametrize("top", ["codes = false", 'layout = "crowdmark"', 'layout = "gradescope"'])
def test_codes_can_be_left_off_and_the_boxes_are_still_listed(tmp_path, top):
    folder = build(tmp_path, MIXED, top).folder
    assert not any(map(zxingcpp.read_barcodes, images(folder / "papers/A.pdf", 2)))
    assert assert_boxes_are_printed(folder)


def test_a_choice_written_in_code_is_not_broken_across_lines(tmp_path):
    built = build(tmp_path, ["r.lists"], versions=8)
    for paper in (built.folder / "papers").glob("?.pdf"):
        assert not re.search(r"\]\s+\[+\d\]", pdfs.text(paper))


def test_large_print_scales_r_output_and_leaves_its_layout_with_the_build(tmp_path):
    built = build(tmp_path, MIXED)
    large = quizsmith.reprint(built.folder, out=tmp_path / "large", font_size=18).folder
    (left,) = (built.folder / "layouts").iterdir()
    assert left.read_bytes() == (large / "boxes.json").read_bytes()
    assert layout(large)["A"]["layout"] != layout(built.folder)["A"]["layout"]
    assert_boxes_are_printed(large)

    def height_of_r(folder):
        for page in pypdfium2.PdfDocument(folder / "papers/A.pdf"):
            text = page.get_textpage()
            if found := text.search("Coefficients:").get_next():
                return np.subtract(*text.get_charbox(found[0])[3:0:-2])
        return None

    assert height_of_r(large) / height_of_r(built.folder) == pytest.approx(18 / 11, rel=0.1)
    assert re.search(
        r"Continued\. Use the information on\s+page \d", pdfs.text(large / "papers/A.pdf")
    )


def test_a_template_with_no_boxes_builds_and_says_that_it_cannot_be_scanned(tmp_path):
    (tmp_path / "look").mkdir()
    (tmp_path / "look/paper.html").write_text(
        "{% for q in version.questions %}{{ q.prompt }}{% endfor %}"
    )
    built = build(tmp_path, MIXED[:1], 'templates = "look"')
    assert any("cannot be scanned" in warning for warning in built.warnings)
    assert layout(built.folder)["A"]["boxes"] == []


def test_a_build_without_keys_can_be_amended_and_reprint_makes_a_key(tmp_path):
    built = build(tmp_path, MIXED[:1])
    quizsmith.amend(built.folder, "1a", drop=True)
    assert not (built.folder / "keys").exists()
    again = quizsmith.reprint(built.folder, out=tmp_path / "again").folder
    assert "dropped" in pdfs.text(again / "keys/A.pdf")
