"""The marker's key, the solutions to post, and the marking sheet."""

from dataclasses import replace

import pytest

import pdfs
import quizsmith
from quizsmith.output.pdf.documents import key_pdf
from quizsmith.output.pdf.marking_sheet import batches, entries, marking_pdf
from quizsmith.output.pdf.maths_html import maths_html
from quizsmith.record.exam import Student
from quizsmith.record.storage import read_record

IDS = ["scaling.z-score", "foundations.supervised"]


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    folder = tmp_path_factory.mktemp("keys")
    spec = folder / "spec.toml"
    spec.write_text("".join(f'[[question]]\nid = "{id}"\n' for id in IDS))
    quizsmith.build(spec, versions=1, seed="1234567890123456", keys=False, out=folder / "out")
    return read_record(folder / "out/exam.json")


@pytest.fixture
def saved(tmp_path):
    def save(pdf):
        (tmp_path / "it.pdf").write_bytes(pdf.data)
        return tmp_path / "it.pdf"

    return save


def with_templates(heading, templates):
    return replace(heading, look=replace(heading.look, templates=tuple(templates.items())))


def test_a_key_gives_each_statement_with_its_verdict(exam, saved):
    text = pdfs.text(saved(key_pdf(exam.heading, exam.versions[0])))
    part = next(part for part in exam.versions[0].questions[1].parts if part.kind == "multi")
    for index, (letter, choice) in enumerate(zip("ABCDE", part.choices, strict=False)):
        assert f"{letter}: {'yes' if index in part.answer else 'no'}. {choice[:20]}" in text


@pytest.mark.parametrize("templates", [{}, {"key.html": "KEY {{ version.student.name }}"}])
def test_solutions_hold_nothing_for_the_marker(exam, saved, templates):
    version = replace(exam.versions[0], student=Student(name="Ada Okafor"), minutes=135)
    heading = with_templates(exam.heading, templates)
    text = pdfs.text(saved(key_pdf(heading, version, solutions=True)))
    assert version.questions[0].parts[0].shown in text
    assert version.questions[0].prompt[:20] in text
    for private in ("KEY", "for students", "accept", "If you see", "Okafor", "135 minutes"):
        assert private not in text


def test_a_key_has_its_papers_own_date_and_the_exams_spelling(exam, saved):
    version = replace(exam.versions[0], date="3 March")
    text = pdfs.text(saved(key_pdf(replace(exam.heading, spelling="us"), version)))
    assert "3 March" in text
    assert "[2 points]" in text


def test_an_instructors_own_solution_macro_is_used(exam, saved):
    own = (
        "{% macro figures(drawn) %}{% endmacro %}{% macro crib_entry(entry) %}{% endmacro %}"
        "{% macro solution(question, part, marker) %}<p>Mine: {{ part.shown }}</p>{% endmacro %}"
    )
    pdf = key_pdf(with_templates(exam.heading, {"solution.html": own}), exam.versions[0])
    assert f"Mine: {exam.versions[0].questions[0].parts[0].shown}" in pdfs.text(saved(pdf))


def test_every_page_of_a_long_marking_sheet_has_headings(exam, saved):
    lot = next(batches([entries(exam.versions[0])[:1]] * 70))
    pages = pdfs.pages(saved(marking_pdf(exam.heading, lot)))
    assert len(pages) > 1
    assert all("Version Answer Accept" in " ".join(page.split()) for page in pages)


def test_a_key_says_what_a_computed_answer_means(exam, saved):
    version = exam.versions[0]
    question = version.questions[0]
    parts = tuple(replace(part, meaning="That is far out.") for part in question.parts)
    version = replace(version, questions=(replace(question, parts=parts),))
    assert "That is far out." in pdfs.text(saved(key_pdf(exam.heading, version)))


def test_no_line_of_mistakes_breaks_early_wherever_the_first_one_ends(exam, saved):
    version = exam.versions[0]
    question, part = version.questions[0], version.questions[0].parts[0]
    first = replace(part.mistakes[0], then=(), follows=False)
    names = (f"slipped{' on it' * 16} {'i' * length}" for length in range(1, 40))
    parts = tuple(replace(part, mistakes=(replace(first, name=name), first)) for name in names)
    version = replace(version, questions=(replace(question, parts=parts, steps=()),))
    lines = pdfs.lines(saved(key_pdf(exam.heading, version)))
    assert sum("If you see" in line and "slipped" in line for line in lines) == len(parts)


def test_maths_cannot_break_after_a_slash():
    assert "1/\u2060" in maths_html("h = 1/n", 40)
