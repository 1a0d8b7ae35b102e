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
LINES_A_PAGE = 225
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def posted(tmp_path_factory):
    """By their limits: pages of six topics, of the title and topic of STORED, and of all."""
    folder, found = tmp_path_factory.mktemp("crib"), {}
    questions = {
        "scaling.z-score": packed([built_in().question("scaling.z-score").sample("1").record()])
    }
    for pages, topics in {2: TOPICS, 1: ["scaling"], 20: built_in().topics}.items():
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


def write(page, lines):
    """As if pasted, since Playwright would type each line by itself."""
    paste = """(area, lines) => {
        area.value = lines;
        area.dispatchEvent(new Event('input'));
        return new Promise(requestAnimationFrame);
    }"""
    page.get_by_label("Your own lines").evaluate(paste, lines)


def titles(page):
    return page.locator(".crib-page h4").all_text_contents()


def having_missed(*ids):
    attempt = {"time": 1000 * time.time(), "scores": {"a": 0}, "mistakes": {}}
    return {"format": 1, "pages": {}, "attempts": {id: attempt | {"id": id} for id in ids}}


@pytest.mark.parametrize(("paper", "width", "device"), [("Letter", 612, PHONE), ("A4", 595, {})])
def test_it_prints_the_pages_and_columns_that_it_shows(opened, tmp_path, paper, width, device):
    page = opened(**device)
    press(page, "All")
    write(page, "<i>mine</i> " + "again and " * 400)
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
    assert pdfs.overhang(path, margin=20) < 1
    places = """() => [...document.querySelectorAll('.crib-block')].map(
        (block) => [block.offsetWidth, block.offsetHeight])"""
    on_screen = page.evaluate(places)
    page.emulate_media(media="print")
    assert page.evaluate(places) == on_screen


def test_what_is_over_the_limit_is_named_and_not_printed(opened):
    page = opened(pages=1)
    press(page, "All")
    expect(page.locator(".crib-gauge")).to_contain_text(re.compile(r"fits, with \d+% of a page"))
    everything = titles(page)
    write(page, "line\n" * 205)
    expect(page.locator(".crib-gauge")).to_contain_text("Too much for 1 page")
    expect(page.locator(".crib-page")).to_have_count(1)
    expect(page.get_by_role("button", name="Print what fits")).to_be_enabled()
    lost = set(everything) - set(titles(page))
    assert lost
    assert all(title in page.locator(".crib-missing").inner_text() for title in lost)


def test_examples_are_left_off_on_request_to_make_room(opened):
    page = opened(**PHONE)
    press(page, "All")
    everything, examples = titles(page), page.locator(".crib-page .example").count()
    room = re.search(r"(\d+)% of a page", page.locator(".crib-gauge").inner_text())
    write(page, "line\n" * (round(LINES_A_PAGE * int(room[1]) / 100) + 15))
    press(page, "Leave off examples to make room")
    assert titles(page) == ["My notes", *everything]
    assert 0 < page.locator(".crib-page .example").count() < examples
    press(page, "Undo")
    expect(page.locator(".crib-gauge")).to_contain_text("Too much for 2 pages")


def test_no_formula_in_the_bank_is_broken_or_leaves_its_column(opened):
    page = opened(pages=20)
    page.get_by_role("combobox").select_option("A4")  # It has the narrower columns.
    press(page, "All")
    assert len(titles(page)) == len(built_in().crib(built_in().topics))
    faults = """() => [...document.querySelectorAll('.crib-page math')].filter((math) => {
        const [box, before] = [math.getBoundingClientRect(), math.previousElementSibling];
        const turns = before?.matches('wbr') &&
            box.left < before.previousElementSibling.getBoundingClientRect().right - 1;
        return turns || box.right > math.closest('.crib-block').getBoundingClientRect().right + 1;
    }).map((math) => math.parentElement.textContent)"""
    assert page.evaluate(faults) == []
    assert page.locator(".crib-block > .where:first-child").count() == 0
    prose = """() => [...document.querySelectorAll('.crib-page :is(p, li)')].map((line) => {
        const copy = line.cloneNode(true);
        for (const held of copy.querySelectorAll('.whole, code')) held.replaceWith('x');
        return copy.textContent;
    })"""
    assert [line for line in page.evaluate(prose) if re.search(" [=+−×]\\s|\\s[=+−×] ", line)] == []


def test_an_enlarged_page_shows_a_whole_column_on_a_phone(opened):
    page = opened(pages=1, **PHONE)
    press(page, "All")
    press(page, "Enlarge")
    sheet, block = (page.locator(s).first.bounding_box() for s in (".crib-sheet", ".crib-block"))
    assert block["width"] > 0.8 * sheet["width"]
    assert block["x"] + block["width"] <= sheet["x"] + sheet["width"]


def test_a_wrong_answer_changes_no_tick(opened):
    page = opened()
    page.locator("summary", has_text="Distance").click()
    page.get_by_label("Distances", exact=True).check()
    page.get_by_label("Your own lines").press_sequentially("n − 1")
    expect(page.locator(".crib-own")).to_have_text(["n − 1"])
    press(page, "Practise")
    page.get_by_label("Your answer").fill("123456")
    page.keyboard.press("Enter")
    expect(page.locator(".verdict.wrong")).to_be_visible()
    press(page, "Crib")
    expect(page.locator(".crib-page h4")).to_have_text(["My notes", "Distances"])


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
    write(page, "line\n" * 330)
    press(page, "Fit my weak topics")
    expect(page.locator(".crib-gauge")).to_contain_text("It fits")
    expect(page.locator(".crib-choosing .crib-outcome")).to_contain_text("Unticked")
    assert "Min-max scaling" in titles(page)


def test_order_and_examples_are_set_by_keyboard_or_touch_and_kept(opened):
    page = opened(**PHONE)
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
    write(page, "line\n" * 205)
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
