"""Drives the drill page in the system's Chromium."""

import base64
import gzip
import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from quizsmith.questions.bank import built_in
from quizsmith.record.question import CHOICE_LETTERS, answer_text, indexes
from quizsmith.record.storage import to_json
from quizsmith.render.drill_page import judging_data
from quizsmith.solver.recompute import recompute
from typed_answers import CASES, QUESTIONS

AXE = Path(sys.prefix) / "node" / "node_modules" / "axe-core" / "axe.min.js"
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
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
    path = os.environ.get("CHROMIUM") or next(filter(shutil.which, BROWSERS), MAC_CHROME)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which(path))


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
    type_answer(page, slip.shown)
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
        parts = built_in().question(seen[-1]).sample("1").record().parts
        for part in parts:
            answer_rightly(page, part)
        expect(page.locator("h3").last).to_contain_text(f"{len(parts)} of {len(parts)} right")
        assert_usable(page)
        press(page, "Next question")
    assert sorted(seen) == sorted(VARIED)
    for tab in ("Progress", "Crib"):
        press(page, tab)
        assert_usable(page)


def test_the_crib_tab_ticks_weak_topics_and_prints_the_students_lines(opened):
    page = opened("scaling.z-score", "distance.euclidean")
    page.get_by_label("Distance").uncheck()
    press(page, "Start practising")
    type_answer(page, "77777")
    press(page, "Crib")
    expect(page.get_by_label("z-scores")).to_be_checked()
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


def test_it_works_where_storage_is_blocked(opened):
    block = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }})"
    page = opened("scaling.z-score", script=block)
    press(page, "Start practising")
    type_answer(page, SD.shown)
    type_answer(page, Z.shown)
    expect(page.locator("main")).to_contain_text("2 of 2 right")
    expect(page.locator("main")).to_contain_text("cannot be saved")


def test_without_scripts_it_says_what_to_do(opened):
    page = opened("scaling.z-score", java_script_enabled=False)
    expect(page.locator("main")).to_contain_text("file preview may not run them")


def test_the_page_judges_the_table_of_typed_answers(opened):
    script = """([questions, cases]) => cases.map(([name, label, earlier, , , typed]) => {
        const part = questions[name].parts.find((part) => part.label === label);
        const { outcome, mistake } = judge(questions[name], part, typed, earlier);
        return [name, label, earlier, outcome, mistake, typed];
    })"""
    sent = json.loads(to_json([{n: judging_data(q) for n, q in QUESTIONS.items()}, CASES]))
    assert opened("scaling.z-score").evaluate(script, sent) == sent[1]


def test_the_page_agrees_with_python_on_the_whole_bank(opened):
    page = opened("scaling.z-score")
    script = """([question, keys, given]) => [
        keys.map((key, i) => key === null || judge(question, question.parts[i], key, {}).outcome),
        Object.fromEntries(recompute(question.steps, given, [])),
    ]"""
    for item in built_in().questions:
        question = item.sample("1").record()
        keys = [None if p.kind == "text" else answer_text(p, p.answer) for p in question.parts]
        given = {p.step: p.answer + 1 for p in question.parts[:1] if p.kind == "number"}
        sent = json.loads(to_json([judging_data(question), keys, given]))
        outcomes, values = page.evaluate(script, sent)
        assert set(outcomes) <= {True, "right"}, item.id
        for name, value in recompute(question.steps, given).items():
            assert values[name] == pytest.approx(float(value), abs=1e-9), (item.id, name)


def test_the_page_holds_nothing_of_the_exam(run, tmp_path):
    spec = tmp_path / "exam.toml"
    spec.write_text('seed = 987654321\nversions = 1\n[[question]]\nid = "scaling.z-score"')
    run("build", spec, "--out", tmp_path / "exam")
    run("practice", spec, "--html", "--seed", 987654321, "--out", tmp_path / "page.html")
    page = (tmp_path / "page.html").read_text(encoding="utf-8")
    packed = json.loads(re.search(r'id="data">(.*)</script>', page)[1])["questions"]
    assert list(packed) == [question.id for question in built_in().in_topic("scaling")]
    variants = json.loads(gzip.decompress(base64.b64decode(packed["scaling.z-score"])))
    (set_question,) = json.loads((tmp_path / "exam/exam.json").read_bytes())["versions"][0][
        "questions"
    ]
    assert len(variants) == 20
    assert set_question["steps"][0]["inputs"] not in [v["steps"][0]["inputs"] for v in variants]
    assert "987654321" not in page
