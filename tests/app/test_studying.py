"""Practice, crib and export, called as a program would."""

import pytest

from quizsmith.app.export import export
from quizsmith.app.studying.crib import crib
from quizsmith.app.studying.practice import practice
from quizsmith.runtime.errors import InputError


@pytest.mark.parametrize(
    ("use_case", "settings", "message"),
    [
        (practice, {"count": 0}, "`count=` is 0"),
        (practice, {"exact": True}, "`exact=True` needs"),
        (crib, {"topics": "scaling", "paper": "A4"}, 'Did you mean "a4"'),
        (export, {"spec": "quiz", "to": "moodel"}, 'Did you mean "moodle"'),
    ],
)
def test_a_bad_setting_is_refused_before_anything_is_written(use_case, settings, message, tmp_path):
    with pytest.raises(InputError, match=message):
        use_case(out=tmp_path / "a.pdf", **settings)
    assert not list(tmp_path.iterdir())


def test_practice_is_silent_and_says_what_it_made(tmp_path, capsys):
    made = practice(topics="scaling", count=1, variants=1, html=True, out=str(tmp_path / "a.html"))
    assert made.questions[0] in made.path.read_text("utf-8")
    assert capsys.readouterr() == ("", "")
