"""Pages with known readings go through the marking desk, and come out as marks."""

import csv
import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image

from quizsmith.app.grading.desk import Desk
from quizsmith.marking.scripts import Response, mark
from quizsmith.record.boxes import read_boxes
from quizsmith.record.exam import Student
from quizsmith.record.question import CHOICE_LETTERS
from quizsmith.record.scans import Reading, ScannedPage, save_page
from quizsmith.record.storage import read_record
from quizsmith.runtime.errors import InputError

SPEC = """title = "Quiz"
[[question]]
id = "scaling.z-score"
[[question]]
id = "scaling.z-score"
format = "choice"
[[question]]
id = "distance.outlier"
parts = ["c"]
points = 2
"""
N = "divided by n, not n − 1"
BUILD = ["build", "spec.toml", "--roster", "class.csv", "--spares", 1, "--out", "out"]
OUT = Path("out")
ANN, BO = Student(name="Ann A", id="1"), Student(name="Bo B", id="2")


@pytest.fixture(scope="module")
def built(run, tmp_path_factory):
    home = tmp_path_factory.mktemp("desk")
    (home / "spec.toml").write_text(SPEC)
    (home / "class.csv").write_text("name,id\nAnn A,1\nBo B,2\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(home)
        done = run(*BUILD, "--seed", 1, "--jobs", 1)
    assert done.exit_code == 0, done.output
    return home


@pytest.fixture(autouse=True)
def here(built, tmp_path, monkeypatch):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def version(label):
    return next(one for one in read_record(OUT).versions if one.label == label)


def texts(label):
    """By part, what a student would write: rightly, after the slip, and so on."""
    found = {}
    for number, question in enumerate(version(label).questions[:2], 1):
        first, second = question.parts
        slip = next((m for m in first.mistakes if m.name == N), first.mistakes[0])
        if first.kind == "number":
            own = {"right": first.shown, "slip": slip.shown, "close": f"{first.answer:.1f}"}
            then = {"right": second.shown, "follows": slip.then[0].shown}
        else:
            wrong = second.mistakes[0].answer
            own = {"right": CHOICE_LETTERS[first.answer], "slip": CHOICE_LETTERS[slip.answer]}
            then = {"right": CHOICE_LETTERS[second.answer], "wrong": CHOICE_LETTERS[wrong]}
        found |= {f"{number}a": own, f"{number}b": then}
    return found


def scan(label="A", said=None, batch="s", skip=(), repeats=""):
    """Scans a paper that is right but for `said`, where a `~` marks an unsure reading."""
    paper, known = read_boxes(OUT / "boxes.json")[label], texts(label)
    readings = {"3a": Reading(text="", is_sure=False)}
    for name, text in (dict.fromkeys(known, "right") | (said or {})).items():
        first, *others = (known.get(name, {}).get(t, t) for t in text.lstrip("~").split("|"))
        readings[name] = Reading(text=first, is_sure="~" not in text, others=tuple(others))
    ids = []
    for number in (n for n in range(1, paper.pages + 1) if n not in skip):
        boxes = tuple(box for box in paper.boxes if box.page == number)
        page = ScannedPage(
            id=f"{batch}{label}{number}",
            file=f"{batch}.pdf",
            batch=batch + label,
            index=number,
            time="",
            status="matched",
            label=label,
            code=paper.code,
            layout=paper.layout,
            number=number,
            pages=paper.pages,
            size=paper.sizes[number - 1],
            boxes=boxes,
            readings={box.part: readings[box.part] for box in boxes},
            repeats=repeats and f"{repeats}{label}{number}",
        )
        save_page(OUT, page, picture())
        ids.append(page.id)
    return ids


def picture():
    data = BytesIO()
    Image.new("L", (306, 396), 255).save(data, "JPEG")
    return data.getvalue()


def stray(id, status="unknown"):
    page = ScannedPage(id=id, file="x.pdf", batch=id, index=1, time="", status=status)
    save_page(OUT, page, picture())


def at(desk, name, label="A"):
    return next(answer for answer in desk.answers(f"paper-{label}") if answer.name == name)


def confirm(desk, part):
    desk.confirm({a.id: a.reading for group in desk.groups(part) for a in group.answers})


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize(
    ("said", "part", "state", "kind"),
    [
        ({}, "1a", "machine", "right"),
        ({"1a": "~right"}, "1a", "left", "right"),
        ({"1a": "~77|right"}, "1a", "left", "other reading"),
        ({"1a": "slip"}, "1a", "left", "mistake"),
        ({"1a": "close"}, "1a", "left", "close"),
        ({"1a": "777"}, "1a", "left", "other"),
        ({"1a": "~777"}, "1a", "left", "unsure"),
        ({"1a": ""}, "1a", "left", "blank"),
        ({"1a": "~"}, "1a", "left", "unsure"),
        ({"1a": "777"}, "1b", "machine", "right"),
        ({"1a": "slip", "1b": "follows"}, "1b", "left", "follows"),
        ({"1a": "~", "1b": "follows"}, "1b", "left", "may follow"),
        ({"2a": "slip"}, "2a", "machine", "mistake"),
        ({"2a": "~slip"}, "2a", "left", "mistake"),
        ({"2a": ""}, "2a", "left", "blank"),
        ({"2b": "wrong"}, "2b", "machine", "mistake"),
        ({"2a": "~right", "2b": "wrong"}, "2b", "left", "mistake"),
        ({}, "3a", "left", "written"),
        ({"3a": ""}, "3a", "left", "blank"),
    ],
)
def test_the_machine_settles_only_what_takes_no_marks_by_handwriting(said, part, state, kind):
    scan(said=said)
    answer = at(Desk(OUT), part)
    assert (answer.state, answer.kind) == (state, kind)
    assert (answer.marks is None) == (state == "left")


def test_one_mistake_is_one_group_across_versions_and_a_rule_marks_it_again():
    for label in "AB":
        scan(label, {"1a": "slip", "1b": "follows"})
    desk = Desk(OUT, "kim")
    [group] = desk.groups("1a")
    assert (group.title, len({answer.reading for answer in group.answers})) == (N, 2)
    confirm(desk, "1a")
    assert (at(desk, "1a").marks, at(desk, "1a").who, at(desk, "1b").state) == (0, "kim", "machine")
    for marks in (1.5, 0.5, None):
        desk.set_credit("1a", group.credit, marks)
        assert [at(desk, "1a", label).marks for label in "AB"] == [marks or 0] * 2
        assert desk.credit("1a").get(group.credit) == marks


def test_a_corrected_earlier_answer_marks_later_parts_again():
    scan(said={"1a": "slip", "1b": "follows"})
    desk = Desk(OUT)
    confirm(desk, "1b")
    assert at(desk, "1b").state == "needs marks"
    confirm(desk, "1a")
    assert at(desk, "1b").marks == at(desk, "1b").points
    desk.set_right([at(desk, "1a").id])
    assert at(desk, "1b").marks == 0
    desk.set_wrong([at(desk, "1a").id])
    assert (at(desk, "1a").marks, at(desk, "1b").marks) == (0, None)


def test_a_close_answer_needs_marks_or_a_rule():
    scan(said={"1a": "close"})
    desk = Desk(OUT)
    confirm(desk, "1a")
    assert at(desk, "1a").state == "needs marks"
    desk.set_credit("1a", "close", 1)
    assert at(desk, "1a").marks == 1
    with pytest.raises(InputError, match="99 marks is not from 0"):
        desk.give_marks([at(desk, "1a").id], 99)


def test_what_was_not_read_is_never_confirmed_as_blank():
    scan(said={"1a": "~"})
    desk = Desk(OUT)
    confirm(desk, "1a")
    assert at(desk, "1a").state == "left"


def test_a_written_part_takes_points_and_comments():
    scan()
    desk = Desk(OUT)
    desk.tick([at(desk, "3a").id], [1])
    desk.comment([at(desk, "3a").id], "Which units?")
    last = desk.scripts()[0].parts[-1]
    assert (last.marks, last.comment, desk.comments("3a")) == (1, "Which units?", ["Which units?"])


def test_a_repeat_replaces_nothing_and_a_different_reading_goes_to_a_person():
    first = scan()
    desk = Desk(OUT)
    scan(said={"1a": "777"}, batch="t", repeats="s")
    assert len(desk.summary().repeats) == len(first)
    answer = at(desk, "1a")
    assert (answer.page, answer.state, answer.others) == (first[0], "left", ("777",))
    assert at(desk, "1b").state == "machine"


def test_a_replaced_page_inherits_no_decision():
    scan(said={"1a": "777"})
    again = scan(said={"1a": "777"}, batch="t", repeats="s")
    desk = Desk(OUT)
    confirm(desk, "1a")
    with pytest.raises(InputError, match="has a page 1 already"):
        desk.place(again[:1], "paper-A")
    desk.place(again[:1], "paper-A", replace=True)
    assert (at(desk, "1a").page, at(desk, "1a").state) == (again[0], "left")
    assert [page.id for page in desk.summary().aside] == ["sA1"]


def test_every_page_is_accounted_for_and_an_unknown_one_can_be_placed():
    matched = scan(skip=[1])
    for id, status in [("u", "unknown"), ("x", "unknown"), ("b", "blank"), ("f", "foreign")]:
        stray(id, status)
    desk = Desk(OUT)
    found = desk.summary()
    assert (found.pages, found.matched) == (len(matched) + 4, len(matched))
    assert [len(pile) for pile in (found.unknown, found.blank, found.foreign)] == [2, 1, 1]
    assert ([n for _, n in found.missing], found.absent) == ([1], (BO,))
    assert at(desk, "1a").state == "missing"
    desk.place(["u"], "paper-A", number=1)
    desk.add_extra(["x"], "paper-A")
    answer = at(desk, "1a")
    assert (answer.page, answer.rect, answer.kind) == ("u", None, "unsure")
    desk.set_reading(answer.id, answer.right)
    assert at(desk, "1a").marks == answer.points
    assert (desk.summary().missing, desk.summary().unknown) == ((), ())


def test_photocopies_get_their_students_from_a_person_and_never_twice():
    scan("C")
    scan("C", batch="t")
    loose = scan("C", batch="u", skip=[1])
    desk = Desk(OUT)
    first, second = (booklet.id for booklet in desk.summary().unnamed)
    assert [page.id for page in desk.summary().loose] == loose
    desk.name_booklet(first, ANN)
    with pytest.raises(InputError, match="Ann A already has a booklet"):
        desk.name_booklet(second, ANN)
    desk.name_booklet(second, ANN, move=True)
    assert (desk.booklet(first).student, dict(desk.students())) == (None, {ANN: second, BO: ""})
    desk.place(loose)
    assert (desk.summary().booklets, desk.summary().loose) == (3, ())
    scan("A")
    assert [s.total for s in desk.scripts() if s.response.id == "1"] == [None, None]
    assert all(not s.parts for s in desk.scripts() if s.response.id == "1")


def test_a_photocopy_of_a_named_paper_is_not_given_to_its_student():
    scan(skip=[1])
    scan(batch="t")
    desk = Desk(OUT)
    assert [booklet.student for booklet in desk.summary().unnamed] == [None]
    assert ANN in desk.summary().absent


@pytest.mark.parametrize("names", [("kim", "lee"), ("kim", "kim")])
def test_two_markers_merge_and_a_disagreement_waits(names):
    scan(said={"1a": "777", "2a": ""})
    shutil.copytree(OUT, "copy")
    one, other = Desk(OUT, names[0]), Desk("copy", names[1])
    for desk, marks in ((one, 1), (other, 0)):
        confirm(desk, "2a")
        desk.give_marks([at(desk, "1a").id], marks)
    other.tick([at(other, "3a").id], [0, 1])
    shutil.copytree("copy/decisions", "out/decisions", dirs_exist_ok=True)
    assert [at(one, name).marks for name in ("1a", "2a", "3a")] == [None, 0, 2]
    [found] = one.disagreements()
    assert [said for _, _, said in found.opinions] == ["1 mark", "0 marks"]
    confirm(one, "1a")
    assert at(one, "1a").state == "disputed"
    one.settle(found.id, 0)
    assert (at(one, "1a").marks, one.disagreements()) == (1, [])
    one.undo()
    assert at(one, "1a").state == "disputed"


def test_a_stale_wall_overrules_nobody():
    scan(said={"1a": "~right"})
    kim, lee = Desk(OUT, "kim"), Desk(OUT, "lee")
    shown = at(kim, "1a")
    lee.set_wrong([shown.id])
    kim.confirm({shown.id: shown.reading})
    assert at(lee, "1a").state == "disputed"


def test_rules_that_disagree_leave_the_mark_empty():
    scan(said={"2a": "slip"})
    shutil.copytree(OUT, "copy")
    for folder, marks in ((OUT, 1), ("copy", 0.5)):
        desk = Desk(folder)
        desk.set_credit("2a", desk.groups("2a")[0].credit, marks)
    shutil.copytree("copy/decisions", "out/decisions", dirs_exist_ok=True)
    assert (at(Desk(OUT), "2a").marks, len(Desk(OUT).disagreements())) == (None, 1)


def test_a_kill_in_mid_line_loses_only_that_line():
    scan()
    desk = Desk(OUT, "kim")
    desk.give_marks([at(desk, "3a").id], 1)
    desk.set_wrong([at(desk, "1a").id])
    [file] = (OUT / "decisions").iterdir()
    file.write_bytes(file.read_bytes()[:-20])
    desk = Desk(OUT, "kim")
    desk.set_wrong([at(desk, "1b").id])
    shutil.copy(file, file.with_stem("kim (conflicted copy)"))
    desk = Desk(OUT, "lee")
    assert [at(desk, name).state for name in ("3a", "1a", "1b")] == ["person", "machine", "person"]
    assert "line 2: a decision was not saved whole" in desk.summary().warnings[0]


def test_undo_appends_and_leaves_what_another_did_since():
    scan()
    kim, lee = Desk(OUT, "kim"), Desk(OUT, "lee")
    id = at(kim, "3a").id
    for marks in (0.5, 1, 1.5):
        kim.give_marks([id], marks)
    assert (kim.undo(), kim.answer(id).marks) == ("gave 1.5 to 1 answer in 3a", 1)
    lee.give_marks([id], 2)
    kim.undo()
    assert kim.answer(id).marks == 2
    lee.undo()
    assert (lee.undo(), kim.answer(id).marks) == (None, 0.5)
    [file] = (OUT / "decisions").glob("kim*")
    assert [json.loads(line)["format"] for line in file.read_text().splitlines()] == [1] * 5


def test_threads_lose_no_decision():
    scan()
    desk = Desk(OUT)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda a: desk.set_wrong([a.id]), desk.answers("paper-A") * 4))
    assert (Desk(OUT).scripts()[0].total, desk.disagreements()) == (0, [])


