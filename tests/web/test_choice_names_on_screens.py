"""A marker sees choices under the names that the paper gives them."""

import pytest

from quizsmith.app.building.build import build
from quizsmith.app.grading.desk import Desk
from quizsmith.record.exam import Student


@pytest.fixture
def scanned(tmp_path):
    (tmp_path / "quiz.toml").write_text('[[question]]\nid = "regression.leverage"\nparts = ["a"]')
    out = tmp_path / "served" / "quiz"
    build(tmp_path / "quiz.toml", out=out, versions=1, seed="1", keys=False)
    return out


def test_a_reading_and_its_key_are_shown_by_name(client, exam, scanned):
    desk = Desk(scanned)
    (answer,) = desk.answers(desk.add_booklet("A", Student(name="Ann")))
    desk.set_reading(answer.id, "B")
    part = desk.question(answer.id).parts[0]
    page = client.get(f"{exam}/answers/{answer.id}").text
    assert 'name="reading" value="Q"' in page
    assert f"<small>key</small> {part.choices[part.answer]}<" in page
