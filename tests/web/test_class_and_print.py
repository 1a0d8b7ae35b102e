import html
import io
import re
from threading import Event
from zipfile import ZipFile

import pypdfium2 as pdfium
import pytest

from quizsmith.app.building.build import build
from quizsmith.app.course import locking, papers, question_draft
from quizsmith.app.course.class_list import read_class
from quizsmith.app.course.exams import id_of
from quizsmith.app.course.shelf import shelf_of
from quizsmith.record.storage import read_record
from quizsmith.runtime.control import Control
from quizsmith.runtime.errors import InputError
from quizsmith.web import jobs
from quizsmith.web.folder import Folder
from quizsmith.web.server import application

SPEC = 'title = "Quiz"\nminutes = 8\n[[question]]\nid = "scaling.z-score"\n'
ROSTER = "Name,ID,Grade,Extra time\n<i>Ann</i> Lee,007,A+,50%\nBo Chen,2,B,\nTest Student,9,,\n"


class Course:
    def __init__(self, folder):
        self.spec, self.build = folder / "quiz.toml", folder / "output" / "quiz"
        self.spec.write_text(SPEC)
        self.app = application(Folder(folder), 8123, "secret")
        self.app.config.update(SERVER_NAME="localhost:8123", TESTING=True)
        self.client = self.app.test_client()
        self.client.get("/?token=secret")
        self.client.environ_base["HTTP_ORIGIN"] = "http://localhost:8123"
        self.address = f"/exam/{id_of(folder / 'quiz')}"
        self.set = f"/print/{id_of(self.build)}"

    def get(self, where):
        return self.client.get(self.address + where, buffered=True)

    def post(self, where, **data):
        return self.client.post(self.address + where, data=data)

    def drop(self, text):
        return self.post("/class", roster=(io.BytesIO(text.encode()), "class.csv"))

    def stamp(self):
        return re.search(r'name="stamp" value="(\d+)"', self.get("/print").text)[1]

    def job(self):
        return self.app.extensions["jobs"][f"papers {self.address[6:]}"]

    def run(self, where, **data):
        assert self.post(where, stamp=self.stamp(), **data).status_code == 303
        self.job().ended.wait()
        assert (self.job().state, self.job().error) == ("done", None)
        return read_record(self.build).versions

    def members(self):
        return [(m.student.name, m.student.id, m.time, m.font_size) for m in read_class(self.spec)]


@pytest.fixture
def course(tmp_path, monkeypatch):
    # Starting worker processes would take most of the time.
    monkeypatch.setattr(papers, "build", lambda spec, **given: build(spec, **given | {"jobs": 1}))
    return Course(tmp_path.resolve())


def test_a_roster_is_kept_without_its_grades_and_says_who_was_skipped(course):
    course.drop(ROSTER)
    page = course.get("/class").text
    assert "Read 2 students" in page
    assert "it is not a student" in page
    assert "<i>" not in page
    assert course.members() == [("Bo Chen", "2", "", None), ("<i>Ann</i> Lee", "007", "50%", None)]
    assert "A+" not in course.spec.with_name("quiz-class.csv").read_text()


@pytest.mark.parametrize(
    ("heading", "typed", "kept"),
    [
        ("Extra time", "1.5x", "50%"),
        ("Extra time", "3x", "+200%"),
        ("Extra minutes", "15", "15 min"),
        ("Minutes", "90", "90 min in all"),
        ("Extra time", "no", ""),
    ],
)
def test_extra_time_keeps_its_meaning(course, heading, typed, kept):
    course.drop(f"Name,{heading}\nCher,{typed}\n")
    assert course.members() == [("Cher", "", kept, None)]


def test_a_newer_roster_keeps_accommodations_and_can_be_undone(course):
    course.drop(ROSTER)
    course.post("/class/0", name="Bo Chen", id="2", time="15 min", size="18")
    before = course.members()
    course.drop("id;name\n02;Bo Chen-Li\n3;Cy Diaz\n")
    assert course.members() == [("Bo Chen-Li", "02", "15 min", 18), ("Cy Diaz", "3", "", None)]
    assert "and had extra time" in course.get("/class").text
    course.post("/class/undo")
    assert course.members() == before


@pytest.mark.parametrize(
    ("name", "time", "said"),
    [("Bo Chen", "soon", "is not a time"), ("Cy Diaz", "25%", "changed since")],
)
def test_a_slip_or_an_old_tab_changes_nobody(course, name, time, said):
    course.drop(ROSTER)
    before = course.members()
    assert said in course.post("/class/0", name=name, id="2", time=time).text
    assert course.members() == before


def test_unclear_columns_are_picked(course):
    course.drop("Spring\nWho,Tutor,Code\nAnn Lee,Mr X,10001\nBo Chen,Mr X,10002\n")
    assert "Which columns" in course.get("/class").text
    course.post("/class/columns", source="class.csv", name=0, family="", id=2, headings="on")
    assert course.members() == [("Bo Chen", "10002", "", None), ("Ann Lee", "10001", "", None)]


def test_picking_other_columns_brings_back_what_a_misreading_dropped(course):
    course.drop(ROSTER)
    course.drop("Name,Learner,ID,Code\nMr X,Ann Lee,a,007\n")
    course.post("/class/columns", source="class.csv", name=1, family="", id=3, headings="on")
    assert course.members() == [("Ann Lee", "007", "50%", None)]


def test_another_exams_class_is_reused(course):
    other = course.spec.with_name("final.toml")
    other.write_text(SPEC)
    other.with_name("final-class.csv").write_text(ROSTER)
    course.post("/class/reuse", other=id_of(other.with_suffix("")))
    assert read_class(course.spec) == read_class(other)


