import pytest

from quizsmith.runtime.errors import InputError
from quizsmith.runtime.tomlfile import read_toml


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_any_line_ending_reads_alike(tmp_path, ending):
    path = tmp_path / "quiz.toml"
    path.write_bytes(f'title = "Quiz"{ending}versions = 2{ending}'.encode())
    assert read_toml(path) == {"title": "Quiz", "versions": 2}


def test_a_pasted_no_break_space_is_named(tmp_path):
    path = tmp_path / "quiz.toml"
    path.write_text('title\xa0= "Quiz"\n', encoding="utf-8")
    with pytest.raises(InputError, match=r"line 1.*no-break space"):
        read_toml(path)


def test_a_computed_question_that_shows_no_numbers_is_refused(run, tmp_path):
    text = 'id = "a.b"\ndraw.x = "1 to 9"\nsteps.y = "2 * x"\nask.y = "Double it."\n'
    (tmp_path / "double.toml").write_text(text)
    done = run("show", "a.b", "--bank", tmp_path)
    assert done.exit_code == 2
    assert '"prompt" is missing' in done.stderr
