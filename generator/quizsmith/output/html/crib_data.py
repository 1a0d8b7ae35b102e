"""What the drill page needs to set a crib sheet."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from quizsmith.output.figures.svg import svg
from quizsmith.output.html.for_browser import ForBrowser
from quizsmith.output.html.templates import environment
from quizsmith.output.terminal.questions import inline as as_text
from quizsmith.record.crib import CribEntry
from quizsmith.record.exam import Paper

# A browser would end a line between a formula's runs, or before the punctuation after it.
_FORMULA = re.compile(r"<math.*?</math>(?:<wbr><math.*?</math>)*(?:[:;,.]\xa0?)?")


def crib_data(
    entries: Sequence[CribEntry], pages: int = 2, paper: Paper = "letter"
) -> dict[str, Any]:
    """The page's `DATA.crib`. `pages` and `paper` are a scope's `crib_pages` and `paper`."""
    return {"pages": pages, "paper": paper, "entries": list(map(_entry, entries))}


def _entry(entry: CribEntry) -> dict[str, Any]:
    html = str(_macros().crib_entry(entry))
    return {
        "key": f"{entry.topic}|{entry.title}",
        "topic": entry.topic,
        "title": as_text(entry.title).plain,
        "questions": entry.questions,
        "html": _FORMULA.sub(r'<span class="whole">\g<0></span>', html),
    }


@cache
def _macros() -> Any:
    made = environment(ForBrowser())
    made.filters["svg"] = svg
    return made.get_template("solution.html").module
