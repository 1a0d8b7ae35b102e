"""Each export is read back by its format's rules, with no code from its writer."""

import base64
import html
import re
import zipfile
from dataclasses import replace
from decimal import Decimal
from io import BytesIO
from itertools import combinations
from xml.etree import ElementTree

import pytest

from quizsmith.output.platforms import blackboard, canvas, moodle
from quizsmith.output.platforms._content import Pool
from quizsmith.questions.bank import built_in
from quizsmith.record.question import DrawnQuestion, Part, WrongAnswer, answer_text, indexes

IDS = [
    "scaling.z-score",
    "distance.manhattan",
    "distance.outlier",
    "similarity.which-measure",
    "knn.classify",
    "r.lists",
    "selection.criteria",
]
VARIANTS = 3
PNG = b"\x89PNG"


def drawn(id):
    sample = built_in().question(id).sample
    return [sample("export 1 0", n, build=("export 1 0",)).record() for n in range(VARIANTS)]


def gradable(question):
    return [part for part in question.parts if part.kind != "text"]


@pytest.fixture
def export(run, tmp_path):
    def to(platform, suffix):
        spec = 'title = "R&D <1> ]]>"\n' + "".join(f'[[question]]\nid = "{id}"\n' for id in IDS)
        (tmp_path / "spec.toml").write_text(spec)
        out = tmp_path / f"export{suffix}"
        words = ["--to", platform, "--variants", VARIANTS, "--seed", 1, "--out", out]
        done = run("export", tmp_path / "spec.toml", *words)
        assert "Left out 03 distance.outlier (c)" in done.stdout
        return out

    return to


def cloze_fields(text):
    """Each field's kind, and its answers as (share of the marks, answer, feedback)."""
    for kind, body in re.findall(r"\{\d+:([A-Z_]+):(.*?)(?<![\\])\}", text, re.DOTALL):
        answers = []
        for alternative in body.split("~"):
            credit, rest = re.fullmatch(r"(=|%-?\d+%)(.*)", alternative, re.DOTALL).groups()
            answer, *feedback = re.split(r"(?<![\\])#", rest, maxsplit=1)
            share = 1 if credit == "=" else int(credit.strip("%")) / 100
            answers.append((share, answer, html.unescape("".join(feedback))))
        yield kind, answers


def moodle_grade(answers, value):
    for share, answer, feedback in answers:
        centre, tolerance = map(float, answer.split(":"))
        if abs(value - centre) <= tolerance + 1e-12:
            return share, feedback
    return 0, ""


def test_moodle(export):
    quiz = ElementTree.parse(export("moodle", ".xml")).getroot()
    assert len(quiz.findall("question[@type='category']")) == len(IDS)
    questions = [question for id in IDS for question in drawn(id)]
    for cloze, question in zip(quiz.findall("question[@type='cloze']"), questions, strict=True):
        fields = cloze_fields(cloze.findtext("questiontext/text"))
        for part in gradable(question):
            if part.kind == "number":
                _, answers = next(fields)
                assert moodle_grade(answers, part.answer)[0] == 1
                assert [
                    moodle_grade(answers, x)[0]
                    for x in (part.accept[0] - 0.01, part.accept[1] + 0.01)
                ] == [0, 0]
                for mistake in part.mistakes:
                    share, feedback = moodle_grade(answers, mistake.answer)
                    assert (share, feedback.startswith("The likely mistake")) == (0, True)
                continue
            _, answers = next(fields)
            right = [n for n, (share, _, _) in enumerate(answers) if share > 0]
            if part.kind in ("order", "match"):
                assert [answers[n][1] for n in right] == [answer_text(part, part.answer)]
            else:
                assert tuple(right) == indexes(part.answer)
        assert next(fields, None) is None
        for holder in (cloze.find("questiontext"), cloze.find("generalfeedback")):
            files = {
                file.get("name"): base64.b64decode(file.text) for file in holder.findall("file")
            }
            assert set(re.findall(r'@@PLUGINFILE@@/(.*?)"', holder.findtext("text"))) == set(files)
            assert all(data.startswith(PNG) for data in files.values())
        assert cloze.findtext("questiontext/text").count("<img") == len(question.figures)


