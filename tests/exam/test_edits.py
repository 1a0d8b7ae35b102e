"""What `--from` does with a question or a spec that was edited."""

from dataclasses import replace
from pathlib import Path

import pytest

from quizsmith.exam.planning import Order, plan_exam
from quizsmith.exam.rulings import rule, standing
from quizsmith.exam.seating import Seating
from quizsmith.exam.spec import read_spec
from quizsmith.exam.versions import carry_out
from quizsmith.questions.bank import with_folders
from quizsmith.record.storage import read_record, to_json
from quizsmith.runtime.errors import InputError

COMPUTED = """
id = "own.q"
prompt = "In 2020 a bakery weighs {{ n }} {{ item }}, with deviation {{ s }} g, on day {{ day }}."
require = ["s < 99"]
[draw]
n = "20 to 80"
s = "4.0 to 25.0"
item = ["loaves", "cakes", "pies"]
day = "100 to 300"
[steps]
SE = "s / sqrt(n)"
margin = "2 * SE"
[ask]
SE = "Find the standard error."
margin = { prompt = "Find the margin, as 2 standard errors.", decimals = 1 }
"""
FIXED = 'id = "own.q"\nprompt = "Which of 3 is robust?"\nchoices = ["Mean", "Median", "Range"]\n'
FIXED += 'answer = "Mean"'
NUMBER = 'id = "own.q"\nprompt = "What is 6 times 7?"\nanswer = 41'
CONCEPT = 'id = "own.q"\n[[part]]\nkind = "choice"\nprompt = "Which kind?"\nchoices = ["X", "Y"]\n'
CONCEPT += "".join(
    f'[[part.item]]\ntext = "A survey of 12 homes recrods {thing}."\nanswer = "X"\n'
    for thing in ("each postcode", "every rating", "some weights")
)
SPEC = 'versions = 4\n[[question]]\nid = "own.q"\n'


@pytest.fixture
def build(tmp_path_factory):
    def built(question, earlier=None, spec=SPEC, redraw=(), **seating):
        home = tmp_path_factory.mktemp("edit")
        (home / "bank").mkdir()
        (home / "bank" / "q.toml").write_text(question)
        (home / "spec.toml").write_text(spec)
        seed = earlier.seed if earlier else "7"
        order = Order(read_spec(home / "spec.toml"), "spec", with_folders([home / "bank"]), seed)
        exam, plans = plan_exam(order, Seating(**seating), earlier, redraw)
        outcomes = [carry_out(plan) for plan in plans]
        (home / "exam.json").write_text(
            to_json(replace(exam, versions=tuple(o.version for o in outcomes))), "utf-8"
        )
        return read_record(home), outcomes, plans

    return built


@pytest.mark.parametrize("question", [COMPUTED, FIXED, NUMBER, CONCEPT])
def test_without_an_edit_nothing_changes_and_nothing_is_held(build, question):
    before, *_ = build(question)
    after, outcomes, _ = build(question, before)
    assert after == before
    assert not any(outcome.changes or outcome.held for outcome in outcomes)


@pytest.mark.parametrize(
    ("question", "old", "new", "aspect"),
    [
        (COMPUTED, "a bakery weighs", "the new factory checks", "wording"),
        (COMPUTED, "2020", "2031", "wording"),
        (COMPUTED, "In 2020", "Of {{ n }} {{ item }}, in 1999", "wording"),
        (COMPUTED, ", on day {{ day }}", "", "wording"),
        (COMPUTED, "{{ s }}", "{{ s | fixed(2) }}", "wording"),
        (COMPUTED, "2 * SE", "3 * SE", "answer"),
        (COMPUTED, "sqrt(n)", "sqrt(n - 1)", "working"),
        (COMPUTED, "decimals = 1", "decimals = 3", "answer"),
        (COMPUTED, "decimals = 1", "decimals = 1, points = 3", "marks"),
        (COMPUTED, 'SE = "Find the standard error."', "", "wording"),
        (FIXED, "Range", "Largest value", "wording"),
        (NUMBER, "41", "42", "answer"),
        (NUMBER, "6 times 7", "5 plus 36", "wording"),
        (CONCEPT, "recrods", "records", "wording"),
        (CONCEPT, "12 homes", "15 homes", "wording"),
    ],
)
def test_an_edit_is_taken_with_the_same_draw(build, question, old, new, aspect):
    before, *_ = build(question)
    after, outcomes, _ = build(question.replace(old, new), before)
    # A new build may draw a version again, if the edit gives it a neighbour's answer.
    pairs = zip(after.versions, build(question.replace(old, new))[0].versions, strict=True)
    same = [a == b for a, b in pairs if a.questions[0].redraws == b.questions[0].redraws]
    assert len(same) >= 2
    assert all(same)
    assert all(aspect in outcome.changes[0] and not outcome.held for outcome in outcomes)