def test_an_amendment_is_noticed(run):
    scan(said={"1a": "777"})
    desk = Desk(OUT)
    assert run("amend", "out/exam.json", "1a", "--full-marks").exit_code == 0
    assert (at(desk, "1a").kind, at(desk, "1a").marks) == ("amended", at(desk, "1a").points)


def test_a_crop_is_cut_by_points():
    [page, *_] = scan()
    desk = Desk(OUT)
    assert Image.open(BytesIO(desk.crop(page, (100, 100, 200, 140)))).size == (50, 20)
    with pytest.raises(InputError, match="no page"):
        desk.picture("../exam")


def test_typed_responses_get_the_same_desk():
    slip = texts("A")["1a"]["slip"]
    Path("typed.csv").write_text(f"id,1a,1b,3a marks\n1,{slip},3-Feb,2\n9,1,1,\n", "utf-8")
    desk = Desk(OUT)
    assert desk.load("typed.csv") == ['Left out line 3: the id "9" is not on the roster.']
    states = [answer.state for answer in desk.answers("paper-A")]
    assert states == ["person", "left", "missing", "missing", "person"]
    assert "made it a date" in at(desk, "1b").why
    desk.set_reading(at(desk, "1b").id, texts("A")["1b"]["follows"])
    assert (at(desk, "1b").kind, at(desk, "1b").marks) == ("follows", at(desk, "1b").points)
    cell = desk.answers(desk.add_booklet("C", BO))[0]
    desk.set_reading(cell.id, cell.right)
    assert [(s.response.id, s.response.version.label) for s in desk.scripts()] == [
        ("1", "A"),
        ("2", "C"),
    ]


