"""What the drill page needs to set a crib sheet."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

from quizsmith.output.figures.svg import svg
from quizsmith.output.html.crib_text import UnbrokenSigns
from quizsmith.output.html.for_browser import ForBrowser
from quizsmith.output.html.templates import environment
from quizsmith.output.terminal.questions import inline as as_text
from quizsmith.record.crib import CribEntry
from quizsmith.record.exam import Paper

# A browser would end a line on either side of any MathML, even at a no-break space.
_WORD_OR_TAG = re.compile(r"((?:<math.*?</math>|<wbr>|[^< \n\u2002\u2003])+)|<[^>]*>")


class _CribWriter(UnbrokenSigns, ForBrowser):
    pass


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
        "html": _WORD_OR_TAG.sub(_kept_whole, html),
    }


def _kept_whole(found: re.Match[str]) -> str:
    return f'<span class="whole">{found[0]}</span>' if "<math" in (found[1] or "") else found[0]


@cache
def _macros() -> Any:
    made = environment(_CribWriter())
    made.filters["svg"] = svg
    return made.get_template("solution.html").module
