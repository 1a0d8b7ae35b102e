"""Room to work: which parts get it, and how the pages share it."""

import json
import shutil
from pathlib import Path

import pytest

import pdfs
import quizsmith
from quizsmith.output.pdf.pagination import Block, Extent, Measured, paginate, room_scales
from quizsmith.output.pdf.room import room
from quizsmith.questions.bank import built_in

STORED = Path(__file__).parents[2] / "stored" / "format-1"


def paper(*sizes, heading=10, wide=()):
    """Each size is a question's height and the room that it would like."""
    questions = (
        Extent(i, (Block(1), Block(h - 1, r)), i in wide) for i, (h, r) in enumerate(sizes)
    )
    return Measured(heading, tuple(questions), upright=60, turned=45)


def build(folder, ids, **settings):
    spec = folder / "spec.toml"
    spec.write_text("".join(f'[[question]]\nid = "{id}"\n' for id in ids))
    return quizsmith.build(spec, **{"keys": False, "out": folder / "out"} | settings)


def papers(path):
    return json.loads(path.read_bytes())["papers"]


def test_a_calculated_choice_has_its_own_room_and_a_conceptual_one_has_none():
    question = built_in().question("knn.classify").sample("1").record()
    neighbours, share, vote, _ = (room(question, part) for part in question.parts)
    assert neighbours > 2 * share > 0
    assert vote == 0


def test_the_room_for_a_choice_is_printed_below_its_bubbles(tmp_path):
    built = build(tmp_path, ["distance.scale-effect"], versions=1, seed="1234567890123456")
    boxes = papers(built.folder / "boxes.json")["A"]["boxes"]
    bubble, box = (max(b["rect"][1] for b in boxes if b["part"] == p) for p in ("1a", "1b"))
    assert box - bubble > 150


def test_pages_share_the_room_evenly_though_the_first_could_hold_more():
    version = paper(*[(10, 5)] * 6, heading=0)
    assert paginate([version], 15, 11).breaks == ((3, 0),)


def test_a_cramped_paper_uses_the_back_of_its_last_sheet():
    version = paper((40, 5), (29, 10), (29, 10), (50, 5))
    assert paginate([version], 22, 11).breaks == ((1, 0), (2, 0), (3, 0))


def test_a_question_alone_on_a_page_gets_little_more_than_it_would_like():
    assert room_scales(paper((10, 5)), ()) == [1.3]


@pytest.mark.parametrize(("height", "breaks"), [(40, ()), (55, ((0, 0),))])
def test_a_tall_first_question_stays_whole_and_on_page_one_if_it_can(height, breaks):
    assert paginate([paper((height, 15))], 10, 11).breaks == breaks


def test_a_first_page_with_no_question_is_offered_for_rough_work(tmp_path):
    built = build(tmp_path, ["shrinkage.path"], versions=1, seed="1234567890123456")
    first, second = pdfs.pages(built.folder / "papers/A.pdf")
    assert "rough work" in first
    assert "rough work" not in second


def test_a_turned_page_is_never_shared_with_an_upright_question():
    version = paper((10, 2), (10, 2), (10, 9), (30, 20), wide=(1,))
    assert paginate([version], 10, 18).breaks[:2] == ((1, 0), (2, 0))


def test_an_earlier_record_is_reprinted_with_the_boxes_that_it_had(tmp_path):
    shutil.copy(STORED / "exam.json", tmp_path)
    again = quizsmith.reprint(tmp_path / "exam.json", out=tmp_path / "again", only="A").folder
    before = papers(STORED / "layouts/420492db5fc5.json")["A"]
    assert papers(again / "boxes.json")["A"]["boxes"] == before["boxes"]


@pytest.mark.parametrize("added", [0, 1])
def test_a_rebuild_keeps_the_spacing_of_its_record_and_says_nothing_of_it(tmp_path, added):
    ids = ["knn.classify", "scaling.z-score"]
    record = build(tmp_path, ids, versions=1, seed="1234567890123456").record
    stored = json.loads(record.read_bytes())
    del stored["heading"]["spacing"]
    (earlier := tmp_path / "exam.json").write_text(json.dumps(stored))
    printed = quizsmith.reprint(earlier, out=tmp_path / "printed").folder
    later = build(tmp_path, ids, earlier=earlier, add_versions=added, out=tmp_path / "later")
    first, old, new = (
        papers(f / "boxes.json")["A"] for f in (record.parent, printed, later.folder)
    )
    assert first != old == new
    assert "spacing" not in repr(later)
