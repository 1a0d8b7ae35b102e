"""Every computed part has a hint, and no hint shows an answer."""

from collections.abc import Iterator

from quizsmith.output.text.hints import ladder, rungs
from quizsmith.questions.contract.one_draw import Fault
from quizsmith.record.question import DrawnQuestion

_REMEDY = "Work it out with a formula, say how in words with no numbers, or name a likely mistake"


def faults(question: DrawnQuestion) -> Iterator[Fault]:
    """The drill withholds a hint that shows an answer, so that is a fault if it leaves none."""
    for part in question.parts:
        if not part.step or ladder(question, part):
            continue
        if any(rungs(question, part)):
            yield "hint shows", f"every hint for part {part.label} shows an answer. {_REMEDY}"
        else:
            yield "no hint", f"part {part.label} has no hint. {_REMEDY}"
