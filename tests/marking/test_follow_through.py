"""The key, `mark` and the page must treat a student who carries a mistake on alike."""

import json
import random
from dataclasses import replace

import pytest

from browsers import open_scripts
from quizsmith import Formula, Mistake, Solution
from quizsmith.marking.judge import judge
from quizsmith.marking.scripts import Response, mark
from quizsmith.marking.typed import read_number
from quizsmith.output.html.judging_data import judging_data
from quizsmith.questions.bank import built_in
from quizsmith.questions.contract import promises
from quizsmith.record.exam import ExamQuestion, Slot, Version
from quizsmith.record.question import CHOICE_LETTERS, answer_text
from quizsmith.record.storage import to_json
from quizsmith.working.numbers import fixed, working_places
from quizsmith.working.sheet import Change
from quizsmith.working.steps import Decision
from quizsmith.working.writeup.precision import Precision
from typed_answers import CASES, QUESTIONS

DRAWS = 20
COMPUTED = [question for question in built_in().questions if question.form == "python"]
JUDGE_ALL = """([questions, cases]) => cases.map(([name, label, typed, given]) => {
    const part = questions[name].parts.find((part) => part.label === label);
    const { outcome, mistake, note } = judge(questions[name], part, typed, given);
    return [outcome, mistake, note ?? null];
})"""


@pytest.fixture(scope="module")
def page():
    with open_scripts("arithmetic", "typed", "judge") as opened:
        yield opened


def assert_judges_agree(page, questions, cases):
    """`cases` are the question's name, the part's label, what is typed, and earlier answers."""
    sent = to_json([{name: judging_data(q) for name, q in questions.items()}, cases])
    in_page = page.evaluate(f"(text) => ({JUDGE_ALL})(JSON.parse(text))", sent)
    for (name, label, typed, given), found in zip(cases, in_page, strict=True):
        (part,) = (part for part in questions[name].parts if part.label == label)
        verdict = judge(questions[name], part, typed, given)
        note = verdict.message if verdict.outcome == "doubtful" else None
        assert found == [verdict.outcome, verdict.mistake, note], (name, label, typed, given)


def marked(question, answers):
    asked = ExamQuestion(**vars(question), slot=Slot(id=question.id))
    version = Version(label="A", variant="A", stream="A", code="", questions=(asked,))
    script = mark(Response(1, "", "", version, {f"1{label}": a for label, a in answers.items()}))
    return {part.part.label: part.outcome for part in script.parts if part.part.label in answers}


def at_random(question, rng):
    """A script of right answers, named mistakes and made-up ones."""
    given = {}
    for part in (part for part in question.parts if part.kind != "text"):
        answer = rng.choice([part.answer, *(mistake.answer for mistake in part.mistakes)])
        typed = answer_text(part, answer)
        if part.kind == "number" and rng.random() < 0.6:
            places = max(0, (part.decimals or 0) - rng.choice([0, 0, 1]))
            typed = fixed(answer * rng.choice([0, 1, -1, 1.02, 0.5, 2, 100, 0.01]), places)
        elif part.kind == "choice":
            typed = rng.choice(CHOICE_LETTERS[: len(part.choices)])
        yield part.label, typed, dict(given)
        given[part.label] = judge(question, part, typed, given).answer


def mixture(solution, question, rng):
    """Each step is left exact, or rounded as printed, to four figures or as asked."""
    asked = {part.step: part.decimals for part in question.parts if part.step}
    printed = Precision(solution.work, asked).of_steps()
    places = {}
    for name, step in solution.work.named.items():
        if not isinstance(step, Decision):
            ways = [None, printed.get(name), working_places(step.value), asked.get(name)]
            if (way := rng.choice(ways)) is not None:
                places[name] = way
    return solution.replay(Change(places=places, rounds_pieces=rng.random() < 0.5))


@pytest.mark.parametrize("item", COMPUTED, ids=lambda item: item.id)
def test_key_mark_and_page_agree_and_no_honest_rounding_is_refused(page, item):
    rng, questions, cases = random.Random(item.id), {}, []
    for seed in map(str, range(DRAWS)):
        posed = item.sample(seed)
        question = questions[seed] = posed.record()
        for id in {id for part in question.parts for m in part.mistakes for id in m.ids}:
            script = list(promises.script_with(question, id))
            outcomes = marked(question, {part.label: typed for part, typed, _, _ in script})
            assert outcomes == {part.label: says for part, _, _, says in script}, (seed, id)
            cases += [(seed, part.label, typed, given) for part, typed, given, _ in script]
        other = questions[f"{seed} again"] = posed.record(as_choices=int(seed) % 4 == 0)
        cases += [(f"{seed} again", *case) for case in at_random(other, rng)]
        results = mixture(posed.problem.solution, question, rng) if question.steps else {}
        for part in (p for p in question.parts if p.kind == "number" and p.decimals is not None):
            typed = fixed(results[part.step], part.decimals)
            assert judge(question, part, typed, {}).outcome == "right", (seed, part.label)
    assert_judges_agree(page, questions, cases)


def test_the_page_judges_the_table_of_typed_answers(page):
    assert_judges_agree(page, QUESTIONS, [(row[0], row[1], row[5], row[2]) for row in CASES])


def test_the_page_reads_whatever_is_typed_as_python_does(page):
    rng = random.Random(1)
    pieces = [*"0123456789" * 2, *".,-+*/^()√e% x−·½²⁻'=$", "sqrt(", "ln(", "exp(", "10", "h", "k"]
    texts = {"".join(rng.choices(pieces, k=rng.randint(1, 7))) for _ in range(20_000)}
    (part,) = QUESTIONS["root"].parts
    script = "([texts, part]) => texts.map((text) => readNumber(text, part).map((r) => r.value))"
    texts = sorted(texts)
    sent = json.loads(to_json([texts, judging_data(QUESTIONS["root"])["parts"][0]]))
    for text, values in zip(texts, page.evaluate(script, sent), strict=True):
        expected = [reading.value for reading in read_number(text, part)]
        assert values == pytest.approx(expected, rel=1e-11), text


def test_check_reports_a_promise_that_the_judge_would_break():
    question = QUESTIONS["decision"]
    assert not list(promises.faults(question))
    first, second = question.parts
    (then,) = first.mistakes[0].then
    mistake = replace(first.mistakes[0], then=(replace(then, shown="99"),))
    broken = replace(question, parts=(replace(first, mistakes=(mistake,)), second))
    assert any("99 in part b is follow-through" in said for _, said in promises.faults(broken))


def test_a_mistake_has_one_id_in_every_version():
    ids = [
        {id for part in item.sample(seed).record().parts for m in part.mistakes for id in m.ids}
        for item in [built_in().question("scaling.z-score")]
        for seed in "12"
    ]
    assert "divided-by-n-not-n-minus-1" in ids[0] & ids[1]


@pytest.mark.parametrize("rows", [40, 41])
def test_a_column_of_any_length_keeps_its_mistakes(rows):
    def solver(work):
        square = Formula("Square", "q = x^2", mistakes=[Mistake("doubled", "2 * x")])
        work.step(Formula("Total", "T = sum(q)"), q=work.column(square, x=[3] * rows))

    solution = Solution(solver)
    assert list(solution.work.mistakes) == ["doubled"]
    assert (solution["T"], solution.replay(Change("doubled"))["T"]) == (9 * rows, 6 * rows)
