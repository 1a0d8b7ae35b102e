"""Each export is read back by its format's rules, with no code from its writer."""

import base64
import html
import re
import zipfile
from xml.etree import ElementTree

import pytest

from quizsmith.questions.bank import built_in
from quizsmith.record.question import answer_text, indexes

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
    return [built_in().question(id).sample("export 1 0", n).record() for n in range(VARIANTS)]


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
            credit, rest = re.fullmatch(r"(=|%\d+%)(.*)", alternative, re.DOTALL).groups()
            answer, *feedback = re.split(r"(?<![\\&])#", rest, maxsplit=1)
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
            is_menus = part.kind in ("order", "match")
            for right in [(i,) for i in part.answer] if is_menus else [indexes(part.answer)]:
                _, answers = next(fields)
                assert [share for share, _, _ in answers] == [
                    i in right for i in range(len(part.choices))
                ]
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
        if part.kind in ("order", "match"):
            right = {idents[texts.index(answer_text(part, part.answer))]}
        else:
            right = {idents[index] for index in indexes(part.answer)}
        assert len(set(texts)) == len(texts) > 1
        assert holds(condition, right)
        for ident in idents:
            assert not holds(
                condition, right ^ {ident} if part.kind == "multi" else {ident} - right
            )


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
