from collections import Counter
from dataclasses import replace

import pytest

from quizsmith import Draw
from quizsmith.app.authoring.browse import spec_wording
from quizsmith.exam.casting import cast
from quizsmith.exam.planning import Order, plan_exam
from quizsmith.exam.seating import Seating
from quizsmith.exam.spec import find_spec, read_spec
from quizsmith.exam.versions import draw_version
from quizsmith.exam.voice import restyled
from quizsmith.questions.bank import built_in
from quizsmith.questions.contract import effort
from quizsmith.questions.marks import divide
from quizsmith.questions.themes import theme
from quizsmith.record.crib import SheetFormula
from quizsmith.record.exam import Voice
from quizsmith.record.storage import to_json
from quizsmith.runtime.control import Control
from quizsmith.runtime.errors import InputError

Z = '[[question]]\nid = "scaling.z-score"\n'
JACCARD = '[[question]]\nid = "similarity.jaccard"\n'


@pytest.fixture
def exam(tmp_path):
    def draw(text, versions=1, earlier=None, add=0, seed="7", jobs=1):
        (path := tmp_path / "quiz.toml").write_text(text, "utf-8")
        order = Order(read_spec(path), path.name, built_in(), seed)
        seating = Seating(versions, add_versions=add)
        empty, plans = plan_exam(order, seating, earlier, control=Control(jobs=jobs))
        return replace(empty, versions=tuple(map(draw_version, plans)))

    return draw


def first(exam):
    return exam.versions[0].questions[0]


def test_what_is_drawn_once_follows_the_build_alone():
    def drawn(stream, build):
        return Draw(stream, build=(build,)).once("k", range(1000))

    assert drawn("A", 1) == drawn("B", 1) != drawn("A", 2)


def test_neighbours_share_no_answer_and_nor_does_a_late_paper(exam):
    before = exam(JACCARD, 20)
    after = exam(JACCARD, 20, before, add=6)
    assert after.versions[:20] == before.versions
    for built in (before, after):
        rows = [[p.shown for p in v.questions[0].parts if p.decimals] for v in built.versions]
        pairs = zip(rows, [*rows[1:], rows[0]], strict=True)
        assert {a == b for one, other in pairs for a, b in zip(one, other, strict=True)} == {False}


def test_the_number_of_jobs_changes_nothing(exam):
    assert exam(Z + JACCARD, 3, jobs=2) == exam(Z + JACCARD, 3)


def test_no_story_comes_more_than_twice_in_the_final(exam):
    questions = exam(find_spec("final").read_text("utf-8")).versions[0].questions
    told = Counter(theme(question.prompt) for question in questions if question.steps)
    assert max(times for story, times in told.items() if story) <= 2


def test_stories_are_moved_to_make_room():
    offers = {
        (f"q{n}", 0): stories for n, stories in enumerate(["ab", "ab", "ac", "ac", "bc", "bc"])
    }
    for seed in "123456789":
        chosen = cast(offers, [], seed)
        assert Counter(chosen.values()) == dict.fromkeys("abc", 2)
        assert chosen == cast(dict(reversed(offers.items())), [], seed)


@pytest.mark.parametrize(
    ("total", "weights", "shares"),
    [
        (4, [1, 1, 1], [1.5, 1.5, 1]),
        (2, [1, 1, 6], [0.5, 0.5, 1]),
        (1, [1, 1, 1], [0.5, 0.25, 0.25]),
        (1, [1] * 6, [0.2, 0.2, 0.2, 0.2, 0.1, 0.1]),
        (0, [1, 2], [0, 0]),
    ],
)
def test_marks_split_in_the_largest_steps_that_give_each_part_some(total, weights, shares):
    assert list(map(float, divide(total, weights))) == shares


def test_unequal_work_is_reported():
    z = built_in().question("scaling.z-score")
    (name, option), *_ = z.options.items()
    sizes = (min(option.values), max(option.values))
    for choose, count in [(lambda d: d.choice(sizes), 1), (lambda d: d.once("n", sizes), 0)]:
        varied = replace(z, pose=lambda d, choose=choose, **o: z.pose(d, **o | {name: choose(d)}))
        assert len(list(effort.faults(varied))) == count


