"""The information gain and gain ratio of a three-way split, against a two-way rival."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from quizsmith import (
    ANSWER,
    Degenerate,
    Draw,
    Mistake,
    Number,
    Problem,
    Working,
    fixed,
    question,
    rounded,
    size,
    stated,
    table,
)
from quizsmith.methods.trees.gain import GAIN_RATIO, gain_ratio


@dataclass(frozen=True)
class Setting:
    owner: str
    subject: str
    classes: tuple[str, str]
    predictor: str
    levels: tuple[str, str, str]
    """The first class gets rarer from each level to the next."""
    rival: str


SETTINGS = (
    Setting("A phone company", "customer", ("cancelled", "stayed"), "contract",
            ("monthly", "yearly", "two-year"), "payment method"),
    Setting("A lender", "loan", ("defaulted", "were repaid"), "credit rating",
            ("poor", "fair", "good"), "home ownership"),
    Setting("A hospital", "patient", ("were admitted", "went home"), "triage level",
            ("urgent", "standard", "minor"), "mode of arrival"),
    Setting("An airline", "flight", ("were late", "were on time"), "weather",
            ("snow", "rain", "clear"), "time of day"),
    Setting("A college", "student", ("passed", "failed"), "attendance",
            ("high", "medium", "low"), "mode of study"),
    Setting("An online shop", "visitor", ("bought", "did not buy"), "source",
            ("email", "search", "banner"), "device"),
)  # fmt: skip


def divide(draw: Draw, n: int) -> list[list[int]]:
    """Three branches of unlike size, with a falling share of the first class. One is pure."""
    small, middle = draw.integer(4, n // 4), draw.integer(n // 4 + 1, n // 3)
    pure, *mixed = [small, *draw.shuffled([middle, n - small - middle])]
    firsts = [draw.integer(1, rows - 1) for rows in mixed]
    branches = [[first, rows - first] for first, rows in zip(firsts, mixed, strict=True)]
    branches.append(draw.choice(([pure, 0], [0, pure])))
    return sorted(branches, key=lambda counts: counts[1] / sum(counts))


def rival_split(draw: Draw, totals: Sequence[int], gain: Number, ratio: Number) -> list[Number]:
    """The gain and split information of a real two-way split, whose gain is the smaller."""
    wins = draw.chance()
    sides = list(product(*(range(1, total) for total in totals)))
    for left in draw.shuffled(sides):
        right = [total - count for total, count in zip(totals, left, strict=True)]
        work = Working()
        own_gain, own_ratio = gain_ratio(work, {"left": left, "right": right})
        is_close = 0.025 <= size(own_ratio - ratio) <= 0.1
        if is_close and 0.05 < own_gain < gain - 0.01 and (own_ratio > ratio) == wins:
            return [rounded(own_gain, 3), rounded(own_gain / own_ratio, 3)]
    raise Degenerate("some two-way split is a close rival")


def solve(
    work: Working, setting: Setting, branches: Mapping[str, Sequence[int]], rival: Sequence[Number]
) -> None:
    _, ratio = gain_ratio(work, branches)
    other = work.step(GAIN_RATIO, of=setting.rival, gain=rival[0], S=rival[1])
    names = setting.predictor.capitalize(), setting.rival.capitalize()
    work.compare(
        "predictor",
        ratio,
        other,
        above=names[0],
        below=names[1],
        label="Split taken",
        because="its gain ratio is the higher",
        mistakes={Mistake("compared the gains, not the gain ratios"): names[0]},
    )


@question("trees.information-gain", title="Information gain and gain ratio", minutes=9)
def information_gain(draw: Draw) -> Problem:
    setting = draw.choice(SETTINGS)
    n = draw.choice((20, 24, 25, 30, 32, 36, 40))
    counts = divide(draw, n)
    totals = [sum(column) for column in zip(*counts, strict=True)]
    draw.require(0.2 <= min(totals) / n <= 0.44, "the node is mixed, but not evenly")
    branches = dict(zip(setting.levels, counts, strict=True))
    gain, ratio = gain_ratio(Working(), branches)
    draw.require(gain >= 0.12, "the split is of some use")
    rival = rival_split(draw, totals, gain, ratio)
    subject, predictor = setting.subject, setting.predictor
    problem = stated(
        rf"""
        {setting.owner} grows a classification tree. One node holds the {n} {subject}s below. A
        split on {predictor} has one branch for each level.

        Entropy in bits is $-\sum p \log_2 p$, with $0 \log_2 0 = 0$. *Information gain* is the
        node's entropy minus the size-weighted mean entropy of its branches. *Split information*
        is the entropy of the branches' shares of the rows. *Gain ratio* is gain divided by split
        information.
        """,
        table(
            [predictor.capitalize(), *map(str.capitalize, setting.levels)],
            [
                [name.removeprefix("were ").capitalize(), *row]
                for name, row in zip(setting.classes, zip(*counts, strict=True), strict=True)
            ],
        ),
    )
    work = problem.solve(solve, setting, branches, rival)
    problem.ask(
        "Find the node's entropy before it is split.",
        work["H"],
        decimals=3,
        unit="bits",
        bounds=(0, 1),
    )
    problem.ask(
        f"Find the information gain of the split on {predictor}.",
        work["gain"],
        decimals=3,
        points=2,
        unit="bits",
        bounds=(0, 1),
        meaning=f"Knowing the {predictor} removes {ANSWER} bits of the doubt about the class.",
    )
    problem.ask(
        f"Find the gain ratio of the split on {predictor}.",
        work["ratio"],
        decimals=3,
        points=1.5,
        bounds=(0, 1),
    )
    problem.ask_which(
        f"A two-way split on {setting.rival} has a gain of {fixed(rival[0], 3)} bits and split "
        f"information of {fixed(rival[1], 3)} bits. Which split is better by gain ratio?",
        work.decision("predictor"),
        points=0.5,
    )
    problem.explain(
        f"Each {subject} also has a unique ID. Explain why a split on ID would have the highest "
        "possible gain, and why it would still be a poor choice.",
        f"Each branch would hold one {subject}, so it would be pure and no entropy would be left. "
        f"But a new {subject} has a new ID, so the split predicts nothing. The gain ratio marks "
        "such a split down, as its many branches give it large split information.",
        marking=[
            f"Says that each branch is pure, as it holds one {subject}.",
            f"Says that the split overfits, or is no use for new {subject}s.",
        ],
        points=2,
    )
    return problem
