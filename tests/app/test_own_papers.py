"""Copies of ready-made exams, papers of a student's own, and papers for Word and the web."""

import re
import sys
import tomllib
import zipfile
from dataclasses import replace
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from browsers import chromium
from quizsmith.app.authoring.start import init
from quizsmith.app.building.build import build
from quizsmith.app.building.reprint import reprint
from quizsmith.exam.spec import find_spec, read_spec
from quizsmith.record.storage import read_record
from quizsmith.runtime.errors import InputError

AXE = Path(sys.prefix) / "node" / "node_modules" / "axe-core" / "axe.min.js"
IDS = ("scaling.z-score", "knn.classify", "foundations.terms", "process.crisp-dm-order")


def spec(folder, top, ids=IDS[:1]):
    path = folder / "spec.toml"
    path.write_text(top + "".join(f'\n[[question]]\nid = "{id}"' for id in ids))
    return path


@pytest.mark.parametrize(
    ("name", "model"), [("midterm", None), ("spring.toml", "Final"), ("week2", "quiz")]
)
def test_a_copy_of_a_ready_made_exam_names_every_question(tmp_path, name, model):
    path, original = init(tmp_path / name, model=model), read_spec(find_spec(model or name))
    copy = read_spec(path)
    assert (path.suffix, copy.title, copy.minutes) == (".toml", original.title, original.minutes)
    assert len({entry.id for entry in copy.question}) == sum(e.count for e in original.question)
    for field in ("section", "parts"):
        found, wanted = ([getattr(e, field) for e in s.question] for s in (copy, original))
        assert list(filter(None, found)) == list(filter(None, wanted))


@pytest.mark.parametrize(("name", "title"), [("quiz3", "Quiz 3"), ("test-2.toml", "Test 2")])
def test_a_starter_takes_its_title_from_its_name(tmp_path, name, title):
    assert tomllib.loads(init(tmp_path / name).read_text("utf-8"))["title"] == title


@pytest.mark.parametrize(("minutes", "advice"), [(1, "more time"), (60, "less time")])
def test_a_build_says_when_the_work_does_not_fit_the_time(tmp_path, minutes, advice):
    built = build(spec(tmp_path, f"minutes = {minutes}"), out=tmp_path / "a", versions=1, jobs=1)
    assert advice in built.warnings[0]


def test_a_changed_accommodation_changes_that_students_time_and_size_alone(tmp_path):
    path, roster = spec(tmp_path, "minutes = 8"), tmp_path / "class.csv"

    def built(name, rows="", **settings):
        roster.write_text(f"Name,ID,Extra time,Large print\nCy Do,1002,,\n{rows}")
        done = build(path, out=tmp_path / name, roster=rows and roster, jobs=1, **settings)
        return done, read_record(done.record).versions

    first, before = built("a", "Al Bo,1001,25%,")
    second, after = built("b", "Al Bo,1001,1.5x,yes", earlier=first.record)
    assert after == (replace(before[0], minutes=12, font_size=18), before[1])
    assert second.changes == [
        "A: Al Bo now has 12 minutes and 18-point type (was 10 minutes and the usual type)"
    ]
    assert built("c", earlier=second.record)[1] == after
    adding, kept = built("d", "Al Bo,1001,,", earlier=second.record, add_versions=1)
    assert kept[:2] == after
    assert "Al Bo now has the usual time" in adding.held_back[0]


def test_a_make_up_keeps_its_own_date(tmp_path):
    path = spec(tmp_path, 'date = "2 May"')
    first = build(path, out=tmp_path / "a", versions=1, jobs=1)
    with pytest.raises(InputError, match="adds none"):
        build(path, out=tmp_path / "b", earlier=first.record, date="9 May")
    second = build(path, out=tmp_path / "b", earlier=first, add_versions=1, date="9 May", jobs=1)
    exam = read_record(build(path, out=tmp_path / "c", earlier=second, jobs=1).record)
    assert [version.own(exam.heading).date for version in exam.versions] == ["2 May", "9 May"]


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exam")
    path = spec(folder, 'title = "A <b> & c"\npaper = "a4"\nformula_sheet = true', IDS)
    return build(path, out=folder / "built", versions=2, seed=1, keys=False, jobs=1).record


def written(record, out, **settings):
    reprint(record, out=out, only="B", jobs=1, **settings)
    return {path.relative_to(out).as_posix(): path for path in out.glob("*/*")}


def text_of(path):
    if path.suffix == ".html":
        return path.read_text("utf-8")
    with zipfile.ZipFile(path) as docx:
        return docx.read("word/document.xml").decode()


@pytest.mark.parametrize("format", ["html", "docx"])
def test_only_keys_have_intervals_and_no_paper_has_an_answer(record, tmp_path, format):
    pages = written(record, tmp_path / "all", format=format)
    pages |= written(record, tmp_path / "posted", format=format, solutions=True)
    texts = {name: re.sub("<[^>]*>", "", text_of(path)) for name, path in pages.items()}
    paper, key, posted = (texts.pop(f"{n}/B.{format}") for n in ("papers", "keys", "solutions"))
    assert not texts
    answer = read_record(record).versions[1].questions[0].parts[-1].shown
    assert [answer in text for text in (paper, key, posted)] == [False, True, True]
    for note in ("(accept", "If you see"):
        assert [note in text for text in (paper, key, posted)] == [False, True, False]
    assert "A &lt;b&gt; &amp; c" in paper


def test_a_word_file_has_equations_tables_and_the_exams_sheet(record, tmp_path):
    key = written(record, tmp_path / "out", format="docx")["keys/B.docx"]
    assert all(piece in text_of(key) for piece in ("<m:oMath>", "<w:tbl>", 'w:w="11906"'))
    assert not re.search(r"<m:oMath>(<[^>]*>)*[=≈]", text_of(key))
    with zipfile.ZipFile(key) as docx:
        roots = [fromstring(docx.read(name)) for name in docx.namelist() if name.endswith(".xml")]
    assert any(root.tag.endswith("}ftr") for root in roots)


def test_without_pandoc_the_message_says_where_to_get_it(record, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match=r"pandoc\.org"):
        reprint(record, out=tmp_path / "out", format="docx")
    assert not (tmp_path / "out").exists()


def test_the_web_pages_pass_axe(record, tmp_path):
    pages = written(record, tmp_path / "out", format="html")
    with chromium() as browser:
        page = browser.new_page()
        for path in pages.values():
            page.goto(path.as_uri())
            page.add_script_tag(path=AXE)
            assert [fault["id"] for fault in page.evaluate("axe.run()")["violations"]] == []
