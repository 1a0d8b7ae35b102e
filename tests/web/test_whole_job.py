import csv
import re

import pytest
from playwright.sync_api import expect

from browsers import chromium
from quizsmith.app.grading.desk import Desk
from quizsmith.app.grading.mark import mark
from quizsmith.app.grading.practice_class import sit
from quizsmith.marking.scripts import NO_ANSWER

ROSTER = b"id,name\n1,Ann Lee\n2,Bo Chen\n"
GRADEBOOK = (
    b"Student,ID,SIS User ID,Section,Week 3 (7)\n"
    b"    Points Possible,,,,6\n"
    b'"Chen, Bo",92,2,A,\n'
    b'"Lee, Ann",91,1,A,\n'
)
PATIENCE = 90_000


@pytest.fixture
def page():
    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(PATIENCE)
        yield page


def click(page, name):
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).click()


def table(name, data):
    return {"name": name, "mimeType": "text/csv", "buffer": data}


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def read_what_is_left(page, build, written):
    """Types into each card what its student wrote."""
    desk = Desk(build)
    labels = {booklet.id: booklet.label for booklet in desk.booklets()}
    for part in desk.parts():
        page.get_by_role("link", name="Overview").click()
        page.get_by_role("row", name=part.name).get_by_role("link").click()
        for answer in (a for g in desk.groups(part.name) for a in g.answers if a.marks is None):
            card = page.locator(f"#answer-{answer.id}")
            reading = written[labels[answer.booklet]][f"{part.name} answers"]
            card.get_by_label("Reading").fill(reading.replace(NO_ANSWER, ""))
            page.keyboard.press("Enter")
            expect(card).to_have_class(re.compile("decided"), timeout=PATIENCE)


def test_an_exam_goes_from_an_empty_folder_to_a_filled_gradebook(page, serve, tmp_path):
    course = tmp_path / "course"
    course.mkdir()
    page.goto(serve(course)[1])
    click(page, "Make a blank exam")
    page.get_by_label("Title").fill("Week 3")
    page.get_by_label("One question").select_option("scaling.z-score")
    click(page, "Add this question")
    page.get_by_label("Marks for question 1").fill("6")
    click(page, "Put names on the papers")

    page.get_by_label("Roster", exact=True).set_input_files(table("class.csv", ROSTER))
    click(page, "Read the roster")
    click(page, "Next: print")
    page.get_by_label("Spare papers").fill("0")
    click(page, "Make the papers")
    with page.expect_download() as papers:
        click(page, "Download the papers")
    assert papers.value.path().read_bytes().startswith(b"%PDF")
    click(page, "Lock as handed out")
    click(page, "Next: mark")

    build = course / "output" / "exam1"
    sat = sit(build, tmp_path / "sat")
    page.get_by_label("Drop scans here").set_input_files(sat.scans)
    click(page, "Read the scans")
    click(page, re.compile("Go on marking|Look over the marking"))
    page.get_by_label("Your name").fill("Ada")
    click(page, "Continue")
    read_what_is_left(page, build, {row["version"]: row for row in rows(sat.truth)})
    page.get_by_role("link", name="Overview").click()
    click(page, "See the results")

    page.get_by_label("Drop a gradebook here").set_input_files(table("book.csv", GRADEBOOK))
    click(page, "Fill the gradebook")
    with page.expect_download() as book:
        click(page, "Download the filled gradebook")
    filled = {row["SIS User ID"]: float(row["Week 3 (7)"]) for row in rows(book.value.path())}
    mark(build, sat.truth, out=tmp_path / "typed")
    earned = {row["id"]: float(row["total"]) for row in rows(tmp_path / "typed" / "grades.csv")}
    assert filled == pytest.approx({"": 6} | earned, abs=0.01)
    click(page, "Exams")
    expect(page.get_by_role("row", name="Week 3").locator(".tag")).to_have_text("marked")
