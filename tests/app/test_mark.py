"""A class of twelve sits two versions, and is marked."""

import csv
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from statistics import correlation

import pytest
from scipy.stats import f_oneway

import pdfs
from quizsmith.app.grading.results import earlier_results, feedback_files
from quizsmith.marking.scripts import Response, Script
from quizsmith.questions import bank

SPEC = """title = "Quiz 1"
[[question]]
id = "scaling.z-score"
[[question]]
id = "distance.euclidean"
"""
NAMES = [
    "=1+1",
    "Zoë O'Brien-Núñez <b>",
    "Al ../CON",
    *(f"Student {letter}" for letter in "DEFGHIJKL"),
]
N = "divided by n, not n − 1"


def table(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_table(path, rows):
    with Path(path).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)


def versions(folder="out"):
    return json.loads(Path(folder, "exam.json").read_bytes())["versions"]


def right_row(version):
    numbered = enumerate(version["questions"], start=1)
    answers = {f"{n}{p['label']}": p["answer"] for n, q in numbered for p in q["parts"]}
    return {"id": version["student"]["id"], **answers}


def slip(version):
    return next(m for m in version["questions"][0]["parts"][0]["mistakes"] if m["name"] == N)


@pytest.fixture(scope="module")
def built(run, tmp_path_factory):
    home = tmp_path_factory.mktemp("class")
    (home / "spec.toml").write_text(SPEC)
    people = [
        {"name": name, "id": f"00{n}", "email": "x@example.edu"} for n, name in enumerate(NAMES, 1)
    ]
    write_table(home / "class.csv", people)
    words = ["--roster", home / "class.csv", "--versions", 2, "--spares", 1, "--seed", 1]
    assert run("build", home / "spec.toml", *words, "--out", home / "out").exit_code == 0
    return home


@pytest.fixture(autouse=True)
def here(built, tmp_path, monkeypatch):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def mark(run):
    def marked(rows, *options):
        write_table("responses.csv", rows)
        shutil.rmtree("marked", ignore_errors=True)
        done = run(
            "mark", "out/exam.json", "responses.csv", "--out", "marked", "--jobs", 1, *options
        )
        assert done.exit_code == 0, done.stderr
        return table("marked/grades.csv")

    return marked


def test_each_student_has_a_named_paper_in_name_order_and_nothing_else_is_kept():
    named = [version["student"] for version in versions()]
    assert named[-1] is None
    assert [student["name"] for student in named[:3]] == ["Al ../CON", NAMES[1], "=1+1"]
    firsts = [page for page in pdfs.pages("out/print.pdf") if "Student ID" in page]
    for student, page in zip(named[:-1], firsts, strict=False):
        assert student["name"] in page
        assert student["id"] in page
    assert (
        len({version["code"] for version in versions()})
        == len(list(Path("out/keys").iterdir()))
        == 2
    )
    assert "example.edu" not in Path("out/exam.json").read_text(encoding="utf-8")
    assert "'=1+1" in [row["name"] for row in table("out/responses.csv")]


def test_papers_differ_even_where_the_questions_hardly_do(run):
    Path("small.toml").write_text('[[question]]\nid = "selection.count-models"')
    run("build", "small.toml", "--versions", 30, "--seed", 1, "--out", "small")
    assert len({version["code"] for version in versions("small")}) == 30


def test_a_late_enrolment_and_a_make_up_change_no_other_paper(run):
    write_table("class.csv", [{"name": "Bo Late", "id": "99"}, *table("class.csv")[1:]])
    words = ["--from", "out", "--roster", "class.csv", "--add-versions", 1, "--out", "new"]
    said = run("build", "spec.toml", *words).stdout
    assert "new paper for Bo Late" in said
    assert "paper for =1+1 removed" in said
    assert sum(version in versions("new") for version in versions()) == 12
    assert versions("new")[-1]["label"] == "C"


def test_the_marking_sheet_has_each_versions_answer_and_mistakes_under_its_question():
    first, second = pdfs.text("out/marking.pdf").split("distance.euclidean")
    assert first.count(N) == 1
    for version in versions()[:2]:
        sd = version["questions"][0]["parts"][0]
        assert f"{version['variant']} {sd['shown']}" in first
        assert f"{slip(version)['shown']}, then (b) {slip(version)['then'][0]['shown']}" in first
        assert version["questions"][1]["parts"][1]["shown"] in second


