"""Drives the crib tab in the system's Chromium, and prints it."""

import json
import re
import sys
import time
from pathlib import Path

import pikepdf
import pytest
from playwright.sync_api import expect

import pdfs
from browsers import chromium
from quizsmith.app.studying.practice import practice
from quizsmith.output.html.drill_page import drill_page, packed
from quizsmith.questions.bank import built_in

AXE = Path(sys.prefix) / "node" / "node_modules" / "axe-core" / "axe.min.js"
STORED = Path(__file__).parents[2] / "stored" / "format-1" / "page-store.json"
TOPICS = ["scaling", "distance", "similarity", "regression", "inference", "classification"]
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def posted(tmp_path_factory):
    """By their limits: a page of six topics, and one with the title and topic of STORED."""
    folder, found = tmp_path_factory.mktemp("crib"), {}
    questions = {
        "scaling.z-score": packed([built_in().question("scaling.z-score").sample("1").record()])
    }
    for pages, topics in {2: TOPICS, 1: ["scaling"]}.items():
        titled = {name: built_in().topic(name).title for name in topics}
        found[pages] = folder / f"{pages}.html"
        html = drill_page("Week 3", titled, questions, built_in().crib(topics), pages)
        found[pages].write_text(html, "utf-8")
    return found


@pytest.fixture
def opened(browser, posted):
    contexts, troubles = [], []

    def open_tab(pages=2, stored=None, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", troubles.append)
        if stored:
            page.add_init_script(f"localStorage.quizsmith ??= {json.dumps(json.dumps(stored))}")
        page.goto(posted[pages].as_uri())
        press(page, "Crib")
        expect(page.locator(".crib-gauge")).to_be_visible()
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert troubles == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def titles(page):
    return page.locator(".crib-page h4").all_text_contents()


def having_missed(*ids):
    attempt = {"time": 1000 * time.time(), "scores": {"a": 0}, "mistakes": {}}
    return {"format": 1, "pages": {}, "attempts": {id: attempt | {"id": id} for id in ids}}


@pytest.mark.parametrize(("paper", "width", "device"), [("Letter", 612, PHONE), ("A4", 595, {})])
def test_it_prints_the_pages_and_columns_that_it_shows(opened, tmp_path, paper, width, device):
    page = opened(**device)
    press(page, "All")
    page.get_by_label("Your own lines").fill("<i>mine</i> " + "again and " * 400)
    page.get_by_role("combobox").select_option(paper)
    path = tmp_path / "sheet.pdf"
    page.pdf(path=path, prefer_css_page_size=True)
    printed = pdfs.pages(path)
    assert len(printed) == page.locator(".crib-page").count() == 2
    with pikepdf.open(path) as pdf:
        assert float(pdf.pages[0].mediabox[2]) == pytest.approx(width, abs=1)
    for text, leaf in zip(printed, page.locator(".crib-page").all(), strict=True):
        for mark in ("Example", "Take care", "again"):
            assert text.count(mark) == leaf.text_content().count(mark)
    assert "<i>mine</i>" in printed[0]
    assert "Tick what you want" not in printed[0]
    assert pdfs.overhang(path, margin=22) < 1
    places = """() => [...document.querySelectorAll('.crib-block')].map(
        (block) => [block.offsetWidth, block.offsetHeight])"""
    on_screen = page.evaluate(places)
    page.emulate_media(media="print")
    assert page.evaluate(places) == on_screen


def test_what_is_over_the_limit_is_named_and_not_printed(opened):
    page = opened(pages=1)
    press(page, "All")
    expect(page.locator(".crib-gauge")).to_contain_text(re.compile(r"1 page, with \d+% of a page"))
    everything = titles(page)
    page.get_by_label("Your own lines").fill("line\n" * 205)
    expect(page.locator(".crib-gauge")).to_contain_text("Too much for 1 page")
    expect(page.locator(".crib-page")).to_have_count(1)
    expect(page.get_by_role("button", name="Print what fits")).to_be_enabled()
    lost = set(everything) - set(titles(page))
    assert lost
    assert all(title in page.locator(".crib-missing").inner_text() for title in lost)


def test_weak_topics_are_ticked_only_on_request_and_that_can_be_undone(opened):
    page = opened(stored=having_missed("scaling.z-score"))
    assert titles(page) == []
    press(page, "Fit my weak topics")
    assert "Min-max scaling" in titles(page)
    assert "Manhattan distance" not in titles(page)
    press(page, "Undo")
    assert titles(page) == []


def test_weak_topics_push_others_off_a_full_sheet(opened):
    page = opened(stored=having_missed("scaling.z-score"))
    press(page, "All")
    page.get_by_label("Your own lines").fill("line\n" * 330)
    press(page, "Fit my weak topics")
    expect(page.locator(".crib-gauge")).to_contain_text("Fits on 2 pages")
    expect(page.locator(".crib-outcome")).to_contain_text("Unticked")
    assert "Min-max scaling" in titles(page)


def test_order_and_examples_are_set_by_keyboard_or_touch_and_kept(opened):
    page = opened(pages=1, **PHONE)
    press(page, "All")
    first, second, third, *rest = titles(page)
    examples = page.locator(".crib-page .example").count()
    page.get_by_text("Order and examples").tap()
    page.get_by_label(f"Move {first} down").focus()
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    page.get_by_label(f"Move {third} up").tap()
    page.get_by_label("Example for Min-max scaling").tap()
    page.reload()
    press(page, "Crib")
    expect(page.locator(".crib-page h4")).to_have_text([third, second, first, *rest])
    expect(page.locator(".crib-page .example")).to_have_count(examples - 1)


def test_ticks_and_lines_stored_in_format_1_carry_over(opened):
    page = opened(pages=1, stored=json.loads(STORED.read_text("utf-8")))
    assert titles(page) == ["My notes", "Min-max scaling"]
    expect(page.locator(".crib-own")).to_have_text(["divide by n − 1", "z has no unit"])


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_fits_a_phone_and_axe_finds_no_serious_fault(opened, scheme):
    page = opened(pages=1, color_scheme=scheme, **PHONE)
    press(page, "All")
    page.get_by_label("Your own lines").fill("line\n" * 205)
    page.get_by_text("Order and examples").tap()
    page.evaluate(AXE.read_text("utf-8"))
    faults = page.evaluate("axe.run()")["violations"]
    assert [fault["id"] for fault in faults if fault["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_page_has_the_specs_limit_and_paper(tmp_path):
    spec = tmp_path / "spec.toml"
    spec.write_text('crib_pages = 1\npaper = "a4"\n[[question]]\nid = "scaling.z-score"')
    made = practice(spec, out=tmp_path / "page.html", exact=True, html=True, variants=1, jobs=1)
    assert '"pages": 1, "paper": "a4"' in made.path.read_text("utf-8")