def test_marking_what_was_read_gives_the_same_marks(run):
    scan(said={"1a": "slip", "1b": "follows", "2a": "", "2b": "wrong"})
    scan("C", {"1a": "777", "1b": "-1/3"})
    desk = Desk(OUT)
    confirm(desk, "1a")
    confirm(desk, "1b")
    desk.set_credit("1a", desk.groups("1a")[0].credit, 1.5)
    desk.name_booklet("sC1", Student(name="Cy C", id="3"))
    desk.tick([at(desk, "3a").id], [0])
    assert run("mark", OUT, "--out", "marked", "--jobs", 1).exit_code == 0
    grades = table("marked/grades.csv")
    assert [grades[0][key] for key in ("1a", "2a", "2b", "3a", "total")] == ["1.5", "", "", "1", ""]
    listed = {(row["id"], row["part"]) for row in table("marked/review.csv")}
    assert listed == {("1", "2a"), ("1", "2b"), ("2", ""), ("3", "3a")}
    again = run("mark", OUT, "marked/responses.csv", "--out", "marked", "--force", "--jobs", 1)
    assert again.exit_code == 0, again.output
    assert sorted(table("marked/grades.csv"), key=lambda row: row["id"]) == grades
    assert Path("marked/responses.csv").exists()


def test_mark_says_when_there_is_nothing_to_mark(run):
    done = run("mark", OUT, "--out", "marked")
    assert (done.exit_code, "nothing has been scanned" in done.stderr) == (2, True)