def holds(condition, response):
    """A QTI 1.2 condition, for a number or for a set of choices."""
    tag = condition.tag.rpartition("}")[2]
    if tag in ("vargte", "varlte"):
        return (response - float(condition.text)) * (1 if tag == "vargte" else -1) >= 0
    if tag == "varequal":
        return condition.text in response if isinstance(response, set) else True
    return (tag == "not") != all(holds(child, response) for child in condition)


def assert_items_mark_as_the_key_does(items, right_condition):
    parts = [
        q.parts[i]
        for id in IDS
        for i, p in enumerate(drawn(id)[0].parts)
        if p.kind != "text"
        for q in drawn(id)
    ]
    for item, part in zip(items, parts, strict=True):
        condition = right_condition(item).find("{*}conditionvar")
        if part.kind == "number":
            assert holds(condition, part.answer)
            wrong = [m.answer for m in part.mistakes] + [
                part.accept[0] - 0.01,
                part.accept[1] + 0.01,
            ]
            assert not any(holds(condition, value) for value in wrong)
            continue
        labels = item.findall(".//{*}render_choice//{*}response_label")
        idents, texts = [x.get("ident") for x in labels], ["".join(x.itertext()) for x in labels]
        is_ticked = item.find(".//{*}response_lid").get("rcardinality") == "Multiple"
        if part.kind != "choice" and not is_ticked:
            right = {idents[texts.index(answer_text(part, part.answer))]}
        else:
            right = {idents[index] for index in indexes(part.answer)}
        assert len(set(texts)) == len(texts) > 1
        assert holds(condition, right)
        for ident in idents:
            assert not holds(condition, right ^ {ident} if is_ticked else {ident} - right)


def test_canvas(export):
    with zipfile.ZipFile(export("canvas", ".zip")) as archive:
        manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
        listed = [file.get("href") for file in manifest.iterfind(".//{*}file")]
        assert sorted([*listed, "imsmanifest.xml"]) == sorted(archive.namelist())
        source = archive.read(listed[0]).decode()
        images = set(re.findall(r"FILEBASE%24/(.*?png)", source))
        assert len(images) >= VARIANTS
        assert all(archive.read(image).startswith(PNG) for image in images)
    quiz = ElementTree.fromstring(source)
    assert quiz.find("{*}assessment").get("title") == "R&D <1> ]]>"
    items = quiz.findall(".//{*}item")
    assert_items_mark_as_the_key_does(
        items, lambda i: i.find(".//{*}respcondition[@continue='No']")
    )


def test_blackboard(export):
    with zipfile.ZipFile(export("blackboard", ".zip")) as archive:
        names = archive.namelist()
        *pools, links = (
            ElementTree.fromstring(archive.read(n)) for n in names if n.endswith(".dat")
        )
        assert (
            len(ElementTree.fromstring(archive.read("imsmanifest.xml")).find("resources"))
            == len(pools) + 1
        )
    items = [item for pool in pools for item in pool.iter("item")]
    assert_items_mark_as_the_key_does(items, lambda item: item.find(".//respcondition"))
    shown = {
        (item.findtext(".//bbmd_asi_object_id"), image)
        for item in items
        for image in re.findall(r"xid-(\d+_1)", "".join(item.itertext()))
    }
    assert shown == {(link.findtext("parentId"), link.findtext("resourceId")) for link in links}
    assert all(f"csfiles/home_dir/__xid-{image}.png.xml" in names for _, image in shown)


def question_of(*parts):
    labelled = tuple(replace(part, label=label) for part, label in zip(parts, "abcd", strict=False))
    prompt = "Given $x$, answer."
    return DrawnQuestion(id="t.q", title="Q", minutes=1, prompt=prompt, parts=labelled, steps=())


