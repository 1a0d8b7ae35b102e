"""Answers questions on the drill page, by touch on a phone."""

import pytest
from playwright.sync_api import expect

from browsers import chromium
from quizsmith.output.html.drill_page import drill_page, packed
from quizsmith.questions.bank import built_in
from quizsmith.record.question import DrawnQuestion, Part

Z_SCORE = built_in().question("scaling.z-score").sample("1").record()
SD = Z_SCORE.parts[0]
KEYPAD_UP = {"width": 390, "height": 400}


def asking(kind, answer, **rest):
    part = Part(label="a", kind=kind, prompt="Which?", points=1, answer=answer, **rest)
    return DrawnQuestion(id="ideas.one", title="T", minutes=1, prompt="", parts=(part,), steps=())


MULTI = asking("multi", (0, 2), choices=tuple("xyz"), reasons=("Why x.", "Why y.", "Why z."))
ORDER = asking("order", (2, 0, 1), choices=tuple("xyz"))
MATCH = asking("match", (1, 0), choices=tuple("xyz"), items=("p", "q"), reasons=("P is.", "Q is."))


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def ask(browser, tmp_path):
    context = browser.new_context(viewport={"width": 390, "height": 720}, has_touch=True)
    troubles = []

    def open_question(question):
        topics = {question.id.split(".")[0]: "Topic"}
        html = drill_page("Week 3", topics, {question.id: packed([question])}, [])
        (tmp_path / "page.html").write_text(html, encoding="utf-8")
        page = context.new_page()
        page.on("pageerror", troubles.append)
        page.goto((tmp_path / "page.html").as_uri())
        tap(page, "Start practising")
        return page

    yield open_question
    context.close()
    assert troubles == []


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap(page, name):
    page.evaluate("takeTaps()")
    named(page, name).tap()


def field(page):
    return page.get_by_label("Your answer").last


def answer(page, given):
    """A number, or letters to tick or to pick."""
    form = page.locator("form.part").last
    expect(form).to_be_visible()
    if form.locator(".entry-row").count():
        field(page).fill(given)
    for box in form.locator("[type=checkbox][value]").all():
        box.set_checked(box.get_attribute("value") in given)
    for menu, letter in zip(form.locator("select").all(), given, strict=False):
        menu.select_option(letter)
    tap(page, "Check")


def tries(page):
    return page.evaluate("pageState().open.turns[0].tries")


def test_the_verdict_and_the_next_action_stay_above_the_keypad(ask):
    page = ask(Z_SCORE)
    field(page).tap()
    page.set_viewport_size(KEYPAD_UP)
    expect(field(page)).to_be_in_viewport(ratio=1)
    answer(page, SD.mistakes[0].shown)
    for shown in (page.locator(".verdict"), field(page), named(page, "Check")):
        expect(shown).to_be_in_viewport(ratio=0.99)
    for part, action in zip(Z_SCORE.parts, ("Check", "Next question"), strict=True):
        answer(page, part.shown)
        for shown in (page.locator(".verdict").last, named(page, action)):
            expect(shown).to_be_in_viewport(ratio=0.99)


def test_the_same_answer_twice_costs_no_try_even_after_a_reload(ask):
    page = ask(Z_SCORE)
    answer(page, "77777")
    page.reload()
    answer(page, "77777.0")
    expect(page.locator(".verdict")).to_contain_text("costs no try")
    assert tries(page) == 1


def test_nothing_ticked_costs_no_try_and_none_can_be_said(ask):
    page = ask(asking("multi", (), choices=tuple("xyz")))
    answer(page, "")
    expect(page.locator(".verdict")).to_contain_text("Tick at least one")
    assert tries(page) == 0
    page.get_by_role("checkbox").first.check()
    page.get_by_label("None of these").check()
    tap(page, "Check")
    expect(page.locator(".verdict")).to_have_text("✓ Right.")


def test_unchecked_input_survives_a_reload_and_another_tab(ask):
    page = ask(Z_SCORE)
    field(page).fill("12")
    tap(page, "Change the sign")
    page.reload()
    expect(field(page)).to_have_value("−12")
    field(page).fill("3")
    tap(page, "Progress")
    tap(page, "Practise")
    expect(field(page)).to_have_value("3")


@pytest.mark.parametrize(
    ("question", "first", "count", "last", "corrections"),
    [
        (MULTI, "A", "1 of the 3 is", "AB", ["not apply. Why y.", "applies. Why z."]),
        (ORDER, "ABC", "3 of the 3 are", "CBA", ["should be A: x.", "should be B: y."]),
        (MATCH, "AB", "2 of the 2 are", "BC", ["should be A: x. Q is."]),
    ],
)
def test_rows_are_counted_and_then_corrected(ask, question, first, count, last, corrections):
    page = ask(question)
    answer(page, first)
    expect(page.locator(".verdict")).to_contain_text(f"{count} wrong")
    expect(page.locator(".correction")).to_have_count(0)
    answer(page, last)
    expect(page.locator(".correction")).to_have_count(len(corrections))
    expect(page.locator(".correction")).to_contain_text(corrections)