def test_explain_works_from_the_record_alone(run, monkeypatch):
    monkeypatch.setattr(bank.Bank, "question", None)
    version = versions()[1]
    wrong, z = slip(version), version["questions"][0]["parts"][1]

    def explain(*words):
        return json.loads(
            run("explain", "out/exam.json", version["label"], *words, "--json").stdout
        )

    assert explain("1a", wrong["shown"]) == {"outcome": "wrong", "mistake": N}
    assert explain("1b", z["answer"])["outcome"] == "right"
    assert explain("1b", -z["answer"])["mistake"] == "subtracted the value from the mean"
    followed = wrong["then"][0]["shown"].split()[0]
    assert explain("1b", followed, "--given", f"1a={wrong['shown']}")["outcome"] == "follow-through"
    assert run("explain", "out", "A", "1c", "1").exit_code == 2


def test_planted_mistakes_get_the_planted_marks_and_the_report_finds_them(mark):
    rows, planted = [], []
    for n, version in enumerate(versions()[:12]):
        row, marks = right_row(version), [2, 1, 1, 1]
        if n % 3 == 0:
            row["1a"], row["1b"] = (
                slip(version)["shown"],
                slip(version)["then"][0]["shown"].split()[0],
            )
            marks[0] = 0
        if n % 4 == 0:
            row["2b"], marks[3] = "", 0
        rows.append(row | {"id": row["id"].lstrip("0")})
        planted.append(marks)
    grades = mark(rows)
    assert [[float(row[p]) for p in ("1a", "1b", "2a", "2b")] for row in grades] == planted
    assert [float(row["total"]) for row in grades] == list(map(sum, planted))
    assert grades[2]["name"] == "'=1+1"
    assert table("marked/review.csv") == []
    report = pdfs.text("marked/report.pdf")
    assert f"1a 4 {N}" in report
    discrimination = correlation([m[0] for m in planted], [sum(m[1:]) for m in planted])
    assert f"1a scaling.z-score 12 0.67 {discrimination:.2f}" in report
    totals = list(map(sum, planted))
    assert f"p = {f_oneway(totals[::2], totals[1::2]).pvalue:.3f}" in report
    assert len(list(Path("marked/feedback").iterdir())) == 12
    assert N in pdfs.text("marked/feedback/003-al-con.pdf")


def test_what_needs_a_person_is_listed_and_never_scored_zero(mark):
    a, b, c, d = map(right_row, versions()[:4])
    grades = mark([a | {"2b": "abc"}, b | {"2b": "1,234"}, c, c, d | {"id": "777"}])
    assert {row["total"] for row in grades} == {""}
    assert (grades[0]["1a"], grades[0]["2b"]) == ("2", "")
    reasons = " | ".join(row["why"] for row in table("marked/review.csv"))
    for reason in (
        "unreadable",
        "ambiguous",
        "lines 4 and 5",
        '"777" is not on the roster',
        "no row",
    ):
        assert reason in reasons


def test_awarded_marks_need_no_answers(mark):
    awarded = {"1a marks": "1,5", "Q1b Marks": "1", "2a marks": "0", "2b marks": "½"}
    first, second = table("out/responses.csv")[:2]
    grades = mark([first | awarded, second | awarded | {"2a marks": "7"}])
    assert [row["total"] for row in grades[:2]] == ["3", ""]


def test_a_class_marked_against_another_build_gets_no_marks(run, mark):
    rows = [right_row(version) for version in versions()[:12]]
    coded = [row | {"code": v["code"]} for row, v in zip(rows, versions(), strict=False)]
    shutil.rmtree("out")
    run("build", "spec.toml", "--roster", "class.csv", "--versions", 2, "--seed", 2, "--out", "out")
    for responses in (rows, coded[:1]):
        assert {row["1a"] + row["total"] for row in mark(responses)} == {""}
        assert "another build" in table("marked/review.csv")[0]["why"]


@pytest.mark.parametrize(("options", "grade"), [([], "2"), (["--no-rescale"], "5")])
def test_canvas_gets_a_rescaled_total_and_no_byte_order_mark(mark, options, grade):
    header = "LastName,FirstName,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (7)"
    Path("canvas.csv").write_text(f"{header}\nPoints Possible,,,,,,2\nCon,Al,9,003,al,S,\n")
    mark([right_row(versions()[0])], "--gradebook", "canvas.csv", *options)
    lines = Path("marked/gradebook.csv").read_text(encoding="utf-8").splitlines()
    assert (lines[0], lines[2]) == (header, f"Con,Al,9,003,al,S,{grade}")


