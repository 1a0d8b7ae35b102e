import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsers import chromium
from quizsmith.app.grading.desk import Desk

AXE = Path(sys.prefix) / "node" / "node_modules" / "axe-core" / "axe.min.js"


@pytest.fixture
def page():
    with chromium() as browser:
        page = browser.new_page(color_scheme="dark")
        page.clock.install()
        yield page


def sign_in(page, link):
    page.goto(link)
    page.get_by_label("Your name").fill("Adá")
    press(page, "Enter")


def press(page, key):
    with page.expect_navigation():
        page.keyboard.press(key)


def look(page):
    page.wait_for_load_state()
    for _ in range(2):
        page.clock.fast_forward(1000)
    expect(page.locator("[data-key=Enter]")).to_have_attribute("aria-disabled", "false")


def assert_usable(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run()")["violations"]
    assert [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] != "minor"] == []


def test_a_class_is_marked_by_keyboard_and_a_kill_loses_nothing(page, serve, scanned):
    server, link = serve(scanned)
    sign_in(page, link)
    press(page, "g")
    page.keyboard.press("ArrowRight")
    page.keyboard.type("m99\n")
    expect(page.locator(".card .error")).to_contain_text("99 marks is not from 0")
    page.keyboard.press("Escape")
    page.keyboard.type("999\n")
    expect(page.locator("#left b")).to_have_text("14")
    assert_usable(page)
    look(page)
    press(page, "Enter")
    server.kill()
    page.keyboard.press("u")
    expect(page.locator(".keys .error")).to_contain_text("may not be saved")

    page.goto(serve(scanned)[1])
    expect(page.locator("#left b")).to_have_text("12")
    press(page, "u")
    expect(page.locator("#left b")).to_have_text("14")
    press(page, "g")
    for name in ("1a", "1b", "2a", "2b"):
        expect(page.locator("h1 .tag")).to_have_text(name)
        look(page)
        press(page, "Enter")
    assert_usable(page)
    for _ in range(3):
        page.keyboard.type("1cSay why")
        look(page)
        press(page, "Enter")
    expect(page.locator("#left b")).to_have_text("0")
    desk = Desk(scanned)
    assert sorted(a.marks > 0 for g in desk.groups("1a") for a in g.answers) == [False, True, True]
    written = desk.groups("2c")[0].answers
    assert [(a.ticked, a.comment, a.who) for a in written] == [((0,), "Say why", "Adá")] * 3


def test_only_what_was_seen_is_confirmed_and_the_grid_saves_a_cell(page, serve, scanned):
    sign_in(page, serve(scanned)[1])
    page.set_viewport_size({"width": 560, "height": 440})
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    press(page, "g")
    page.keyboard.press("Enter")  # The second of a doubled key.
    page.keyboard.down("Enter")
    page.clock.run_for(1000)
    page.keyboard.down("Enter")  # It is held.
    page.keyboard.up("Enter")
    expect(page.locator("#confirm")).to_contain_text(re.compile("Confirm [12] of 3 seen"))
    seen = int(page.locator("#confirm").inner_text().split()[1])
    assert Desk(scanned).summary().by_person == 0
    press(page, "Enter")
    assert Desk(scanned).summary().by_person == seen

    press(page, "t")
    page.get_by_label("2a").first.fill("4321.5")
    page.keyboard.press("Enter")
    expect(page.locator("#left b")).to_have_text(str(14 - seen))
    expect(page.get_by_label("2b").first).to_be_focused()
    assert "4321.5" in [a.reading for g in Desk(scanned).groups("2a") for a in g.answers]
