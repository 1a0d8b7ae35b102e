import pytest

from quizsmith.exam.choosing import candidates, fill_time, not_taught
from quizsmith.exam.planning import Order, minutes_needed, plan_exam
from quizsmith.exam.seating import Seating, labels
from quizsmith.exam.spec import read_spec
from quizsmith.exam.versions import draw_version
from quizsmith.questions.bank import built_in, ready_made_exams
from quizsmith.runtime.errors import InputError

Z = '[[question]]\nid = "scaling.z-score"\n'
EUCLID = '[[question]]\nid = "distance.euclidean"\n'


@pytest.fixture
def versions(tmp_path):
    def draw(text, count=1):
        path = tmp_path / "quiz2.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        _, plans = plan_exam(Order(read_spec(path), path.name, built_in(), "7"), Seating(count))
        return [draw_version(plan).questions for plan in plans]

    return draw


def test_swapped_questions_keep_their_numbers(versions):
    def content(spec):
        return [(question.prompt, question.parts) for question in versions(spec)[0]]

    assert content(Z + EUCLID) == content(EUCLID + Z)[::-1]


def test_a_repeated_question_has_other_numbers(versions):
    first, second = versions(Z + Z)[0]
    assert first.prompt != second.prompt


def test_format_and_parts_leave_the_numbers_alone(versions):
    (whole,) = versions(Z)[0]
    (cut,) = versions(Z + 'format = "choice"\nparts = ["b"]')[0]
    (part,) = cut.parts
    assert cut.prompt == whole.prompt
    assert part.choices[part.answer] == whole.parts[1].shown


def test_a_topic_skips_what_is_excluded_or_asked_elsewhere(versions):
    others = len(built_in().in_topic("scaling")) - 2
    spec = f'[[question]]\ntopic = "scaling"\ncount = {others}\nexclude = ["scaling.reverse"]\n{Z}'
    ids = [question.id for question in versions(spec)[0]]
    assert len(set(ids)) == others + 1
    assert "scaling.reverse" not in ids


def test_what_was_not_taught_is_never_picked_but_may_be_asked_by_its_id(versions):
    untaught = [q.id for q in built_in().in_topic("scaling") if q.id != "scaling.reverse"]
    spec = f'not_taught = {untaught}\n[[question]]\ntopic = "scaling"\n{Z}'
    assert [question.id for question in versions(spec)[0]] == ["scaling.reverse", "scaling.z-score"]


def test_shuffle_gives_versions_other_orders(versions):
    orders = {tuple(q.id for q in version) for version in versions(f"shuffle=true\n{Z}{EUCLID}", 8)}
    assert len(orders) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_spec_reads_as_notepad_saves_it(versions, encoding):
    typed = 'Title = "Café"\ndate = 2027-01-14\npaper = "A4"\n' + Z.replace("scaling", "Scaling")
    assert versions(typed.replace("\n", "\r\n").encode(encoding)) == versions(f'paper = "a4"\n{Z}')


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            Z + EUCLID.replace("ean", "ian"),
            'quiz2.toml, question 2: no question "distance.euclidian". '
            'Did you mean "distance.euclidean"?',
        ),
        ('titel = "Q"\n' + Z, 'no key "titel". Did you mean "title"?'),
        (Z + "pionts = 2", 'question 1: no key "pionts". Did you mean "points"?'),
        (Z + "versions = 2", "Move it to the top"),
        (Z + "points = -1", "question 1, points: it should be greater than or equal to 0"),
        (Z + 'parts = ["f"]', 'has no part "f"'),
        (Z + 'topic = "scaling"', "either id"),
        ('[[question]]\ntopic = "scalling"', 'Did you mean "scaling"?'),
        ('[[question]]\ntopic = "scaling"\ncount = 50', "count is 50"),
        ("title = Quiz\n" + Z, "line 1"),
        ("title = “Quiz”\n" + Z, "straight quotes"),
        ('title = "Q"', "no questions"),
        ("versions = 2001\n" + Z, "2000"),
        (Z * 201, "limit of 200"),
    ],
)
def test_a_faulty_spec_is_told_its_place_cause_and_remedy(versions, text, message):
    with pytest.raises(InputError) as raised:
        versions(text)
    assert message in str(raised.value)


@pytest.mark.parametrize("seed", "12345")
def test_topics_fill_the_time_and_all_appear(seed):
    spec = fill_time(["distance", "scaling"], 10, built_in(), seed, [])
    questions = [built_in().question(entry.id) for entry in spec.question]
    assert 8 <= sum(question.minutes for question in questions) <= 10
    assert {question.topic for question in questions} == {"distance", "scaling"}


def test_labels_are_distinct_file_names_on_any_system():
    names = labels(2000)
    assert names[25:28] == ["Z", "AA", "AB"]
    assert len(set(names) - {"AUX"}) == 2000


def test_a_topic_can_be_filtered_by_level(versions):
    spec = '[[question]]\ntopic = "distance"\ncount = 2\nlevel = "Intro"'
    assert [built_in().question(q.id).level for q in versions(spec)[0]] == ["intro", "intro"]
    with pytest.raises(InputError, match="at level hard"):
        versions(spec.replace("Intro", "hard").replace("2", "5"))


def test_a_section_runs_to_the_next_and_holds_its_questions_when_shuffled(versions):
    spec = f'shuffle = true\n{Z}section = "One"\n{EUCLID}{Z}section = "Two"\n{EUCLID}'
    for questions in versions(spec, 6):
        assert [question.slot.section for question in questions] == ["One", "One", "Two", "Two"]


@pytest.mark.parametrize(
    ("name", "minutes", "topics"),
    [
        ("quiz", 10, "distance scaling similarity"),
        (
            "midterm",
            90,
            "foundations process distance similarity scaling regression selection inference "
            "assessment resampling classification logistic knn",
        ),
        ("final", 150, " ".join(built_in().topics)),
    ],
)
def test_a_ready_made_exam_covers_its_topics_in_its_time(name, minutes, topics):
    spec = read_spec(ready_made_exams()[name])
    for seed in "123456":
        exam, plans = plan_exam(Order(spec, name, built_in(), seed), Seating())
        assert exam.heading.minutes == minutes
        assert 0.8 * minutes <= minutes_needed(plans[0]) <= minutes
        assert {slot.id.partition(".")[0] for slot in plans[0].slots} == set(topics.split())


@pytest.mark.parametrize("name", ["midterm", "final"])
def test_a_long_exam_fits_its_time_whatever_it_picks_and_asks_for_reasoning(name):
    spec, bank = read_spec(ready_made_exams()[name]), built_in()
    barred = not_taught(spec, bank) | {entry.id for entry in spec.question}
    pools = [[q for q in candidates(e, bank) if e.id or q.id not in barred] for e in spec.question]
    assert sum(max(question.minutes for question in pool) for pool in pools) <= spec.minutes
    named = [bank.question(entry.id).sample("1").record() for entry in spec.question if entry.id]
    assert sum(part.kind == "text" for question in named for part in question.parts) >= 3