@pytest.mark.parametrize(
    ("question", "old", "new"),
    [
        (COMPUTED, "20 to 80", "120 to 180"),
        (COMPUTED, '"20 to 80"', "500"),
        (COMPUTED, "100 to 300", "400 to 600"),
        (COMPUTED, 'n = "20 to 80"\ns = "4.0 to 25.0"', 's = "4.0 to 25.0"\nn = "20 to 80"'),
        (COMPUTED, '"loaves", "cakes", "pies"', '"cakes", "pies", "loaves"'),
        (COMPUTED, '"loaves", "cakes", "pies"', '"buns", "tarts", "rolls"'),
        (COMPUTED, "s < 99", "s > 24.7"),
        (COMPUTED, "s < 99", "s > 99"),
    ],
)
def test_an_edit_to_what_is_drawn_is_held_back_and_names_redraw(build, question, old, new):
    before, *_ = build(question)
    after, outcomes, _ = build(question.replace(old, new).replace("weighs", "checks"), before)
    assert after.versions == before.versions
    assert all("redraw=" in outcome.held[0] for outcome in outcomes)


@pytest.mark.parametrize(
    ("question", "old", "new"),
    [(FIXED, "Mean", "Median"), (FIXED, "Mean", "Range"), (CONCEPT, "X", "Y")],
)
def test_a_corrected_answer_leaves_the_paper_as_printed(build, question, old, new):
    before, *_ = build(question)
    after, *_ = build(question.replace(f'answer = "{old}"', f'answer = "{new}"'), before)
    assert [version.code for version in after.versions] == [v.code for v in before.versions]
    parts = [version.questions[0].parts[0] for version in after.versions]
    assert {part.choices[part.answer] for part in parts} == {new}


def test_a_pool_in_another_order_gives_nobody_another_item(build):
    before, *_ = build(CONCEPT)
    head, *items = CONCEPT.replace("Which kind", "What sort").split("[[part.item]]")
    after, *_ = build("[[part.item]]".join([head, *items[1:], items[0]]), before)
    for old, new in zip(before.versions, after.versions, strict=True):
        first, second = (v.questions[0].parts[0].prompt.split(".")[0] for v in (old, new))
        assert first == second


def test_a_loosened_condition_keeps_the_numbers_that_it_once_forced(build):
    before, *_ = build(COMPUTED.replace("s < 99", "s > 14"))
    after, *_ = build(COMPUTED.replace("2 * SE", "3 * SE"), before)
    for old, new in zip(before.versions, after.versions, strict=True):
        assert new.questions[0].prompt == old.questions[0].prompt
        assert new.questions[0].parts[1].answer > old.questions[0].parts[1].answer


def test_a_run_that_adds_a_paper_changes_no_other(build):
    before, *_ = build(COMPUTED)
    spec = f'title = "New"\n{SPEC.replace("4", "2")}points = 9\n[[question]]\nid = "own.q"'
    edited = COMPUTED.replace("weighs", "checks").replace("decimals = 1", "points = 5")
    after, outcomes, _ = build(edited, before, spec, add_versions=1)
    *others, added = after.versions
    assert (tuple(others), after.heading) == (before.versions, before.heading)
    assert all(outcome.held and not outcome.changes for outcome in outcomes[:4])
    assert ["checks" in question.prompt for question in added.questions] == [True]
    assert added.points == others[0].points
    assert build(edited, after, spec.split("points")[0])[0].versions[4].points == 6
    with pytest.raises(InputError, match="run of its own"):
        build(COMPUTED, before, redraw=["A:1"], add_versions=1)


@pytest.mark.parametrize(
    ("old", "new", "stands"),
    [("robust", "sturdy", True), ("Range", "Mode", False), ('r = "Mean"', 'r = "Range"', False)],
)
def test_an_amendment_lapses_if_its_parts_key_or_choices_change(build, old, new, stands):
    before = rule(build(FIXED)[0], "1a", None, "accept", "Median", only=False).exam
    _, outcomes, plans = build(FIXED.replace(old, new), before)
    for plan, outcome in zip(plans, outcomes, strict=True):
        assert bool(standing(plan.precedents, plan.earlier, outcome.version)) == stands


def test_rulings_for_everyone_reach_a_paper_that_is_added(build):
    exam = rule(build(FIXED)[0], "1a", None, "accept", "Median", only=False).exam
    exam = rule(exam, "1a", None, "drop", None, only=False).exam
    after, _, plans = build(FIXED, exam, add_versions=3)
    for plan, version in list(zip(plans, after.versions, strict=True))[4:]:
        (_, accept), (_, drop) = standing(plan.precedents, None, version)
        assert version.questions[0].parts[0].choices[accept.answer] == "Median"
        assert drop.ruling == "drop"


def test_built_in_questions_of_an_old_record_keep_their_stored_form(build):
    before = read_record(Path(__file__).parents[1] / "stored" / "format-1")
    question = before.versions[0].questions[0]
    dated = replace(question, prompt="An older wording.")
    before = replace(
        before, amendments=(), versions=(replace(before.versions[0], questions=(dated,)),)
    )
    after, (outcome,), _ = build(FIXED, before, f'[[question]]\nid = "{dated.id}"\npoints = 8')
    (kept,) = after.versions[0].questions
    assert (kept.prompt, kept.steps, kept.points) == (dated.prompt, dated.steps, 8)
    assert outcome.outdated == [dated.id]
