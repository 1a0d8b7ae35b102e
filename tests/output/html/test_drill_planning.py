"""The drill page's plan, progress, mock exam and file of progress, in Chromium."""

import json
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsers import chromium
from quizsmith.app.studying.practice import practice
from quizsmith.questions.bank import built_in

AXE = Path(sys.prefix) / "node" / "node_modules" / "axe-core" / "axe.min.js"
RELEASED = (Path(__file__).parents[2] / "stored/format-1/page-store.json").read_text("utf-8")
SD, Z = built_in().question("scaling.z-score").sample("1").record().parts
PAGES = {
    "one": ["scaling.z-score"],
    "two": ["scaling.z-score", "scaling.min-max", "distance.euclidean"],
    "written": ["distance.outlier"],
}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder, made = tmp_path_factory.mktemp("pages"), {}
    for name, ids in PAGES.items():
        spec = folder / f"{name}.toml"
        spec.write_text(f'title="{name}"\n' + "".join(f'[[question]]\nid="{id}"\n' for id in ids))
        out = spec.with_suffix(".html")
        practice(spec, exact=True, html=True, variants=1, seed=1, jobs=1, out=out)
        made[name] = out.read_text("utf-8")
    return made


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(browser, pages):
    """Opens a page of one site in a new tab of a phone."""
    phones, troubles = {}, []

    def open_tab(name, phone="mine", stored="", at=None, **options):
        if phone not in phones:
            size = {"width": 390, "height": 720}
            phones[phone] = browser.new_context(viewport=size, has_touch=True, **options)
            phones[phone].set_default_timeout(10_000)
        page = phones[phone].new_page()
        page.route("**/*", lambda route: route.fulfill(body=pages[name], content_type="text/html"))
        page.on("pageerror", troubles.append)
        if stored:
            page.add_init_script(f"localStorage.quizsmith ??= {json.dumps(stored)}")
        page.goto(f"https://course.test/{at or name}.html")
        return page

    yield open_tab
    for phone in phones.values():
        phone.close()
    assert troubles == []


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).last.tap()


def answer(page, *texts):
    for text in texts:
        page.get_by_label("Your answer").last.fill(text)
        page.keyboard.press("Enter")


def says(page, words):
    expect(page.locator("main")).to_contain_text(words)


def progress(page, words):
    press(page, "Progress")
    says(page, words)


def saved_file(page, path):
    with page.expect_download() as download:
        press(page, "Progress", "Save to a file")
    download.value.save_as(path)
    return path


def load_file(page, path):
    press(page, "Progress")
    with page.expect_file_chooser() as chooser:
        press(page, "Load a file")
    chooser.value.set_files(path)


def test_the_first_screen_says_what_to_do_and_back_stays_in_the_page(visit):
    page = visit("two")
    says(page, "There are 3 questions here")
    expect(page.get_by_role("button", name="Start practising")).to_be_in_viewport()
    press(page, "Start practising", "Progress")
    page.reload()
    for tab, move in [("Progress", page.go_back), ("Practise", page.go_back), ("Plan", page.title)]:
        expect(page.locator("nav [aria-current=true]")).to_have_text(tab)
        move()


def test_a_skipped_part_is_not_mastered(visit):
    page = visit("one")
    press(page, "Start practising")
    answer(page, SD.shown)
    press(page, "Skip")
    progress(page, "needs work 50%")


def test_a_missed_question_comes_first_on_the_next_visit(visit):
    page = visit("two")
    page.get_by_label("Distance").uncheck()
    press(page, "Start practising")
    missed = page.evaluate("pageState().open.id")
    answer(page, *["77777", "88888"] * page.evaluate("pageState().open.turns.length"))
    press(page, "Next question")
    page.wait_for_function("id => (pageState().open?.id ?? id) !== id", arg=missed)
    assert visit("two").evaluate("pageState().open.id") == missed


def test_attempts_count_on_their_own_page_and_on_its_next_posting(visit):
    page = visit("one")
    press(page, "Start practising")
    answer(page, SD.shown, Z.shown)
    progress(page, "ready 100%")
    progress(visit("two"), "Nothing answered yet")
    progress(visit("two", at="one"), "2 of 2 parts right")


def test_attempts_that_name_no_page_count_wherever_their_question_is(visit):
    page = visit("one", stored=RELEASED)
    progress(page, "1 of 1 part right")
    says(page, "divided by n, not n − 1 (1×)")
    progress(visit("written"), "Nothing answered yet")
    press(page, "Start over", "Yes, erase them")
    progress(page, "Nothing answered yet")
    progress(visit("two"), "1 of 1 part right")


