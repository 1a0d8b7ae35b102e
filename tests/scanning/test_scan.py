"""Pages come as scanners and phones spoil them, and each is accounted for."""

import io
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from threading import Event

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageOps

from quizsmith.app.grading.scan import scan
from quizsmith.record.boxes import code_places, read_boxes
from quizsmith.record.scans import picture_path, read_pages
from quizsmith.runtime.control import Cancelled
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.reading import Upload
from quizsmith.scanning import files
from quizsmith.scanning.practice_pen import Pen

SCALE = 200 / 72
SPEC = 'title = "Quiz"\n[[question]]\nid = "similarity.jaccard"\n'
WRITTEN = {"1a": "0.25", "1b": "-13.7", "1c": "B"}


@dataclass
class Printed:
    folder: Path

    def page(self, writer="Ann", *, numbers=True, number=1):
        blank = pypdfium2.PdfDocument(self.folder / "papers/A.pdf")[number - 1]
        page, pen = blank.render(SCALE).to_pil().convert("L"), Pen(writer, SCALE)
        for box in self.paper.boxes:
            if box.choice is None and numbers and box.page == number:
                pen.write(page, WRITTEN[box.part], box.rect)
            elif box.choice == 1 and box.page == number:
                pen.choose(page, box.rect)
        return page

    @property
    def paper(self):
        return read_boxes(self.folder / "boxes.json")["A"]


@pytest.fixture(scope="module")
def printed(tmp_path_factory, run):
    folder = tmp_path_factory.mktemp("printed")
    (folder / "quiz.toml").write_text(SPEC)
    done = run("build", folder / "quiz.toml", "--out", folder / "build", "--seed", 1, "--jobs", 1)
    assert done.exit_code == 0, done.output
    return Printed(folder / "build")


@pytest.fixture
def build(printed, tmp_path):
    return Path(shutil.copytree(printed.folder, tmp_path / "build"))


def saved(*pages, kind="JPEG"):
    data = io.BytesIO()
    more = {"save_all": True, "append_images": pages[1:]} if pages[1:] else {}
    pages[0].save(data, kind, resolution=200, **more)
    return Upload(f"scan.{kind.lower()}", data.getvalue())


def texts(page):
    return {part: reading.text for part, reading in page.readings.items()}


def askew(page, degrees=1.5):
    return page.rotate(degrees, Image.Resampling.BILINEAR, fillcolor=255)


def over_codes(page, which, paint):
    page = page.copy()
    for index in which:
        rect = [round(edge * SCALE) for edge in code_places(612, 792)[index]]
        page.paste(paint(page.crop(rect)), rect)
    return page


def scribbled(*which):
    return lambda page: askew(over_codes(page, which, lambda code: code.point(lambda _: 40)))


def photo(page):
    corners = (-150, -120, -60, 2330, 1830, 2290, 1900, -170)
    tilted = page.transform(
        (2200, 2800), Image.Transform.QUAD, corners, Image.Resampling.BILINEAR, fillcolor=90
    )
    light = np.linspace(0.55, 0.95, 2200) * np.linspace(1, 0.8, 2800)[:, None]
    return Image.fromarray((np.asarray(tilted) * light).astype(np.uint8))


