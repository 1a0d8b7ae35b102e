import re
import tomllib

import pytest

from quizsmith.app.authoring.start import new
from quizsmith.app.course import compose
from quizsmith.app.course.exam_draft import open_draft
from quizsmith.app.course.exams import HANDED_OUT, course_exams
from quizsmith.web.folder import Folder
from quizsmith.web.server import application

Z, E, J = "scaling.z-score", "distance.euclidean", "similarity.jaccard"
TABLES = f'''# Week 3
Title = "Quiz"  # mine
instructions = """
[[question]]
"""

# about z
[[question]]
section = "One"
id = "{Z}"  # beside z
# below z

# about e
[[question]]
id = "{E}"
[question.options]
dimensions = 3

[[question]]
section = "Two"
id = "{J}"

[symbols]
'x' = 'u'
'''
INLINE = f'''# Week 3
Title = "Quiz"  # mine
question = [
  # about z
  {{ section = "One", id = "{Z}" }},  # beside z
  # about e
  {{ id = "{E}", options = {{ dimensions = 3 }} }}, {{ section = "Two", id = "{J}" }}
]
'''
FORMS = pytest.mark.parametrize(
    "text", [TABLES, INLINE, TABLES.replace("\n", "\r\n")], ids=["tables", "inline", "windows"]
)


class Browser:
    def __init__(self, folder):
        app = application(Folder(folder), 8123, "secret")
        app.config.update(SERVER_NAME="localhost:8123", TESTING=True)
        self.client, self.folder = app.test_client(), folder
        self.client.environ_base["HTTP_ORIGIN"] = "http://localhost:8123"
        self.client.get("/?token=secret")

    def open(self, text):
        self.spec = self.folder / "quiz.toml"
        self.spec.write_bytes(text.encode())
        self.exam = f"/exam/{course_exams(self.folder)[0].id}/"
        return self.client.get(self.exam).text

    def send(self, address, **form):
        seen = re.search(r'name="revision" value="(\w+)"', self.client.get(self.exam).text)[1]
        return self.client.post(self.exam + address, data={"revision": seen} | form)

    @property
    def questions(self):
        return tomllib.loads(self.spec.read_text())["question"]


@pytest.fixture
def browser(tmp_path):
    return Browser(tmp_path)


@FORMS
@pytest.mark.parametrize(
    ("address", "form", "order"),
    [
        ("0/move", {"way": "down"}, ["One", E, Z, "Two", J]),
        ("1/move", {"way": "up"}, ["One", E, Z, "Two", J]),
        ("1/move", {"way": "down"}, ["One", Z, "Two", E, J]),
        ("2/move", {"way": "up"}, ["One", Z, E, J]),
        ("2/move", {"way": "up", "section": "yes"}, ["Two", J, "One", Z, E]),
        ("0/move", {"way": "down", "section": "yes"}, ["Two", J, "One", Z, E]),
        ("0/remove", {}, ["One", E, "Two", J]),
        ("1", {"section": "New"}, ["One", Z, "New", E, "Two", J]),
        ("2", {"section": ""}, ["One", Z, E, J]),
    ],
)
def test_questions_and_sections_are_rearranged_and_undone(browser, text, address, form, order):
    browser.open(text)
    assert browser.send(f"questions/{address}", **form).status_code == 303
    assert [q[key] for q in browser.questions for key in ("section", "id") if key in q] == order
    browser.send("undo")
    assert browser.spec.read_bytes() == text.encode()


@FORMS
def test_comments_stay_and_move_with_their_questions(browser, text):
    browser.open(text)
    browser.send("questions/0/move", way="down")
    browser.send("heading", title='A "$5" quiz', minutes="20")
    browser.send("questions/0", points="2,5", changing="options", **{"o.dimensions": "2"})
    browser.send("questions", id="assessment.mse")
    saved = browser.spec.read_bytes().decode()
    landmarks = ["# Week 3", "# mine", "# about e", E, "# about z", Z, "# beside z", J, "mse"]
    assert sorted(landmarks, key=saved.index) == landmarks
    assert ("\r" in saved) == ("\r" in text)
    spec = open_draft(browser.spec).spec
    assert (spec.title, spec.minutes) == ('A "$5" quiz', 20)
    assert (spec.question[0].points, spec.question[0].options) == (2.5, {"dimensions": 2})