def test_the_aim_can_be_met_and_a_past_date_is_noticed(visit):
    page = visit("one")
    page.clock.set_fixed_time("2027-03-01T12:00")
    page.evaluate("for (let n = 0; n < 81; n++) DATA.questions[`scaling.${n}`] = ''")
    page.get_by_label("Exam date").fill("2027-03-02")
    says(page, "82 not yet seen, and 0 weak or due. Aim for 20 questions today. Time is short")
    page.get_by_label("Exam date").fill("2027-02-28")
    says(page, "That exam date has passed")


def test_a_mock_exam_survives_a_reload_and_is_marked_with_follow_through(visit):
    page, slip = visit("one"), SD.mistakes[0]
    press(page, "Mock", "Start the mock exam")
    fields = page.get_by_label("Your answer")
    fields.first.fill(slip.shown)
    page.reload()
    expect(fields.first).to_have_value(slip.shown)
    answer(page, slip.then[0].shown.split()[0])
    expect(page.locator(".verdict, .solution, button:has-text('Hint')")).to_have_count(0)
    press(page, "Hand in", "Yes, mark it")
    for words in ("1 of 2 parts right", slip.name, "follows from your earlier answer"):
        says(page, words)
    expect(page.locator(".solution").first).to_contain_text(SD.shown)
    page.reload()
    progress(page, "1 of 2 parts right")


def test_a_mock_exam_is_handed_in_when_time_runs_out(visit):
    page = visit("one")
    page.clock.install()
    press(page, "Mock", "Start the mock exam")
    page.get_by_label("Your answer").first.fill(SD.shown)
    page.clock.fast_forward("20:10")
    page.reload()
    expect(page.get_by_role("timer")).to_contain_text("9:")
    page.clock.fast_forward("10:00")
    says(page, "Time ran out")
    says(page, "1 of 2 parts right")


def test_a_written_answer_in_a_mock_exam_is_marked_by_the_student(visit):
    page = visit("written")
    press(page, "Mock", "Start the mock exam")
    page.locator("textarea").fill("My words")
    press(page, "Hand in", "Yes, mark it")
    says(page, "0 of 3 parts right. 1 left for you to mark")
    page.get_by_label("Mine earns the mark").check()
    progress(page, "1 of 1 part right, and 2 not answered")


def test_a_file_merges_with_another_devices_progress_and_undoes_starting_over(visit, tmp_path):
    mine, other = visit("one", stored=RELEASED), visit("one", phone="other")
    for page, line in ((mine, "mean"), (other, "sd")):
        press(page, "Crib")
        page.get_by_label("Your own lines").fill(line)
    press(other, "Practise")
    answer(other, SD.shown, Z.shown)
    file = saved_file(mine, tmp_path / "mine.json")
    for news in ("1 new attempt", "0 new attempts"):
        load_file(other, file)
        says(other, news)
        says(other, "3 of 3 parts right")
    assert other.evaluate("pageState().notes") == "sd\nmean"
    press(mine, "Start over", "Cancel")
    progress(mine, "1 of 1 part right")
    press(mine, "Start over", "Yes, erase them")
    progress(mine, "Nothing answered yet")
    load_file(mine, file)
    says(mine, "1 of 1 part right")


def test_a_file_that_is_unsound_or_from_elsewhere_changes_nothing(visit, tmp_path):
    page = visit("one", stored=RELEASED)
    path = saved_file(page, tmp_path / "file.json")
    sound, before = json.loads(path.read_bytes()), page.evaluate("localStorage.quizsmith")
    for text, words in [
        ("", "not a whole file"),
        (json.dumps(sound | {"format": 2}), "A newer page"),
        (json.dumps(sound)[:-9], "not a whole file"),
        (json.dumps(sound | {"attempts": {"1": {"id": "a.b", "time": "noon"}}}), "damaged"),
        (json.dumps(sound | {"title": "Other"}), "from another page"),
    ]:
        path.write_text(text)
        load_file(page, path)
        says(page, words)
        assert page.evaluate("localStorage.quizsmith") == before


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_screen_is_accessible_and_fits_a_phone(visit, scheme):
    page = visit("written", color_scheme=scheme)
    page.evaluate(AXE.read_text("utf-8"))
    steps = [["Plan"], ["Mock", "Start the mock exam", "Hand in"], ["Yes, mark it"]]
    for step in [*steps, ["Progress", "Start over"]]:
        press(page, *step)
        found = page.evaluate("axe.run()")["violations"]
        assert [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] != "minor"] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