def test_an_avoided_exam_gives_other_picks_and_items(exam, tmp_path):
    concept = next(q for q in built_in().in_topic("foundations") if q.form == "concept")
    spec = f'[[question]]\nid = "{concept.id}"\n[[question]]\ntopic = "distance"\n'
    before = exam(spec)
    (tmp_path / "exam.json").write_text(to_json(before), "utf-8")
    after = exam(f'avoid = ["exam.json"]\n{spec}')
    assert after.versions[0].questions[1].id != before.versions[0].questions[1].id
    assert first(after).avoided
    for old, new in zip(first(before).parts, first(after).parts, strict=True):
        assert (old.prompt, old.items, old.choices) != (new.prompt, new.items, new.choices)
        assert not set(old.items) & set(new.items)


@pytest.mark.parametrize("id", ["scaling.z-score", "regression.predict", "similarity.jaccard"])
def test_the_wording_that_is_shown_gives_the_same_paper(exam, id):
    top = 'spelling = "uk"\n'
    ours = first(exam(f'{top}[[question]]\nid = "{id}"'))
    pasted = first(exam(top + spec_wording(built_in().question(id))))
    assert [text.split() for text in pasted.wording] == [text.split() for text in ours.wording]


def test_a_rebuild_takes_wording_and_keeps_numbers_and_spelling(exam):
    before = exam(Z)
    edits = 'before = "Centre it."\nafter = "Go on."\nwording.a = "Find the centred $s$."'
    after = exam(f'paper = "a4"\n{Z}{edits}', earlier=before)
    assert after.heading.spelling == "us"
    assert first(after).prompt == f"Centre it.\n\n{first(before).prompt}\n\nGo on."
    assert first(after).parts[0].prompt.startswith("Find the centred $s$. Round to")
    assert first(after).steps == first(before).steps
    assert first(exam(Z, earlier=after)) == first(before)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('prompt = "Here are data."', "leaves out"),
        ('prompt = "{{ owner.upper() }}"', "no value"),
        ('wording.z = "Why?"', 'no part "z"'),
        ('before = "{{ owner }}"', "take no"),
    ],
)
def test_wording_that_would_not_work_is_refused(exam, line, cause):
    with pytest.raises(InputError, match=cause):
        exam(Z + line)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (r"\hat\beta_1 x", "b_1 x"),
        (r"\frac{\hat{\beta}_{1}}{2}", r"\frac{b_1}{2}"),
        (r"\hat\beta_{12} + \beta_1", r"\hat\beta_{12} + \beta_1"),
        (r"\ln n + \text{in n}", r"\ln N + \text{in n}"),
    ],
)
def test_symbols_are_replaced_however_they_are_braced(ours, theirs):
    voice = Voice(symbols=((r"\hat\beta_1", "b_1"), ("n", "N")))
    assert restyled(SheetFormula(title="", latex=ours), voice).latex == theirs


def test_respelling_keeps_ids_and_follow_through():
    for question in built_in().in_topic("knn") + built_in().in_topic("kmeans"):
        ours = question.sample("1").record()
        for old, new in zip(ours.parts, restyled(ours, Voice(spelling="us")).parts, strict=True):
            assert [m.ids for m in old.mistakes] == [m.ids for m in new.mistakes]
            assert not new.comparison or set(new.comparison.scores) <= set(new.choices)
            assert "neighbour" not in new.prompt


def test_what_was_not_taught_is_left_off_the_formula_sheet(exam):
    asked = '[[question]]\nid = "distance.euclidean"'

    def titles(line):
        sheet = exam(f"formula_sheet = true\n{line}\n{asked}").heading.formula_sheet
        return {entry.title for entry in sheet}

    assert titles("") - titles('not_taught = "Distance.Mahalanobis"') == {"Mahalanobis distance"}
