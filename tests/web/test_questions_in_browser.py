import tomllib

from playwright.sync_api import expect

from browsers import chromium


def test_a_question_survives_an_error_reload_and_back_and_joins_an_exam(serve, tmp_path):
    spec = tmp_path / "quiz.toml"
    spec.write_text('title = "Quiz"\n[[question]]\nid = "scaling.z-score"\n')
    _, link = serve(tmp_path)
    with chromium() as browser:
        page = browser.new_page()
        page.goto(link)
        page.get_by_role("link", name="Write a question").click()
        page.get_by_role("link", name="Multiple choice").click()
        page.get_by_label("Title").fill("Middle")
        page.get_by_label("Topic").fill("Week 1")
        page.get_by_label("The question").fill("Which resists <b>outliers</b>?")
        page.locator("[name$='.text']").nth(0).fill("Mean")
        page.get_by_role("button", name="Add a choice").click()
        page.keyboard.type("Median")
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("group", name="Choices")).to_contain_text("not clear yet")

        page.reload()
        page.get_by_role("link", name="Exams").click()
        page.go_back()
        expect(page.get_by_label("Title")).to_have_value("Middle")
        page.get_by_role("radio").last.check()
        expect(page.locator("#preview")).to_contain_text("Which resists <b>outliers</b>?")
        page.get_by_role("button", name="Save").click()
        page.get_by_role("link", name="Add it to an exam").click()
        with page.expect_navigation():
            page.get_by_role("button", name="Add to Quiz").click()

    saved = tomllib.loads((tmp_path / "questions" / "week_1_middle.toml").read_text())
    assert (saved["choices"], saved["answer"]) == (["Mean", "Median"], "Median")
    exam = tomllib.loads(spec.read_text())
    assert (exam["banks"], exam["question"][-1]["id"]) == (["questions"], "week-1.middle")
