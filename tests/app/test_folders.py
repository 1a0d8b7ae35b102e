"""A command replaces only what it wrote, and only if nobody has changed it since."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from quizsmith.app.building.files import build_files, earlier_build
from quizsmith.app.destination import Destination
from quizsmith.record.storage import read_record
from quizsmith.runtime.errors import InputError

RECORD = Path(__file__).parents[1] / "stored" / "format-1" / "exam.json"
EXAM = read_record(RECORD)
BUILD = build_files(EXAM.versions)
MARKING = ["grades.csv", "feedback/ann.pdf", "feedback/bo.pdf"]
BLANK = (
    "\ufeffid,name,version,1a,1b,2a,2b,3a,3b,3c,4a,4b,4c,5a,5b,5c\r\n"
    "00417,José Álvarez,A,,,,,,,,,,,,,\r\n00982,Robin Keller,B,,,,,,,,,,,,,\r\n"
)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name[0] != ".")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def write(folder, files, text="new", meanwhile=None, **options):
    options.setdefault("earlier", earlier_build)
    options.setdefault("carried", (RECORD, EXAM))
    with Destination(
        "build" if "exam.json" in files else "mark", folder, files, force=True, **options
    ).staging() as scratch:
        for name in files:
            (scratch / name).parent.mkdir(exist_ok=True)
            (scratch / name).write_bytes(RECORD.read_bytes() if "json" in name else text.encode())
        if meanwhile:
            (folder / meanwhile).write_text("mine")


@pytest.mark.parametrize(
    ("files", "name"),
    [(BUILD, "responses.csv"), (BUILD, "keys/A.pdf"), (MARKING, "grades.csv")],
)
def test_a_changed_file_stops_the_run_whenever_it_was_saved(tmp_path, files, name):
    write(tmp_path, files, "old")
    expected = contents(tmp_path) | {name: b"mine"}
    with pytest.raises(InputError, match="saved while"):
        write(tmp_path, files, meanwhile=name)
    with pytest.raises(InputError, match="Move or rename"):
        write(tmp_path, files)
    assert contents(tmp_path) == expected


def test_only_unchanged_files_of_its_own_are_cleared_away(tmp_path):
    write(tmp_path, MARKING, "old")
    for name in ("feedback/scan.pdf", "feedback/bo.pdf", "gradebook.csv"):
        (tmp_path / name).write_text("mine")
    write(tmp_path, ["grades.csv"], earlier=lambda _: ["gradebook.csv"])
    mine = dict.fromkeys(["feedback/scan.pdf", "feedback/bo.pdf", "gradebook.csv"], b"mine")
    assert contents(tmp_path) == mine | {"grades.csv": b"new"}


def test_a_build_and_a_marking_can_share_a_folder(tmp_path):
    for files in (BUILD, MARKING, BUILD, MARKING):
        write(tmp_path, files)
    assert contents(tmp_path).keys() == {*BUILD, *MARKING}


def test_a_build_does_not_overwrite_a_record_that_changed_after_it_was_read(tmp_path):
    write(tmp_path, BUILD)
    with pytest.raises(InputError, match="saved while"):
        write(tmp_path, BUILD, carried=(tmp_path, replace(EXAM, amendments=())))


@pytest.mark.parametrize("is_amended_first", [False, True])
def test_a_folder_with_no_list_gives_up_only_an_untouched_table(tmp_path, is_amended_first):
    for folder, table in (("blank", BLANK), ("typed", BLANK.replace("Robin", "Rob"))):
        (tmp_path / folder).mkdir()
        shutil.copy(RECORD, tmp_path / folder)
        (tmp_path / folder / "responses.csv").write_bytes(table.encode())
        if is_amended_first:
            write(tmp_path / folder, ["exam.json", "answers.csv"], keeps_rest=True)
    write(tmp_path / "blank", BUILD)
    assert contents(tmp_path / "blank")["responses.csv"] == b"new"
    with pytest.raises(InputError, match="filled in"):
        write(tmp_path / "typed", BUILD)


@pytest.mark.parametrize("text", ["{", '{"format": 2}', '{"written": {"mark": {"../x": ""}}}'])
def test_a_damaged_list_is_refused(tmp_path, text):
    write(tmp_path, MARKING)
    (tmp_path / ".quizsmith.json").write_text(text)
    with pytest.raises(InputError, match="damaged"):
        write(tmp_path, MARKING)
