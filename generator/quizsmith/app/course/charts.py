"""What the marks so far say of a class, ready to chart."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from quizsmith.app.grading.desk import Desk
from quizsmith.marking.analysis import Analysis, Item, analyse

_MOST_BANDS, _MOST_PARTS, _MOST_MISSED = 16, 8, 6
_WELL_DONE = 0.8


@dataclass(frozen=True)
class Findings:
    analysis: Analysis
    bands: list[tuple[float, float, int]]
    """Totals from the first figure to just under the second, and how many. The last has its top."""
    hardest: list[Item]
    titles: dict[str, str]
    """Of each part's question."""
    missed: list[str]
    """The ids of the questions that most need practice, the worst first."""


def findings(desk: Desk) -> Findings:
    found = analyse([script for script in desk.scripts() if script.parts])
    hardest = sorted((i for i in found.items if i.difficulty < 1), key=lambda i: i.difficulty)
    titles = {part.name: part.title for part in desk.parts()}
    spread = bands(found.totals, found.out_of)
    return Findings(found, spread, hardest[:_MOST_PARTS], titles, missed(found.items))


def bands(totals: Sequence[float], out_of: float) -> list[tuple[float, float, int]]:
    if not totals or not out_of:
        return []
    steps = (step * 10**power for power in range(9) for step in (1, 2, 5))
    width = next(step for step in steps if out_of / step <= _MOST_BANDS)
    count = math.ceil(out_of / width)
    counts = Counter(min(int(round(total, 6) // width), count - 1) for total in totals)
    return [(n * width, min((n + 1) * width, out_of), counts[n]) for n in range(count)]


def missed(items: Sequence[Item]) -> list[str]:
    """Those with a part that went badly; or if none did, those on which any marks were lost."""
    shares = defaultdict(list)
    for item in items:
        shares[item.id].append(item.difficulty)
    ranked = sorted(shares, key=lambda id: fmean(shares[id]))
    poor = [id for id in ranked if min(shares[id]) < _WELL_DONE]
    return (poor or [id for id in ranked if min(shares[id]) < 1])[:_MOST_MISSED]