def lettered(kind, count, answer, points=1, **fields):
    choices = tuple(f"option {n}" for n in range(count))
    return Part(kind=kind, prompt="Which?", points=points, answer=answer, choices=choices, **fields)


def number(answer, decimals, low, high, **fields):
    accept = (float(low), float(high))
    return Part(
        kind="number",
        prompt="Find it.",
        points=1,
        answer=answer,
        decimals=decimals,
        accept=accept,
        **fields,
    )


def written(platform, *parts):
    """The one question of an export."""
    data = platform.write("T", [Pool("01 t.q", [question_of(*parts)])]).data
    if platform is moodle:
        return ElementTree.fromstring(data).find("question[@type='cloze']")
    with zipfile.ZipFile(BytesIO(data)) as archive:
        (source,) = (text for text in map(archive.read, archive.namelist()) if b"<item " in text)
    return ElementTree.fromstring(source).find(".//{*}item")


def subsets(count):
    return [ticks for size in range(count + 1) for ticks in combinations(range(count), size)]


def moodle_ticks_grade(answers, ticks):
    """The importer scales the right boxes to sum to 1; the grader sums, within 0 and 1."""
    total = sum(share for share, _, _ in answers if share > 0)
    shares = [share / total if share > 0 else share for share, _, _ in answers]
    return round(min(1, max(0, sum(shares[tick] for tick in ticks))), 7)


def labels_of(item):
    labels = item.findall(".//{*}render_choice//{*}response_label")
    return {"".join(label.itertext()): label.get("ident") for label in labels}


TRUE_ONES = [(4, ()), (4, (2,)), (4, (0, 1, 3)), (4, (0, 1, 2, 3)), (2, (0,)), (9, (*range(8),))]


@pytest.mark.parametrize(("count", "true"), TRUE_ONES)
def test_in_moodle_any_wrong_tick_earns_nothing(count, true):
    cloze = written(moodle, lettered("multi", count, true))
    ((kind, answers),) = cloze_fields(cloze.findtext("questiontext/text"))
    assert (kind, len(answers), answers[-1][1]) == ("MULTIRESPONSE", count + 1, "None of these")
    right = set(true or [count])
    for ticks in subsets(count + 1):
        expected = len(ticks) / len(right) if right.issuperset(ticks) else 0
        assert moodle_ticks_grade(answers, ticks) == pytest.approx(expected)


@pytest.mark.parametrize(("count", "true"), TRUE_ONES)
def test_in_canvas_only_the_whole_right_set_earns_marks(count, true):
    # Its tick boxes would give (right − wrong ticks) / true choices: 2/3 for all, with 3 of 4.
    part = lettered("multi", count, true)
    item = written(canvas, part)
    assert item.findtext(".//{*}fieldentry") == "multiple_choice_question"
    labels = labels_of(item)
    assert (len(labels), list(labels)[-1]) == (min(2**count, 16), "None of these")
    condition = item.find(".//{*}respcondition[@continue='No']/{*}conditionvar")
    paid = [text for text, ident in labels.items() if holds(condition, {ident})]
    assert paid == [answer_text(part, true) if true else "None of these"]


@pytest.mark.parametrize(("count", "true"), TRUE_ONES)
def test_in_blackboard_only_the_whole_right_set_earns_marks(count, true):
    item = written(blackboard, lettered("multi", count, true))
    assert item.findtext(".//bbmd_questiontype") == "Multiple Answer"
    assert item.findtext(".//bbmd_partialcredit") == "false"
    assert list(labels_of(item))[count:] == ["None of these"]
    idents, condition = list(labels_of(item).values()), item.find(".//conditionvar")
    paid = [ticks for ticks in subsets(count + 1) if holds(condition, {idents[n] for n in ticks})]
    assert paid == [true or (count,)]


