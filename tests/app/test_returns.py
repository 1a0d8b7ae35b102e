"""A small class's credit, sections, sums of marks, and the pages that it gets back."""

import subprocess
from dataclasses import replace

import pikepdf
import pytest
from PIL import Image

from quizsmith.app.grading.practice_class import sit
from quizsmith.app.grading.returns import HAND_BACK, Returned, return_files, write_returns
from quizsmith.marking.scripts import Response, mark
from quizsmith.record.boxes import read_boxes
from quizsmith.record.scans import ScannedPage
from quizsmith.record.storage import read_record
from quizsmith.runtime.control import Control
from quizsmith.runtime.errors import InputError
from quizsmith.tables.responses import read_responses
from quizsmith.tables.sheet import read_sheet

SPEC = '[[question]]\nid = "scaling.z-score"\n'
ROSTER = "Name,ID,Section\nAda Abe,1,Tuesday\nBen Bo,2,Monday\nCy Cole,3,tuesday\n"


@pytest.fixture(scope="module")
def build(run, tmp_path_factory):
    home = tmp_path_factory.mktemp("class")
    (home / "spec.toml").write_text(SPEC)
    (home / "class.csv").write_text(ROSTER)
    words = ["--roster", home / "class.csv", "--seed", 1, "--no-keys", "--out", home / "out"]
    assert run("build", home / "spec.toml", *words).exit_code == 0
    return home / "out"


@pytest.fixture
def returned(build, tmp_path):
    """Each gave a wrong number for (a), and has a page in a shade of their own."""
    papers, everyone = read_boxes(build / "boxes.json"), []
    for line, version in enumerate(read_record(build).versions, start=1):
        who, paper = version.student, papers[version.label]
        Image.new("L", (85, 110), 60 * line).save(picture := tmp_path / f"{line}.jpg")
        origin = {"id": who.id, "file": "s.pdf", "batch": "", "index": line, "time": ""}
        page = ScannedPage(**origin, status="matched", size=paper.sizes[0], boxes=paper.boxes)
        script = mark(Response(line, who.id, who.name, version, {"1a": "999"}, {"1b": 1}))
        parts = (replace(script.parts[0], comment="<b>$a$"), script.parts[1])
        everyone.append(Returned(replace(script, parts=parts), [(page, picture)]))
    return everyone


def pictures(path):
    with pikepdf.open(path) as pdf:
        held = (page.Resources.get("/XObject", {}).items() for page in pdf.pages)
        return [[x.read_raw_bytes() for _, x in own if x.Subtype == "/Image"] for own in held]


def text(path):
    done = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True)
    return [" ".join(page.split()) for page in done.stdout.decode().split("\f")]


def test_each_gets_their_own_pages_and_the_pile_goes_by_section(build, returned, tmp_path):
    (out := tmp_path / "out").mkdir()
    write_returns(read_record(build), returned, out, Control(jobs=1))
    files = return_files(returned)
    assert {path.relative_to(out).as_posix() for path in out.rglob("*.pdf")} == set(files)
    ada, ben, cy = ([one.pages[0][1].read_bytes()] for one in returned)
    assert pictures(out / files[0]) == [ada, []]
    own, working, _ = text(out / files[0])
    assert "1 of 3" in own
    assert "1a: 0 of 2. Not right. <b>$a$" in own
    assert returned[0].script.parts[0].part.shown in working
    assert pictures(out / HAND_BACK) == [[], [], ben, [], [], [], ada, [], cy, []]
    assert text(out / HAND_BACK)[4].startswith("Tuesday")


def test_one_page_never_goes_to_two_students(build, returned, tmp_path):
    returned[1] = replace(returned[1], pages=[*returned[1].pages, *returned[0].pages])
    with pytest.raises(InputError, match="both Ada Abe and Ben Bo"):
        write_returns(read_record(build), returned, tmp_path, Control(jobs=1))


def test_new_credit_and_sections_change_no_paper(run, build, tmp_path):
    (tmp_path / "spec.toml").write_text(SPEC + 'credit."divided by n" = 1.5')
    (tmp_path / "class.csv").write_text(ROSTER.replace("Monday", "Friday"))
    words = ["--roster", tmp_path / "class.csv", "--no-keys", "--out", out := tmp_path / "out"]
    done = run("build", tmp_path / "spec.toml", "--from", build / "exam.json", *words)
    assert "(a) is now 1.5" in done.output
    exam = read_record(out)
    assert [rule.marks for rule in exam.credit] == [1.5]
    assert [v.student.section for v in exam.versions] == ["Tuesday", "Friday", "tuesday"]
    assert exam.versions == read_record(build).versions
    assert read_boxes(out / "boxes.json") == read_boxes(build / "boxes.json")


def totals(build, folder, table):
    (folder / "typed.csv").write_text(table)
    rows, _ = read_responses(read_sheet(folder / "typed.csv"), read_record(build).versions)
    return [mark(row).total for row in rows if row.line]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("id,1 marks\n1,2.5\n2,0\n3,", [2.5, 0, None]),
        ("id,Q1 Score\n1,3\n2,4\n3,2-Mar", [3, None, None]),
        ("id,Total\n1,2\n2,0\n3,9", [2, 0, None]),
        ("id,1a,1b,total marks\n1,,,2\n2,,,1", [2, 1]),
        ("id,1a marks,1b marks,total\n1,2,1,9\n2,2,,2\n3,,,0", [3, None, None]),
        ("id,1a marks,1b marks,1 marks\n1,2,1,3\n2,2,,2\n3,,,0", [3, None, None]),
        ("id,1a marks,1b marks,total\n1,,,0\n2,,,0", [None, None]),
    ],
)
def test_sums_of_marks_count_unless_a_spreadsheet_may_have_made_them(
    build, tmp_path, table, expected
):
    assert totals(build, tmp_path, table) == expected


def test_a_bare_number_over_several_parts_is_refused(build, tmp_path):
    with pytest.raises(InputError, match='Head it "1 marks"'):
        totals(build, tmp_path, "id,1\n1,2")


def test_the_practice_class_gives_scans_and_a_table_that_can_be_marked(build, tmp_path):
    sat = sit(build, tmp_path)
    rows, _ = read_responses(read_sheet(sat.truth), read_record(build).versions)
    assert [len(pictures(scan)) for scan in sat.scans] == [1, 1, 1]
    assert "right" in {part.outcome for row in rows for part in mark(row).parts}
