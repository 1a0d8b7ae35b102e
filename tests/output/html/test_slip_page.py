"""Finds a slip on the drill page, by touch on a phone."""

from playwright.sync_api import expect

from browsers import chromium
from quizsmith.output.html.drill_page import drill_page, packed
from quizsmith.questions.bank import built_in

# Its values are 37, 35, 48, 39 and 36: the mean is 39, the squares add up to 110, and s is 5.24.
Z_SCORE = built_in().question("scaling.z-score").sample("0").record()


def test_the_first_value_astray_is_named_and_the_search_costs_no_try(tmp_path):
    html = drill_page("Week 3", {"scaling": "Scaling"}, {Z_SCORE.id: packed([Z_SCORE])}, [])
    (tmp_path / "page.html").write_text(html, encoding="utf-8")
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 390, "height": 720}, has_touch=True)
        page.goto((tmp_path / "page.html").as_uri())

        def tap(target):
            page.evaluate("takeTaps()")
            target.tap()

        def answer(typed):
            page.get_by_label("Your answer").fill(typed)
            tap(page.get_by_role("button", name="Check", exact=True))

        tap(page.get_by_role("button", name="Start practising"))
        answer("987")
        tap(page.get_by_text("Find my slip"))
        mean, squares = page.locator(".slip input").all()
        found = page.locator(".slip .found")
        mean.fill("39")
        squares.fill("101")
        tap(page.get_by_role("button", name="Check my steps"))
        expect(found).to_contain_text("The first value that went astray is Sum")
        expect(found).to_be_in_viewport()
        expect(found).not_to_contain_text("110")
        expect(mean).to_have_attribute("aria-invalid", "false")
        expect(squares).to_have_attribute("aria-invalid", "true")
        squares.fill("110")
        squares.press("Enter")
        expect(found).to_contain_text("Those values are sound")
        answer("5.24")
        expect(page.locator("body")).to_contain_text("Right.")
