"""Moodle XML: a category for each question, holding its variants as cloze questions."""

import base64
import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from quizsmith.exchange.platforms._content import (
    Content,
    Element,
    Export,
    Pool,
    add,
    written_parts,
    xml,
)
from quizsmith.exchange.platforms._standalone import for_programs, labelled_lines
from quizsmith.record.question import CHOICE_LETTERS, DrawnQuestion, Part, indexes
from quizsmith.render.phrases import bounds
from quizsmith.solver.numbers import exact

SUFFIX = ".xml"


def write(title: str, pools: Sequence[Pool]) -> Export:
    content = Content(r"\({}\)", "@@PLUGINFILE@@/{}.png")
    quiz = Element("quiz")
    for pool in pools:
        if any(part.kind != "text" for part in pool.variants[0].parts):
            # A slash would start a subcategory; doubled, it stands for itself.
            path = f"$course$/top/{title.replace('/', '//')}/{pool.name}"
            add(add(quiz, "question", type="category"), "category/text", path)
            for number, question in enumerate(pool.variants, start=1):
                _add_cloze(quiz, f"{pool.name} #{number}", question, content)
    return Export(xml(quiz), written_parts(pools))


def _add_cloze(quiz: Element, name: str, question: DrawnQuestion, content: Content) -> None:
    parts = [part for part in question.parts if part.kind != "text"]
    # A field's weight must be whole.
    shares = [Fraction(part.points or 1).limit_denominator(100) / _fields(part) for part in parts]
    scale = math.lcm(*(share.denominator for share in shares))
    cloze = add(quiz, "question", type="cloze")
    add(cloze, "name/text", name)

    def add_html(tag: str, html: str) -> None:
        holder = add(cloze, tag, format="html")
        add(holder, "text", html)
        for image in content.take_images():
            data = base64.b64encode(content.images[image]).decode()
            add(holder, "file", data, name=f"{image}.png", path="/", encoding="base64")

    def labelled(part: Part, html: str) -> str:
        return f"<p><b>({part.label})</b></p>{html}" if len(question.parts) > 1 else html

    asked = (
        labelled(p, _asked(p, int(s * scale), content)) for p, s in zip(parts, shares, strict=True)
    )
    add_html("questiontext", content.stem(question) + "".join(asked))
    add_html("generalfeedback", "".join(labelled(p, content.solution(question, p)) for p in parts))


def _fields(part: Part) -> int:
    return len(indexes(part.answer)) if part.kind in ("order", "match") else 1


def _asked(part: Part, weight: int, content: Content) -> str:
    def field(kind: str, answers: Sequence[str]) -> str:
        return f"{{{weight}:{kind}:{'~'.join(answers)}}}"

    prompt = str(content.block(part.prompt))
    if part.kind == "number":
        box = field("NUMERICAL", list(_numbers(part, content)))
        return f"{prompt}<p>{box} {content.inline(part.unit)}</p>"
    options = list(map(content.option, part.choices))
    if part.kind in ("choice", "multi"):
        named = {m.answer: _feedback(m.name, content) for m in part.mistakes}
        answers = [
            f"{'=' if i in indexes(part.answer) else '%0%'}{CHOICE_LETTERS[i]}. "
            f"{_escaped(text)}{named.get(i, '')}"
            for i, text in enumerate(options)
        ]
        answers += ["=None of these"] * (part.answer == ())
        kind = "MULTICHOICE_V" if part.kind == "choice" else "MULTIRESPONSE"
        return f"{prompt}<p>{field(kind, answers)}</p>"
    # A dropdown cannot show maths, so it holds the letters of a list above it.
    rows = list(map(content.option, part.items)) or [f"Place {n + 1}:" for n in range(len(options))]
    menus = (
        field(
            "MULTICHOICE",
            [f"{'=' if i == right else '%0%'}{CHOICE_LETTERS[i]}" for i in range(len(options))],
        )
        for right in indexes(part.answer)
    )
    return (
        prompt
        + labelled_lines(CHOICE_LETTERS, options)
        + "".join(f"<p>{r} {m}</p>" for r, m in zip(rows, menus, strict=True))
    )


def _numbers(part: Part, content: Content) -> Iterator[str]:
    """The first that matches counts. A tolerance is the same each way, so the range is a second."""
    half = Fraction(0) if part.decimals is None else Fraction(10) ** -part.decimals / 2
    yield f"={for_programs(part.shown)}:{for_programs(half)}"
    if ends := bounds(part):
        low, high = (exact(for_programs(end)) for end in ends)
        yield f"%100%{for_programs((low + high) / 2)}:{for_programs((high - low) / 2)}"
    for mistake in part.mistakes:
        value = f"{for_programs(mistake.shown)}:{for_programs(half)}"
        yield f"%0%{value}{_feedback(mistake.name, content)}"


def _feedback(name: str, content: Content) -> str:
    return f"#The likely mistake: {_escaped(content.inline(name))}."


def _escaped(html: str) -> str:
    """Inside a field, Moodle decodes entities once, and these three marks end an answer."""
    escaped = str(html).replace("&", "&amp;").replace("}", r"\}").replace("#", r"\#")
    return escaped.replace("~", "&#126;")