def test_papers_are_made_once_redrawn_updated_and_downloaded(course):
    course.drop(ROSTER)
    stamp, first = course.stamp(), course.run("/print", each="own", spares=0)
    assert [paper.minutes for paper in first] == [None, 12]
    assert course.post("/print", stamp=stamp, each="own").status_code == 422
    assert "since these papers" not in course.get("/print").text
    second = course.run(f"{course.set}/A/redraw", question=1)
    assert [was == paper for was, paper in zip(first, second, strict=True)] == [False, True]
    course.spec.write_text(SPEC.replace("Quiz", "Test"))
    course.drop(ROSTER + "Cy Diaz,3,,\n")
    assert course.get("/print").text.count("since these papers") == 2
    assert len(course.run(f"{course.set}/update")) == 3
    assert "since these papers" not in course.get("/print").text
    assert "Page 1 of" in course.get(f"{course.set}/read").text
    starts = {"print.pdf": b"%PDF", "keys.pdf": b"%PDF", "A/large": b"%PDF", "A/html": b"<!"}
    for name, start in (starts | {"A/key/1.png": b"\x89PNG"}).items():
        assert course.get(f"{course.set}/{name}").data.startswith(start), name


def test_handed_out_papers_are_only_added_to_until_they_are_unlocked(course):
    course.drop(ROSTER)
    first = course.run("/print", each="shared", versions=1)
    course.post(f"{course.set}/lock", stamp=course.stamp())
    course.spec.write_text(SPEC.replace("Quiz", "Test"))
    course.drop("Name,ID\nBo Chen,2\n")
    for change in ("update", "A1/redraw"):
        reply = course.post(f"{course.set}/{change}", stamp=course.stamp(), question=1)
        assert "none can change" in reply.text
    with pytest.raises(InputError, match="were handed out"):
        build(course.spec, out=course.build, earlier=course.build, force=True)
    course.run(f"{course.set}/late", name="Al Abe", id="5", time="25%", date="3 May")
    after = course.run(f"{course.set}/make-up", papers=1, date="9 May")
    added = [(paper.date, paper.minutes) for paper in after if paper not in first]
    assert (len(after), added) == (4, [("3 May", 10), ("9 May", None)])
    assert ("Al Abe", "5", "25%", None) in course.members()
    course.post(f"{course.set}/unlock")
    assert locking.is_locked(course.build)
    course.post(f"{course.set}/unlock", sure="on")
    assert not locking.is_locked(course.build)


@pytest.mark.parametrize("sign", ["scanned/page.json", "decisions/ada.jsonl", "marked/marks.csv"])
def test_papers_that_were_sat_are_locked(tmp_path, sign):
    (tmp_path / sign).parent.mkdir()
    (tmp_path / sign).touch()
    assert locking.is_locked(tmp_path)
    locking.unlock(tmp_path)
    assert (locking.is_locked(tmp_path), locking.is_handed_out(tmp_path)) == (False, True)


def test_a_job_runs_alone_and_can_be_cancelled(course):
    def work(cancel: Event, **_):
        cancel.wait()
        Control(cancel=cancel).check()

    with course.app.app_context():
        job = jobs.start("key", "Waiting", work)
        with pytest.raises(InputError, match="still busy"):
            jobs.start("key", "Waiting", work)
    course.client.post(f"/jobs/{job.id}/cancel")
    job.ended.wait()
    assert job.state == "cancelled"


def test_papers_added_after_handing_out_are_downloaded_alone(course):
    def offered():
        link = re.search(r'href="([^"]*added.pdf[^"]*)"', course.get("/print").text)[1]
        pdf = pdfium.PdfDocument(course.client.get(html.unescape(link)).data)
        return " ".join(page.get_textpage().get_text_range() for page in pdf)

    course.drop("Name,ID\nBo Chen,2\n")
    course.run("/print", each="own", spares=0)
    assert "added.pdf" not in course.get("/print").text
    assert '/print">Print</a></td>' in course.client.get("/").text
    course.post(f"{course.set}/lock", stamp=course.stamp())
    assert '/mark">Mark</a></td>' in course.client.get("/").text
    course.run(f"{course.set}/late", name="Al Abe", id="5")
    assert set(re.findall("Al Abe|Bo Chen", offered())) == {"Al Abe"}
    course.run(f"{course.set}/make-up", papers=2)
    assert set(re.findall(r"Version (\w)", offered())) == {"C", "D"}


@pytest.mark.parametrize(("data", "kind"), [(b"%PDF-1.7", "a PDF"), (b"\x89PNG\r\n", "a picture")])
def test_a_file_that_is_no_table_is_named_for_what_it_is(course, data, kind):
    reply = course.post("/class", roster=(io.BytesIO(data), "class.csv"))
    assert f"is {kind}, not a table. Choose a CSV or Excel file." in reply.text


def test_an_examples_data_file_is_saved_with_it_and_its_handouts_can_be_downloaded(tmp_path):
    course = Course(tmp_path)
    draft = question_draft.from_example(shelf_of(tmp_path), "example_own_regression")
    assert question_draft.questions_of(tmp_path, draft)[0].handouts == ("flats.csv",)
    assert not (tmp_path / "questions").exists()
    question_draft.save(tmp_path, draft)
    course.spec.write_text('banks = ["questions"]\n[[question]]\nid = "regression.own-file"')
    course.run("/print", versions=2)
    assert "Download the handouts" in course.get("/print").text
    for query, labels in (("", "AB"), ("?paper=B", "B")):
        archive = ZipFile(io.BytesIO(course.get(f"{course.set}/handouts.zip{query}").data))
        wanted = [f"{one}/{name}" for one in labels for name in (f"{one}.pdf", "flats.csv")]
        assert archive.namelist() == wanted
