"""Room to work: which parts get it, and how the pages share it."""

import json

import pytest

import pdfs
import quizsmith
from quizsmith.output.pdf.pagination import Block, Extent, Measured, paginate, room_scales
from quizsmith.output.pdf.room import room
from quizsmith.questions.bank import built_in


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
