"""A bank holds the code that its folder had when it was opened."""

import os
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from quizsmith.questions.bank import with_folders
from quizsmith.runtime.errors import InputError

QUESTION = """
from quizsmith import question

@question("own.one", title="old", minutes=1)
def one(draw):
    from ._words import WORD
    return WORD
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    (tmp_path / "one.py").write_text(QUESTION)
    (tmp_path / "_words.py").write_text('WORD = "old"')
    return tmp_path


def edit(path):
    """At the same size and time."""
    before = path.stat()
    path.write_text(path.read_text().replace("old", "new"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def words(bank):
    question = bank.question("own.one")
    return question.title, question.pose(None)


@pytest.mark.parametrize(
    ("name", "after"), [("one.py", ("new", "old")), ("_words.py", ("old", "new"))]
)
def test_an_edit_reaches_the_next_bank_but_no_open_one_or_its_workers(folder, name, after):
    opened = with_folders([folder])
    edit(folder / name)
    assert words(with_folders([folder])) == after
    assert words(opened) == words(pickle.loads(pickle.dumps(opened))) == ("old", "old")
    assert sorted(os.listdir(folder)) == ["_words.py", "one.py"]


def test_threads_open_a_bank_at_once(folder):
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(lambda _: words(with_folders([folder])), range(8))) == {("old", "old")}


@pytest.mark.parametrize(
    ("name", "text", "place"),
    [
        ("two.py", "\n1 / 0", "line 2"),
        ("two.toml", '[[question]]\nprompt = "Why?"', "question 1"),
        ("two.toml", 'id = "own.two"\nprompt = "Why?"\nanswer = "a"\nchoices = ["a"]', "choices"),
    ],
)
def test_a_fault_gives_its_file_and_place_and_can_be_mended(folder, name, text, place):
    (folder / name).write_text(text)
    with pytest.raises(InputError) as caught:
        with_folders([folder])
    assert (caught.value.file, caught.value.place) == (str(folder / name), place)
    (folder / name).write_text("")
    assert words(with_folders([folder])) == ("old", "old")