@pytest.mark.parametrize("is_typed", [False, True])
def test_a_forced_build_never_changes_a_marked_paper(run, is_typed):
    if is_typed:
        Desk(OUT).set_reading(at(Desk(OUT), "1a").id, "7")
    else:
        scan()
    before = Desk(OUT).scripts()
    refused = run(*BUILD, "--seed", 2, "--force", "--jobs", 1)
    assert "papers that have been scanned or marked: A." in refused.stderr
    assert run(*BUILD, "--seed", 1, "--force", "--jobs", 1).exit_code == 0
    assert Desk(OUT).scripts() == before


@pytest.mark.parametrize(
    ("fields", "total", "query"),
    [
        ({"total_marks": 4.5}, 4.5, ""),
        ({"total_marks": 99}, None, "not from 0 to"),
        ({"question_marks": {1: 1, 2: 2, 3: 0.5}}, 3.5, ""),
        ({"question_marks": {1: 1, 2: 2}, "awarded": {"3a": 2}}, 5, ""),
        ({"question_marks": {1: 1, 2: 2}}, None, ""),
        ({"question_marks": {1: 1, 2: 2, 3: 2}, "total_marks": 4}, None, "come to 5"),
        ({"question_marks": {1: 1, 2: 2, 3: 1}, "awarded": {"3a": 2}}, None, "come to 2"),
        ({"question_marks": {1: 1, 2: 2, 3: 1}, "answers": {"1a": "", "1b": ""}}, 4, ""),
    ],
)
def test_a_sum_stands_for_parts_unless_it_contradicts_them(fields, total, query):
    script = mark(replace(Response(2, "1", "Ann A", version("A")), **fields))
    assert (script.total, script.parts[0].marks) == (total, None)
    assert query in script.response.query
    assert bool(query) == bool(script.response.query)