@pytest.mark.parametrize(
    ("address", "form", "said"),
    [
        ("heading", {"versions": "0"}, "greater than or equal to 1"),
        ("heading", {"minutes": "soon"}, "not a number"),
        ("heading", {"title": "Mine", "revision": "older"}, "changed in another tab"),
        ("questions/0/remove", {"revision": "older"}, "changed in another tab"),
        ("questions/9/remove", {}, "no such question"),
        ("questions", {"id": "no.such"}, "no question"),
        ("questions/0", {"changing": "parts"}, "No part is ticked"),
        ("questions/0", {"changing": "wording", "prompt": "Guess."}, "which students need"),
        ("fill", {"minutes": "20"}, "No topic is ticked"),
    ],
)
def test_a_bad_or_stale_change_is_not_saved(browser, address, form, said):
    browser.open(TABLES)
    assert said in browser.send(address, **form).text
    assert browser.spec.read_text() == TABLES


def test_undo_spares_an_edit_made_outside(browser):
    browser.open(TABLES)
    browser.send("questions/0/remove")
    browser.spec.write_text(INLINE)
    assert browser.send("undo").status_code == 422
    assert browser.spec.read_text() == INLINE


@FORMS
def test_only_parts_and_wording_that_differ_are_kept(browser, text):
    browser.open(text)
    page = browser.client.get(browser.exam + "questions/0").text
    usual = re.search(r'<textarea name="a"[^>]*>(.*?)<', page, re.S)[1]
    browser.send("questions/0", changing="wording", a=f"Now:\r\n{usual}", prompt="")
    browser.send("questions/0", changing="parts", part="a")
    assert browser.questions[0]["wording"] == {"a": f"Now:\n{usual}"}
    assert browser.questions[0]["parts"] == ["a"]
    browser.send("questions/0", changing="wording", a=usual)
    assert "wording" not in browser.questions[0]


def test_a_blank_exam_is_filled_without_repeats_and_can_be_emptied(browser, tmp_path):
    browser.open(compose.start_blank(tmp_path).read_text())
    browser.spec.unlink()
    browser.spec = tmp_path / "exam1.toml"
    browser.send("questions", id=Z)
    browser.send("questions/0/remove")
    assert browser.questions == []
    for _ in range(2):
        browser.send("fill", topic=["scaling", "distance"], minutes="10")
    ids = [question["id"] for question in browser.questions]
    assert len(ids) == len(set(ids))
    assert 16 <= open_draft(browser.spec).minutes <= 20


def test_an_own_question_brings_its_folder(browser, tmp_path):
    new("mine.first", bank=tmp_path / "questions")
    browser.open(INLINE)
    browser.send("questions", id="mine.first")
    assert open_draft(browser.spec).spec.banks == ["questions"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("title = Quiz\n[[question]]", "with text in quotes"),
        ('[[question]]\nid = "scaling.zscore"', "Or remove question 1"),
        (f'banks = ["code"]\n[[question]]\nid = "{Z}"', "quizsmith approve"),
    ],
)
def test_a_spec_that_cannot_be_used_says_why(browser, tmp_path, text, said):
    (tmp_path / "code").mkdir()
    (tmp_path / "code" / "question.py").write_text("raise SystemExit")
    assert said in browser.open(text)


def test_a_new_quiz_has_its_topics_and_a_sample_page(browser, tmp_path):
    form = {"topic": ["scaling", "distance"], "minutes": "10"}
    exam = browser.client.post("/new/quiz", data=form).location
    assert len(open_draft(tmp_path / "quiz1.toml").coverage) == 2
    assert browser.client.get(exam + "sample/0.png").data.startswith(b"\x89PNG")


def test_builds_go_with_their_specs_and_the_handed_out_one_counts(tmp_path):
    for name in ("quiz", "quiz-2", "other", "other/marked", "quiz/scanned"):
        (tmp_path / "output" / name).mkdir(parents=True)
        (tmp_path / "output" / name / "exam.json").touch()
    (tmp_path / "output" / "quiz" / HANDED_OUT).touch()
    for name, text in {"quiz": INLINE, "later": TABLES, "pyproject": "[project]"}.items():
        (tmp_path / f"{name}.toml").write_text(text)
    assert [(e.name, len(e.builds), e.stage) for e in course_exams(tmp_path)] == [
        ("later", 0, "draft"),
        ("quiz", 2, "scanned"),
        ("output/other", 1, "marked"),
    ]