@pytest.mark.parametrize("name", ["gradebook.csv", "grades.csv"])
def test_a_file_that_is_being_read_is_never_replaced(run, mark, name):
    Path("moodle.csv").write_text("First name,Last name,ID number,Email address\nAl,Con,003,a@b.c")
    mark([right_row(versions()[0])], "--gradebook", "moodle.csv")
    path = Path("marked", name)
    before = path.read_bytes()
    inputs = [path] if name == "grades.csv" else ["responses.csv", "--gradebook", path]
    assert "being read" in run("mark", "out", *inputs, "--out", "marked", "--force").stderr
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("written_at", "total", "is_ours"), [(2, 5, True), (9, 5, False), (2, 1, False)]
)
def test_a_folder_without_a_list_implies_only_its_own_files(written_at, total, is_ours):
    Path("old/feedback").mkdir(parents=True)
    feedback = ["feedback/7-al-bo.pdf", "feedback/line-3-cy.pdf"]
    for name in [*feedback, "feedback/scan.pdf", "feedback/8-absent.pdf"]:
        Path("old", name).touch()
    for name, text, time in [
        ("grades.csv", "id,name,1a,total\n7,Al Bo,5,5\n,Cy,,\n8,Absent,,", 1),
        ("review.csv", "line,id,name,part,answer,why\n3,,Cy,1a,x,unreadable", 1),
        ("gradebook.csv", f"ID number,Quiz\n7,{total}", written_at),
        ("report.pdf", "", 3),
    ]:
        Path("old", name).write_text(text, encoding="utf-8-sig")
        os.utime(Path("old", name), (time, time))
    expected = ["grades.csv", "review.csv", "report.pdf", *["gradebook.csv"] * is_ours, *feedback]
    assert earlier_results(Path("old")) == expected


def test_it_tells_of_amendments_blanks_and_a_gradebook_that_it_removed(run, mark):
    Path("moodle.csv").write_text("First name,Last name,ID number,Email address\nAl,Con,003,a@b.c")
    first, second = map(right_row, versions()[:2])
    mark([first, second | {"2b": ""}], "--gradebook", "moodle.csv")
    run("amend", "out", "1a", "--full-marks", "--jobs", 1)
    said = run("mark", "out", "responses.csv", "--out", "marked", "--force", "--jobs", 1).stdout
    for note in ("Applied 1 amendment.", "1 blank answer scored 0.", "gradebook.csv. Add --grade"):
        assert note in said


@pytest.mark.parametrize(
    ("name", "stem"),
    [("Zoë Weißmüller", "zoe-weissmuller"), ("Łucja Sæther-Bø", "lucja-saether-bo")],
)
def test_a_feedback_files_name_loses_no_latin_letter(name, stem):
    script = Script(Response(2, "7", name, None), parts=(None,))
    assert list(feedback_files([script])) == [f"feedback/7-{stem}.pdf"]


def test_force_never_replaces_responses_that_were_filled_in(run):
    write_table("out/responses.csv", [row | {"1a": "1"} for row in table("out/responses.csv")])
    assert "filled in" in run("build", "spec.toml", "--out", "out", "--force").stderr


@pytest.mark.parametrize("layout", ["crowdmark", "gradescope"])
def test_a_scanned_layout_keeps_its_bands_blank_and_its_boxes_in_place(run, layout):
    Path("scan.toml").write_text(
        f'layout = "{layout}"\n{SPEC}[[question]]\nid = "distance.outlier"\n'
        '[[question]]\nid = "knn.classify"'
    )
    run("build", "scan.toml", "--versions", 2, "--out", "scan")
    places = []
    for label in "AB":
        command = ["pdftotext", "-bbox", f"scan/papers/{label}.pdf", "-"]
        pages = subprocess.check_output(command, encoding="utf-8").split("<page")[1:]
        words = [
            re.findall(r'xMin="(.*?)" yMin="(.*?)".*?yMax="(.*?)">(.*?)<', page) for page in pages
        ]
        assert len(pages) == 6
        assert min(float(top) for page in words for _, top, _, _ in page) > 3.8 / 2.54 * 72
        assert not [
            w for w in words[0] if float(w[2]) > 9 / 2.54 * 72 and float(w[1]) < 18 / 2.54 * 72
        ]
        places.append(json.loads(Path("scan/boxes.json").read_bytes())["papers"][label]["boxes"])
    assert places[0] == places[1]
    assert {box["page"] for box in places[0]} == {2, 3, 4, 5}


def test_force_replaces_an_earlier_marking_and_nothing_else(run, mark):
    first, second = map(right_row, versions()[:2])
    mark([first])
    mine = [Path("marked", name) for name in ("notes.txt", "feedback/scan.pdf", "gradebook.csv")]
    for path in mine:
        path.write_text("mine")
    write_table("responses.csv", [second])
    words = ["mark", "out", "responses.csv", "--out", "marked", "--jobs", 1]
    assert "--force" in run(*words).stderr
    assert run(*words, "--force").exit_code == 0
    (feedback,) = Path("marked/feedback").glob("0*")
    assert feedback.name.startswith(second["id"])
    assert [path.read_text() for path in mine] == ["mine"] * 3
