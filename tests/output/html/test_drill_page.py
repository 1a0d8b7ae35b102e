"""Drives the drill page in the system's Chromium."""

import base64
import gzip
import json
import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pydantic import TypeAdapter

from browsers import chromium
from quizsmith.output.html.drill_page import drill_page, packed
from quizsmith.questions.bank import built_in
from quizsmith.record.question import CHOICE_LETTERS, DrawnQuestion, Part, indexes

AXE = Path(sys.prefix) / "node" / "node_modules" / "axe-core" / "axe.min.js"
SD, Z = built_in().question("scaling.z-score").sample("1").record().parts
# Between them: every kind of part, a figure, code and a wide table.
VARIED = [
    "distance.manhattan",
    "distance.outlier",
    "similarity.which-measure",
    "regression.read-output",
    "knn.classify",
]


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def opened(browser, run, tmp_path):
    """Opens a page of these questions on a phone. It may throw no error and send no request."""
    contexts, troubles = [], []

    def open_page(*ids, script="", **options):
        spec = 'title = "A <b> & </script>"\n' + "".join(f'[[question]]\nid="{id}"\n' for id in ids)
        (tmp_path / "spec.toml").write_text(spec)
        path = tmp_path / "page.html"
        words = ["--exact", "--html", "--variants", 2, "--seed", 1, "--jobs", 1, "--out", path]
        assert run("practice", tmp_path / "spec.toml", *words).exit_code == 0
        contexts.append(browser.new_context(viewport={"width": 360, "height": 740}, **options))
        page = contexts[-1].new_page()
        page.add_init_script(script)
        page.on("pageerror", troubles.append)
        page.on("request", lambda r: r.url == path.as_uri() or troubles.append(r.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def type_answer(page, text):
    field = page.get_by_label("Your answer").last
    field.fill(text)
    field.press("Enter")


def answer_rightly(page, part):
    form = page.locator("form").last
    if part.kind == "number":
        return type_answer(page, part.shown)
    if part.kind == "text":
        press(page, "Show the model answer")
        return press(page, "I made these points")
    for row, index in enumerate(indexes(part.answer)):
        if part.kind in ("choice", "multi"):
            form.locator("input").nth(index).check()
        else:
            form.locator("select").nth(row).select_option(CHOICE_LETTERS[index])
    return press(page, "Check")


def assert_usable(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run()")["violations"]
    assert [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] != "minor"] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_wrong_named_hint_reload_follow_through_and_right(opened):
    page = opened("scaling.z-score")
    expect(page.locator("h1")).to_have_text("A <b> & </script>")
    press(page, "Start practising")
    slip = SD.mistakes[0]
    type_answer(page, slip.shown)
    expect(page.get_by_role("status")).to_contain_text("divided by n, not n − 1")
    press(page, "Hint")
    page.reload()
    expect(page.locator(".hint")).to_have_count(1)
    expect(page.locator(".hint math").first).to_be_visible()
    type_answer(page, slip.shown + "1")  # The same answer again would cost no try.
    type_answer(page, slip.then[0].shown.split()[0])
    expect(page.get_by_role("status").last).to_contain_text("follows from your earlier answer")
    expect(page.locator(".solution").first).to_contain_text(SD.shown)
    press(page, "Next question")
    type_answer(page, built_in().question("scaling.z-score").sample("1", 1).record().parts[0].shown)
    expect(page.get_by_role("status").first).to_have_text("✓ Right.")
    page.reload()
    press(page, "Progress")
    expect(page.locator("main")).to_contain_text("2 of 3 parts right")
    expect(page.locator("main")).to_contain_text("divided by n")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_kind_of_part_and_every_tab_is_usable_on_a_phone(opened, scheme):
    page = opened(*VARIED, color_scheme=scheme)
    assert_usable(page)
    press(page, "Start practising")
    seen = []
    for _ in VARIED:
        expect(page.locator("form")).to_have_count(1)
        seen.append(page.evaluate("pageState().open.id"))
        parts = built_in().question(seen[-1]).for_practice().sample("1").record().parts
        for part in parts:
            answer_rightly(page, part)
        expect(page.locator("h3").last).to_contain_text(f"{len(parts)} of {len(parts)} right")
        assert_usable(page)
        press(page, "Next question")
    assert sorted(seen) == sorted(VARIED)
    for tab in ("Progress", "Crib"):
        press(page, tab)
        assert_usable(page)


def test_the_crib_tab_fits_a_missed_topic_and_prints_the_students_lines(opened):
    page = opened("scaling.z-score", "scaling.min-max", "distance.euclidean", "distance.manhattan")
    page.get_by_label("Distance").uncheck()
    press(page, "Start practising")
    type_answer(page, "77777")
    press(page, "Crib")
    press(page, "Fit my weak topics")
    expect(page.get_by_label("z-scores", exact=True)).to_be_checked()
    page.get_by_label("Your own lines").fill("<i>mine</i>")
    page.emulate_media(media="print")
    printed = page.locator("body").inner_text()
    assert "<i>mine</i>" in printed
    assert "Min-max scaling" in printed
    assert "Manhattan distance" not in printed
    assert "Tick what you want" not in printed


def test_an_exam_date_sets_the_days_plan(opened):
    page = opened("scaling.z-score")
    page.clock.set_fixed_time("2027-03-01T12:00")
    page.get_by_label("Exam date").fill("2027-03-10")
    expect(page.get_by_role("status")).to_contain_text("9 days to go")


def test_without_scripts_it_says_what_to_do(opened):
    page = opened("scaling.z-score", java_script_enabled=False)
    expect(page.locator("main")).to_contain_text("file preview may not run them")


def test_the_page_holds_nothing_of_the_exam(run, tmp_path):
    spec = tmp_path / "exam.toml"
    spec.write_text('seed = 987654321\nversions = 1\n[[question]]\nid = "scaling.z-score"')
    run("build", spec, "--out", tmp_path / "exam")
    run("practice", spec, "--html", "--seed", 987654321, "--out", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    held = json.loads(re.search(r'id="data">(.*)</script>', page)[1])["questions"]
    assert list(held) == [question.id for question in built_in().in_topic("scaling")]
    variants = json.loads(gzip.decompress(base64.b64decode(held["scaling.z-score"])))
    (set_question,) = json.loads((tmp_path / "exam/exam.json").read_bytes())["versions"][0][
        "questions"
    ]
    assert len(variants) == 20
    assert set_question["steps"][0]["inputs"] not in [v["steps"][0]["inputs"] for v in variants]
    assert "987654321" not in page


Z_SCORE = built_in().question("scaling.z-score").sample("1").record()
EUCLIDEAN = built_in().question("distance.euclidean").sample("1").record()
RELEASED_STORE = Path(__file__).parents[2] / "stored" / "format-1" / "page-store.json"


def concept(*choices, kind="choice", answer=0):
    part = Part(label="a", kind=kind, prompt="Which?", points=1, answer=answer, choices=choices)
    return DrawnQuestion(id="ideas.one", title="T", minutes=1, prompt="", parts=(part,), steps=())


@pytest.fixture
def post(browser):
    """Posts a page of these questions, and opens it in a new tab of one phone's browser."""
    context = browser.new_context(viewport={"width": 360, "height": 740}, has_touch=True)
    site, troubles = {}, []
    context.route("**/*", lambda r: r.fulfill(body=site[r.request.url], content_type="text/html"))

    def open_tab(*questions, title="Week 3", name="page.html", script=""):
        topics = {q.id.split(".")[0]: q.id for q in questions}
        address = f"https://course.test/{name}"
        site[address] = drill_page(title, topics, {q.id: packed([q]) for q in questions}, [])
        page = context.new_page()
        page.add_init_script(script)
        page.on("pageerror", troubles.append)
        page.goto(address)
        return page

    yield open_tab
    context.close()
    assert troubles == []


def stored(page):
    return json.loads(page.evaluate("localStorage.quizsmith"))


def scores(page):
    return [attempt["scores"] for attempt in stored(page)["attempts"].values()]


def own_lines(page):
    press(page, "Crib")
    return page.get_by_label("Your own lines")


def exam_date(page):
    press(page, "Plan")
    return page.get_by_label("Exam date")


def test_what_the_released_page_stored_carries_over_and_stays_readable_to_it(post):
    text = RELEASED_STORE.read_text(encoding="utf-8")
    asked = RELEASED_STORE.with_name("page-question.json").read_bytes()
    question = TypeAdapter(DrawnQuestion).validate_json(asked)
    page = post(question, script=f"localStorage.quizsmith ??= {json.dumps(text)}")
    expect(page.locator("h3").last).to_contain_text("Part (b)")
    assert json.loads(text).items() <= stored(page).items()
    page = post(Z_SCORE, EUCLIDEAN, name="moved.html")
    expect(exam_date(page)).to_have_value("2027-03-10")
    expect(own_lines(page)).to_have_value("divide by n − 1\nz has no unit")
    assert page.evaluate("pageState().ticked") == {"Scaling|Min-max scaling": True}
    press(page, "Progress")
    expect(page.locator("main")).to_contain_text("1 of 1 part right")


def test_two_tabs_keep_each_others_crib_lines(post):
    first, second = post(Z_SCORE), post(Z_SCORE)
    one, two = own_lines(first), own_lines(second)
    one.press_sequentially("mean")
    two.press_sequentially("sd")
    one.press_sequentially("s")
    first.reload()
    expect(own_lines(first)).to_have_value("means\nsd")


def test_a_stale_tab_cannot_undo_a_finished_answer(post):
    first = post(Z_SCORE)
    press(first, "Start practising")
    expect(first.locator("form")).to_have_count(1)
    second = post(Z_SCORE)
    expect(second.locator("form")).to_have_count(1)
    type_answer(first, SD.shown)
    type_answer(second, "77777")
    expect(second.locator("main")).to_contain_text("another tab")
    type_answer(second, Z.shown)
    assert scores(second) == [{"a": 1, "b": 1}]


def test_crib_lines_and_the_date_follow_a_page_through_its_postings(post):
    page = post(Z_SCORE)
    exam_date(page).fill("2027-03-10")
    own_lines(page).fill("one\ntwo")
    page = post(Z_SCORE, EUCLIDEAN)
    expect(exam_date(page)).to_have_value("2027-03-10")
    exam_date(page).fill("2027-03-11")
    expect(own_lines(page)).to_have_value("one\ntwo")
    own_lines(page).fill("two\nthree")
    for page in (post(EUCLIDEAN, title="Renamed"), post(Z_SCORE)):
        expect(exam_date(page)).to_have_value("2027-03-11")
        expect(own_lines(page)).to_have_value("two\nthree")
    expect(own_lines(post(Z_SCORE, title="Another course", name="other.html"))).to_have_value("")


@pytest.mark.parametrize(("choices", "verdicts"), [("xyz", 1), ("uvw", 0), ("zyx", 0)])
def test_a_reposted_question_keeps_its_verdict_only_if_it_is_the_same(post, choices, verdicts):
    page = post(concept(*"xyz"))
    press(page, "Start practising")
    answer_rightly(page, concept(*"xyz").parts[0])
    page = post(concept(*choices))
    expect(page.locator("form")).to_have_count(1)
    expect(page.locator(".verdict")).to_have_count(verdicts)


@pytest.mark.parametrize(
    "trouble",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked'); }})",
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
        "localStorage.quizsmith = '{\"format\": 2}'",
    ],
)
def test_a_store_that_fails_says_so_at_once_and_the_drill_goes_on(post, trouble):
    page = post(Z_SCORE)
    press(page, "Start practising")
    expect(page.locator("form")).to_have_count(1)
    page.evaluate(f"() => {{ {trouble} }}")
    type_answer(page, SD.shown)
    expect(page.get_by_role("alert")).to_be_in_viewport()
    type_answer(page, Z.shown)
    expect(page.locator("main")).to_contain_text("2 of 2 right")
    press(page, "Progress")
    expect(page.get_by_role("alert")).to_contain_text("cannot be saved")


def test_a_store_that_is_blocked_from_the_start_says_so(post):
    block = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})"
    expect(post(Z_SCORE, script=block).get_by_role("alert")).to_contain_text("cannot be saved")


