"""Moodle XML: a category for each question, holding its variants as cloze questions."""

import base64
import math
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from quizsmith.output.platforms._content import (
    Content,
    Element,
    Export,
    Pool,
    add,
    written_parts,
    xml,
)
from quizsmith.output.platforms._numbers import HOW_TO_TYPE, accepted_range, as_asked, digits
from quizsmith.output.platforms._whole_answers import (
    NONE_OF_THESE,
    lettered_lists,
    whole_answers,
)
from quizsmith.output.text.phrases import marks
from quizsmith.record.question import CHOICE_LETTERS, DrawnQuestion, Part, answer_text, indexes

SUFFIX = ".xml"

_HOW_TO_TYPE_POWERS = (
    "For 2.5 × 10<sup>8</sup> you may type 2.5e8, and for 2.5 × 10<sup>−8</sup>, 2.5e-8."
)


def write(title: str, pools: Sequence[Pool]) -> Export:
    content = Content(r"\({}\)", "@@PLUGINFILE@@/{}.png")
    quiz = Element("quiz")
    notes = written_parts(pools)
    for pool in pools:
        if parts := _marked_parts(pool.variants[0]):
            # A slash would start a subcategory; doubled, it stands for itself.
            path = f"$course$/top/{title.replace('/', '//')}/{pool.name}"
            add(add(quiz, "question", type="category"), "category/text", path)
            for number, question in enumerate(pool.variants, start=1):
                _add_cloze(quiz, f"{pool.name} #{number}", question, content)
            notes += _notes(pool, parts)
    return Export(xml(quiz), notes)


def _marked_parts(question: DrawnQuestion) -> list[Part]:
    return [part for part in question.parts if part.kind != "text"]


def _notes(pool: Pool, parts: Sequence[Part]) -> Iterator[str]:
    for part in parts:
        if part.kind in ("order", "match"):
            label = f" ({part.label})" if len(pool.variants[0].parts) > 1 else ""
            yield f"Asked {pool.name}{label} as a multiple choice among whole answers."
    total, default = sum(part.points for part in parts), sum(_weights(parts))
    if not math.isclose(total, default, abs_tol=1e-3):
        yield (
            f"In the quiz, set {pool.name} to {marks(total)}. Moodle gives each part a whole "
            f"number of marks, so it will suggest {default}."
        )


def _weights(parts: Sequence[Part]) -> list[int]:
    """The parts' marks if all are whole, as a field's must be; or the nearest in their ratio."""
    shares = [Fraction(part.points or 1).limit_denominator(100) for part in parts]
    scale = math.lcm(*(share.denominator for share in shares))
    unit = Fraction(math.gcd(*(int(share * scale) for share in shares)), scale)
    return [int(share / unit) * max(1, round(unit)) for share in shares]


def _add_cloze(quiz: Element, name: str, question: DrawnQuestion, content: Content) -> None:
    parts = _marked_parts(question)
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
        labelled(part, _asked(question, part, weight, content))
        for part, weight in zip(parts, _weights(parts), strict=True)
    )
    add_html("questiontext", content.stem(question) + "".join(asked))
    solved = (labelled(p, content.solution(question, p) + _wrong_ticks(p, content)) for p in parts)
    add_html("generalfeedback", "".join(solved))


def _asked(question: DrawnQuestion, part: Part, weight: int, content: Content) -> str:
    def field(kind: str, answers: Iterable[str]) -> str:
        return f"{{{weight}:{kind}:{'~'.join(answers)}}}"

    prompt = str(content.block(part.prompt))
    if part.kind == "number":
        box = field("NUMERICAL", _numbers(part, content))
        is_long = (
            part.figures
            or not -3 < (part.decimals or 0) < 6
            or abs(accepted_range(part)[0]) >= 10**9
        )
        how = f"{HOW_TO_TYPE} {_HOW_TO_TYPE_POWERS}" if is_long else HOW_TO_TYPE
        return f"{prompt}<p>{how}</p><p>{box} {content.inline(part.unit)}</p>"
    right = indexes(part.answer)
    options = [f"{CHOICE_LETTERS[i]}. {content.option(c)}" for i, c in enumerate(part.choices)]
    if part.kind == "multi":
        # One wrong tick cancels all the right ones. Moodle stops a field's mark at 0.
        boxes = (
            f"{'=' if i in (right or [len(options)]) else '%-100%'}{_escaped(text)}"
            for i, text in enumerate([*options, NONE_OF_THESE])
        )
        return f"{prompt}<p>{field('MULTIRESPONSE', boxes)}</p>"
    texts: dict[tuple[int, ...], str]
    if part.kind == "choice":
        kind, texts = "MULTICHOICE_V", {(i,): text for i, text in enumerate(options)}
    else:
        # A menu for each place would need a whole mark each, and could name no mistake.
        kind, texts = "MULTICHOICE", whole_answers(question, part)
        prompt += lettered_lists(part, content)
    named = {indexes(m.answer): _feedback(m.name, content) for m in part.mistakes}
    answers = (
        f"{'=' if answer == right else '%0%'}{_escaped(text)}{named.get(answer, '')}"
        for answer, text in texts.items()
    )
    return f"{prompt}<p>{field(kind, answers)}</p>"


def _numbers(part: Part, content: Content) -> Iterator[str]:
    """The first that matches counts. A tolerance is the same each way, so the range is a second."""

    def within(centre: Fraction, tolerance: Fraction) -> str:
        return f"{digits(centre)}:{digits(tolerance)}"

    low, high = accepted_range(part)
    answer, half = as_asked(part, part.answer)
    yield f"={within(answer, min(half, answer - low, high - answer))}"
    if low < high:
        yield f"%100%{within((low + high) / 2, (high - low) / 2)}"
    for mistake in part.mistakes:
        yield f"%0%{within(*as_asked(part, mistake.answer))}{_feedback(mistake.name, content)}"


def _feedback(name: str, content: Content) -> str:
    return f"#The likely mistake: {_escaped(content.inline(name))}."


def _wrong_ticks(part: Part, content: Content) -> str:
    """Moodle has feedback for one box but not for a set of them, so these follow the solution."""
    return "".join(
        f"<p>If you ticked {answer_text(part, mistake.answer)}, the likely mistake: "
        f"{content.inline(mistake.name)}.</p>"
        for mistake in part.mistakes
        if part.kind == "multi"
    )


def _escaped(html: str) -> str:
    """Inside a field, Moodle decodes entities once, and these three marks end an answer."""
    escaped = str(html).replace("~", "&#126;").replace("&", "&amp;")
    return escaped.replace("}", r"\}").replace("#", r"\#")
