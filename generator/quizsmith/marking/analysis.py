"""What a class's marks say of the exam."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import StatisticsError, correlation, fmean, median, stdev

from quizsmith.marking.scripts import Script

_FEWEST_TO_COMPARE = 3
_MISTAKES_LISTED = 12


@dataclass(frozen=True)
class Item:
    name: str
    """By the spec's order of questions."""
    id: str
    answered: int
    difficulty: float
    """The mean share of its marks that was earned: high is easy."""
    discrimination: float | None
    """Its correlation with the rest of the paper."""


@dataclass(frozen=True)
class Group:
    variant: str
    size: int
    mean: float
    margin: float
    """Half the width of a 95% interval, from the spread within all groups."""


@dataclass(frozen=True)
class Analysis:
    out_of: float
    totals: list[float]
    unfinished: int
    items: list[Item]
    mistakes: list[tuple[str, str, int]]
    """The part, the mistake and how many made it."""
    groups: list[Group]
    p_value: float | None
    """Of the one-way ANOVA that the versions are equally hard."""

    @property
    def summary(self) -> tuple[float, float, float]:
        """The mean, median and SD."""
        spread = stdev(self.totals) if len(self.totals) > 1 else 0
        return fmean(self.totals), median(self.totals), spread


def analyse(scripts: Sequence[Script]) -> Analysis:
    shares: dict[tuple[int, str, str], list[tuple[float, float | None]]] = defaultdict(list)
    mistakes: Counter[tuple[str, str]] = Counter()
    by_variant = defaultdict(list)
    out_of = 0.0
    for script in scripts:
        if script.response.version and script.total is not None:
            out_of = max(out_of, script.response.version.points)
            by_variant[script.response.version.variant].append(script.total)
        for marked in script.parts:
            slot, part = marked.question.slot, marked.part
            if marked.marks is not None and part.points and part.ruling == "accept":
                rest = None if script.total is None else script.total - marked.marks
                shares[slot.position + 1, part.label, slot.id].append(
                    (marked.marks / part.points, rest)
                )
            for name in marked.mistake.split("; and ") if marked.mistake else ():
                mistakes[f"{slot.position + 1}{part.label}", name] += 1
    totals = [total for group in by_variant.values() for total in group]
    groups, p_value = _compared(by_variant)
    return Analysis(
        out_of=out_of,
        totals=totals,
        unfinished=len(scripts) - len(totals),
        items=[_item(f"{n}{label}", id, pairs) for (n, label, id), pairs in sorted(shares.items())],
        mistakes=[(part, name, n) for (part, name), n in mistakes.most_common(_MISTAKES_LISTED)],
        groups=groups,
        p_value=p_value,
    )


def _item(name: str, id: str, pairs: Sequence[tuple[float, float | None]]) -> Item:
    whole = [(share, rest) for share, rest in pairs if rest is not None]
    try:
        discrimination = correlation([share for share, _ in whole], [rest for _, rest in whole])
    except StatisticsError:  # Everyone scored alike.
        discrimination = None
    return Item(name, id, len(pairs), fmean(share for share, _ in pairs), discrimination)


def _compared(by_variant: dict[str, list[float]]) -> tuple[list[Group], float | None]:
    from scipy.special import fdtrc, stdtrit

    groups = {v: totals for v, totals in by_variant.items() if len(totals) >= _FEWEST_TO_COMPARE}
    if len(groups) < 2:
        return [], None
    everyone = [total for totals in groups.values() for total in totals]
    spare = len(everyone) - len(groups)
    within = sum((len(totals) - 1) * stdev(totals) ** 2 for totals in groups.values()) / spare
    between = sum(len(t) * (fmean(t) - fmean(everyone)) ** 2 for t in groups.values())
    ratio = between / (len(groups) - 1) / within if within else math.inf if between else 0
    reach = float(stdtrit(spare, 0.975)) * math.sqrt(within)
    found = [Group(v, len(t), fmean(t), reach / math.sqrt(len(t))) for v, t in groups.items()]
    found.sort(key=lambda group: (len(group.variant), group.variant))
    return found, float(fdtrc(len(groups) - 1, spare, ratio))