SPOILT = {
    "askew": (askew, "PDF"),
    "upside down": (lambda page: askew(page, 179), "JPEG"),
    "on its side": (lambda page: page.rotate(90, expand=True), "PNG"),
    "150 dpi": (lambda page: ImageOps.scale(askew(page), 0.75), "JPEG"),
    "600 dpi": (lambda page: ImageOps.scale(page, 3, Image.Resampling.BILINEAR), "JPEG"),
    "black and white": (lambda page: Image.fromarray(np.asarray(askew(page)) > 160), "TIFF"),
    "16 bits": (lambda page: Image.fromarray(np.asarray(page, np.uint16) * 257), "TIFF"),
    "shrunk to fit A4": (
        lambda page: ImageOps.pad(ImageOps.expand(page, 80, 255), (1654, 2339), color=255),
        "PDF",
    ),
    "grey codes": (
        lambda page: over_codes(page, (0, 1, 2), lambda code: code.point(lambda v: 200 + v // 5)),
        "JPEG",
    ),
    "one code scribbled over": (scribbled(0), "JPEG"),
    "only the top code": (scribbled(1, 2), "JPEG"),
    "only a bottom code": (scribbled(0, 2), "JPEG"),
    "a photo": (photo, "JPEG"),
}


@pytest.mark.parametrize("how", SPOILT)
def test_a_spoilt_page_is_matched_and_read(printed, build, model, how):
    spoil, kind = SPOILT[how]
    assert scan(build, saved(spoil(printed.page()), kind=kind), model=model).pages == {"matched": 1}
    (page,) = read_pages(build)
    assert (page.label, page.number, texts(page)) == ("A", 1, WRITTEN)
    assert [reading.why for reading in page.readings.values()] == ["", "", ""]
    assert Image.open(picture_path(build, page.id)).size == (1275, 1650)


def test_nothing_is_sure_where_the_boxes_are_out_of_place(printed, build, model):
    page = printed.page()
    page.paste(askew(page, 8).crop((0, 200, 1700, 2000)), (0, 200))
    scan(build, saved(page), model=model)
    assert [r.is_sure for page in read_pages(build) for r in page.readings.values()] == [False] * 3


def test_a_large_print_reprint_is_read(run, build, model, tmp_path):
    run("reprint", build, "--out", tmp_path / "large", "--font-size", 16, "--jobs", 1)
    large = Printed(tmp_path / "large")
    scan(build, saved(askew(large.page(number=large.paper.boxes[0].page))), model=model)
    (page,) = read_pages(build)
    assert page.readings
    assert texts(page).items() <= WRITTEN.items()
    assert all(reading.is_sure for reading in page.readings.values())


def test_every_page_is_accounted_for_and_no_bad_one_ends_the_batch(printed, build, run, tmp_path):
    (tmp_path / "other.toml").write_text(SPEC)
    run("build", tmp_path / "other.toml", "--out", tmp_path / "other", "--seed", 2, "--jobs", 1)
    blank = Image.new("L", (1700, 2200), 240)
    extra = blank.copy()
    Pen("Ann", SCALE).write(extra, "42", (100, 100, 200, 130))
    no_codes, other = scribbled(0, 1, 2)(printed.page()), Printed(tmp_path / "other").page()
    cut_short = Upload("cut.jpg", saved(extra).data[:100])
    stack = saved(blank, other, extra, no_codes, printed.page(), kind="PDF")
    done = scan(build, [Upload("junk.pdf", b"%PDF-1.4 junk"), cut_short, stack])
    assert done.pages == {"unreadable": 2, "blank": 1, "foreign": 1, "unknown": 2, "matched": 1}
    assert done.notes[0].startswith("junk.pdf, page 1: it is damaged")
    kept = [page for page in read_pages(build) if page.status != "unreadable"]
    assert [picture_path(build, page.id).exists() for page in kept] == [True] * 5


@pytest.mark.parametrize(
    ("second", "numbers", "repeats"), [("Ann", True, 1), ("Bob", True, 0), ("Ann", False, 0)]
)
def test_only_the_same_handwriting_makes_a_repeat(printed, build, second, numbers, repeats):
    first, again = printed.page(numbers=numbers), printed.page(second, numbers=numbers)
    again = Image.fromarray(np.asarray(askew(again, 181)) > 160)
    assert scan(build, [saved(first), saved(again, kind="PNG")]).repeats == repeats
    assert len(list(read_pages(build))) == 2


def test_a_name_tells_a_repeat_where_there_are_only_bubbles(printed, build):
    page = printed.page(numbers=False)
    left, top, _, bottom = printed.paper.identity
    Pen("Ann", SCALE).scribble(page, (left + 50, bottom - 22, left + 250, top))
    assert scan(build, [saved(page), saved(askew(page))]).repeats == 1


def test_a_sheet_that_was_written_on_since_is_no_repeat(printed, build):
    later = printed.page()
    ImageDraw.Draw(later).line([(300, 1000), (340, 1040)], 30, 3)
    assert scan(build, [saved(printed.page()), saved(later)]).repeats == 0


def test_without_the_model_bubbles_are_read_and_numbers_wait_for_it(printed, build, model):
    file = saved(printed.page())
    assert "`model=`" in scan(build, file).warnings[0]
    (page,) = read_pages(build)
    assert [(r.text, r.is_sure) for r in page.readings.values()] == [
        ("?", False),
        ("?", False),
        ("B", True),
    ]
    assert [scan(build, file, model=model).already for _ in range(2)] == [0, 1]
    assert [texts(page) for page in read_pages(build)] == [WRITTEN]


@pytest.mark.parametrize("name", ["", "*.jpg"])
def test_separate_passes_may_be_given_as_a_folder_or_a_pattern(printed, build, tmp_path, name):
    (folder := tmp_path / "scans").mkdir()
    printed.page().save(folder / "odd.jpg")
    Image.new("L", (850, 1100), 250).save(folder / "even.jpg")
    (folder / "truth.csv").write_text("id")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert scan(build, folder / name).pages == {"matched": 1, "blank": 1}
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("limit", "said"),
    [("MOST_PAGES", "1 pages"), ("MOST_PIXELS", "megapixels"), ("LARGEST_FILE", "GB")],
)
def test_what_is_past_a_limit_is_refused_before_any_reading(build, monkeypatch, limit, said):
    monkeypatch.setattr(files, limit, 1)
    with pytest.raises(InputError, match=said):
        scan(build, saved(*[Image.new("L", (9, 9))] * 2, kind="TIFF"))
    assert not (build / "scanned").exists()


def test_a_stopped_run_keeps_what_it_read(printed, build):
    stop, file = Event(), saved(printed.page(), printed.page("Bob"), kind="PDF")

    def progress(now):
        if (now.doing, now.done) == ("Reading", 1):
            stop.set()

    with pytest.raises(Cancelled):
        scan(build, file, progress=progress, cancel=stop)
    assert scan(build, file).already == 1


def test_a_kill_between_a_picture_and_its_readings_loses_nothing(printed, build, run, tmp_path):
    (file := tmp_path / "scan.pdf").write_bytes(
        saved(printed.page(), printed.page("Bob"), kind="PDF").data
    )
    dying = f"""
import os, sys
from quizsmith.app.grading.scan import scan
kept = []
def die(event, details):
    if event == "os.rename" and "scanned" in str(details[1]):
        kept.append(details[1])
        if len(kept) == 4:
            os.kill(os.getpid(), 9)
sys.addaudithook(die)
scan({str(build)!r}, {str(file)!r})
"""
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    assert subprocess.run([sys.executable, "-c", dying], env=environment).returncode
    assert len(list(read_pages(build))) == 1
    done = run("scan", build, file, "--jobs", 1)
    assert "2 pages: 2 matched. An earlier run had read 1 of them." in done.stdout
    assert "--model" in done.stderr


def test_the_command_names_the_missing_pages_and_the_repeats(run, build, model, tmp_path):
    run("reprint", build, "--out", tmp_path / "large", "--font-size", 24, "--jobs", 1)
    page = Printed(tmp_path / "large").page()
    left, top, _, bottom = Printed(tmp_path / "large").paper.identity
    Pen("Ann", SCALE).scribble(page, (left + 90, bottom - 30, left + 280, top))
    (tmp_path / "scan.pdf").write_bytes(saved(page, askew(page), kind="PDF").data)
    said = run("scan", build, tmp_path / "scan.pdf", "--model", model, "--jobs", 1).stdout
    assert "paper A page 2" in said
    assert "Scanned twice, and counted once (1): scan.pdf page 2 (paper A, page 1)" in said
    assert "quizsmith serve" in said