def test_rows_with_two_choices_are_corrected_after_their_one_try(ask):
    page = ask(asking("match", (1, 0), choices=("x", "y"), items=("p", "q"), reasons=("P.", "Q.")))
    answer(page, "AA")
    expect(page.locator(".correction")).to_have_text(["✗ It should be B: y. P."])


def test_after_the_last_try_it_says_where_the_working_is(ask):
    page = ask(Z_SCORE)
    for typed in ("77777", "88888"):
        answer(page, typed)
    expect(page.locator(".verdict")).to_contain_text("the working comes after the last part")


def test_the_slip_finder_is_in_sight_when_offered_and_when_opened(ask):
    page = ask(Z_SCORE)
    page.set_viewport_size(KEYPAD_UP)
    answer(page, "77777")
    expect(page.locator(".slip summary")).to_be_in_viewport(ratio=0.99)
    page.locator(".slip summary").tap()
    expect(page.locator(".slip input").first).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("value", "meant"), [(-1386, "−1386"), (-1.386, "−1.386")])
def test_a_comma_that_reads_two_ways_is_settled_by_a_tap(ask, value, meant):
    page = ask(asking("number", value, shown=meant, accept=(value, value), decimals=3))
    answer(page, "−1,386")
    assert tries(page) == 0
    tap(page, meant)
    expect(page.locator(".verdict")).to_have_text("✓ Right.")


def test_the_keys_insert_at_the_caret(ask):
    page = ask(Z_SCORE)
    field(page).fill("258")
    field(page).press("Home")
    for key in ("Square root", "Change the sign"):
        tap(page, key)
    page.keyboard.press("ArrowRight")
    tap(page, "Decimal point")
    expect(field(page)).to_have_value("−√2.58")
    expect(field(page)).to_be_focused()


def test_a_figure_is_readable_and_can_be_enlarged(ask):
    page = ask(built_in().question("kmeans.step").sample("1").record())
    size = "g => g.getScreenCTM().a * g.getAttribute('font-size')"
    assert page.locator(".figure g").first.evaluate(size) >= 12
    plot, legend = (one.bounding_box() for one in page.locator(".figure svg").all()[:2])
    assert legend["y"] >= plot["y"] + plot["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    tap(page, "Enlarge the figure")
    assert page.locator("dialog g").first.evaluate(size) >= 20
    tap(page, "Close")
    expect(page.locator("dialog")).to_have_count(0)


def test_a_written_answer_is_compared_with_a_good_one_in_a_students_words(ask):
    marking = ("Mentions bias. (1 mark)", "Do not accept noise.")
    page = ask(asking("text", "It is biased.", marking=marking))
    tap(page, "Show the model answer")
    expect(page.locator(".model li")).to_have_text(["Mentions bias."])
    assert "mark" not in page.locator("form").inner_text()


def test_hints_come_one_at_a_time_and_the_answer_only_when_asked_for(ask):
    page = ask(Z_SCORE)
    rungs = page.evaluate("unpacked(DATA.questions['scaling.z-score'])[0].parts[0].hints.length")
    assert rungs > 1
    for rung in range(rungs):
        tap(page, "Hint")
        expect(page.locator(".hint")).to_have_count(rung + 1)
    expect(page.locator(".solution")).to_have_count(0)
    tap(page, "Show the answer")
    expect(page.locator(".solution")).to_contain_text(SD.shown)
    assert page.evaluate("Object.values(saved.attempts)[0].scores.a") == 0


@pytest.mark.parametrize(("typed", "finders"), [("77777", 1), (SD.mistakes[0].shown, 0)])
def test_the_slip_finder_follows_only_an_unexplained_wrong_number(ask, typed, finders):
    page = ask(Z_SCORE)
    answer(page, typed)
    expect(page.get_by_text("Find my slip").first).to_have_count(finders)


@pytest.mark.parametrize(
    ("question", "letters", "words"),
    [(MATCH, "B", "Not finished"), (MATCH, "BC", "should be A: x. Q is."), (ORDER, "AAB", "once")],
)
def test_a_mock_exam_marks_rows_itself(ask, question, letters, words):
    page = ask(question)
    for name in ("Mock", "Start the mock exam"):
        tap(page, name)
    expect(page.get_by_role("timer")).to_be_visible()
    for menu, letter in zip(page.locator("select").all(), letters, strict=False):
        menu.select_option(letter)
    for name in ("Hand in", "Yes, mark it"):
        tap(page, name)
    expect(page.locator(".mock-part")).to_contain_text(words)
    expect(page.locator(".mock-scores b")).to_have_text("0 of 1")
    expect(page.get_by_label("Mine earns the mark")).to_have_count(0)


def test_variants_unpack_without_a_decompression_stream(ask):
    page = ask(Z_SCORE)
    page.add_init_script("delete window.DecompressionStream")
    page.reload()
    expect(field(page)).to_be_enabled()