TWICE = {
    "tap": lambda target: target.dblclick(),
    "key": lambda target: [target.press("Enter"), target.page.keyboard.press("Enter")],
}


@pytest.mark.parametrize("twice", TWICE.values(), ids=TWICE)
def test_checking_twice_spends_one_try(post, twice):
    page = post(Z_SCORE)
    press(page, "Start practising")
    page.get_by_label("Your answer").fill("77777")
    twice(page.get_by_role("button", name="Check"))
    expect(page.get_by_role("status")).to_contain_text("Try again")
    assert page.evaluate("pageState().open.turns[0].tries") == 1


@pytest.mark.parametrize("twice", TWICE.values(), ids=TWICE)
def test_asking_twice_for_a_model_answer_records_nothing(post, twice):
    page = post(concept(kind="text", answer="Because."))
    press(page, "Start practising")
    twice(page.get_by_role("button", name="Show the model answer"))
    expect(page.get_by_role("button", name="I made these points")).to_be_visible()
    assert scores(page) == []


def test_a_doubtful_answer_shows_its_note_as_text_and_costs_no_try(post):
    page = post(Z_SCORE)
    page.evaluate(
        "() => { judge = () => ({outcome: 'doubtful', mistake: null, note: '<b>?</b>'}) }"
    )
    press(page, "Start practising")
    type_answer(page, "1")
    expect(page.locator(".verdict.unsure")).to_have_text("<b>?</b>")
    assert scores(page) == []