@pytest.mark.parametrize("kind", ["order", "match"])
def test_moodle_names_the_mistake_behind_a_whole_answer(kind):
    mistakes = (WrongAnswer(name="took y ~ x for #1", answer=(3, 1, 0, 2)),)
    items = tuple("wxyz") if kind == "match" else ()
    part = lettered(kind, 4, (2, 0, 1, 3), mistakes=mistakes, items=items)
    ((_, answers),) = cloze_fields(written(moodle, part).findtext("questiontext/text"))
    named = [(text, html.unescape(why.replace(r"\#", "#"))) for _, text, why in answers if why]
    assert named == [(answer_text(part, (3, 1, 0, 2)), "The likely mistake: took y ~ x for #1.")]


def test_moodle_names_the_mistake_behind_a_set_of_ticks():
    part = lettered("multi", 4, (0,), mistakes=(WrongAnswer(name="reversed it", answer=(1, 2)),))
    feedback = written(moodle, part).findtext("generalfeedback/text")
    assert "If you ticked B, C, the likely mistake: reversed it." in feedback


@pytest.mark.parametrize(
    ("points", "weights", "advice"),
    [
        ((1, 2), [1, 2], None),
        ((2, 4, 2), [2, 4, 2], None),
        ((1.5, 1.5), [2, 2], "3\xa0marks"),
        ((0.5, 1), [1, 2], "1.5\xa0marks"),
        ((0.33, 0.67), [33, 67], "1\xa0mark"),
    ],
)
def test_moodle_gives_each_part_its_marks_or_says_what_to_set(points, weights, advice):
    parts = [lettered("order", 6, (5, 0, 1, 2, 3, 4), points=each) for each in points]
    text = written(moodle, *parts).findtext("questiontext/text")
    assert list(map(int, re.findall(r"\{(\d+):", text))) == weights
    notes = " ".join(moodle.write("T", [Pool("01 t.q", [question_of(*parts)])]).notes)
    assert re.findall(r"set 01 t.q to (\S+\smarks?)", notes) == [advice] * bool(advice)


NUMBERS = [
    (4.24, 2, None, "4.235", "4.245"),
    (-7, None, None, "-7", "-7"),
    (1.23e-7, 9, 3, "1.225e-7", "1.235e-7"),
    (-4.5e-19, 20, 2, "-4.55e-19", "-4.45e-19"),
    (1.1e15, -14, 2, "1.05e15", "1.15e15"),
    (6.02e23, -21, 3, "6.015e23", "6.025e23"),
    (2**70, None, None, 2**70, 2**70),
]


@pytest.mark.parametrize("platform", [moodle, canvas, blackboard])
@pytest.mark.parametrize(("answer", "decimals", "figures", "low", "high"), NUMBERS)
def test_a_number_of_any_size_keeps_its_range_and_says_how_to_type_it(
    platform, answer, decimals, figures, low, high
):
    item = written(platform, number(answer, decimals, low, high, figures=figures))
    text = "".join(
        item.find("{*}questiontext" if platform is moodle else "{*}presentation").itertext()
    )
    assert "no fraction, comma, % sign or unit" in text
    if platform is moodle:
        ((_, answers),) = cloze_fields(text)
        centre, tolerance = map(Decimal, answers[-1][1].split(":"))
        ends = [centre - tolerance, centre + tolerance]
    else:
        ends = [Decimal(item.findtext(f".//{{*}}{tag}")) for tag in ("vargte", "varlte")]
        if platform is canvas:
            assert ends[0] <= round(sum(ends) / 2, 4) <= ends[1]
        for verb, factor in re.findall(r"(multiply|divide) it by (\d+)", text):
            ends = [end / int(factor) if verb == "multiply" else end * int(factor) for end in ends]
    assert ends == [Decimal(low), Decimal(high)]


@pytest.mark.parametrize("platform", [moodle, canvas, blackboard])
def test_maths_stays_in_its_sentence(platform):
    assert r"Given \(x\), answer." in "".join(written(platform, number(1, 0, 0.5, 1.5)).itertext())
