"""Both coefficients on the same yes/no records, where they may pick different neighbours."""

from fractions import Fraction
from itertools import product

from quizsmith import Degenerate, Draw, Mistake, Problem, Working, counted, question, stated, table
from quizsmith.methods import similarity

from ._baskets import CATALOGUES

MATCHING, JACCARD = "Simple matching", "Jaccard"
CLOSE = Fraction(3, 20)
DROPPED_ZEROS = Mistake("left the shared 0s out of the matches")
AS_DISTANCES = Mistake("took the smaller coefficients, as if they were distances")

# Who keeps the records, what a 1 and a 0 mean, and what the numbered columns are.
BALLOTS = (
    ("A town council", "councillor", "voted for", "voted against", "motion"),
    ("A polling firm", "voter", "agreed with", "disagreed with", "statement"),
    ("A film festival", "judge", "liked", "disliked", "film"),
)


def verdict(by_matching: str, by_jaccard: str) -> str:
    return f"{by_matching} by matching, {by_jaccard} by Jaccard"


def both_ways(work: Working, records: similarity.Records) -> None:
    matching, jaccard = {}, {}
    for other in "QR":
        pairs = list(zip(records["P"].values(), records[other].values(), strict=True))
        ones, zeros, of = pairs.count((1, 1)), pairs.count((0, 0)), f"P and {other}"
        matches = work.find(
            f"m:{of}",
            ones + zeros,
            label=f"Matches, {of}",
            how=f"They share a 1 in {counted(ones, 'columns')} "
            f"and a 0 in {counted(zeros, 'columns')}",
            symbol="m",
            mistakes={DROPPED_ZEROS: ones},
        )
        matching[other] = work.step(similarity.MATCHING, of=of, m=matches, p=len(pairs))
        either = work.find(
            f"either:{of}",
            len(pairs) - zeros,
            label=f"Columns with a 1 in either, {of}",
            how=f"Of the {len(pairs)}, leave out the {zeros} with a shared 0",
            symbol=similarity.JACCARD.symbols["either"],
        )
        jaccard[other] = work.step(
            similarity.JACCARD, of=of, both=ones, either=either, p=len(pairs)
        )
    # The right working never ties, but a mistake's may, and then it points to no choice.
    if matching["Q"] == matching["R"] or jaccard["Q"] == jaccard["R"]:
        raise Degenerate("neither measure ties")
    by = min if work.makes(AS_DISTANCES) else max
    work.decide(
        "nearer",
        verdict(by("QR", key=matching.__getitem__), by("QR", key=jaccard.__getitem__)),
        among=[verdict(*picks) for picks in product("QR", repeat=2)],
        label="More like P",
        because="the larger coefficient marks the more similar pair",
    )


def patterns(draw: Draw, p: int) -> list[list[int]]:
    """Three rows. The measures disagree on which is more like the first, or both are close."""
    size, disagree = draw.integer(3, p // 2), draw.chance(0.65)
    options = list(product(range(1, size + 1), range(p - size)))
    options.remove((size, 0))
    # Each option is the 1s shared with the first row, and the 1s where it has none.
    pairs = []
    for (a, b), (c, d) in product(options, repeat=2):
        match_gap, jaccard_gap = (a - b) - (c - d), Fraction(a, size + b) - Fraction(c, size + d)
        agreement = match_gap * jaccard_gap
        is_close = abs(match_gap) == 1 and abs(jaccard_gap) <= CLOSE
        if (agreement < 0) if disagree else (agreement > 0 and is_close):
            pairs.append(((a, b), (c, d)))
    places = draw.shuffled(range(p))
    ones, zeros = places[:size], places[size:]
    others = [draw.pick(ones, a) + draw.pick(zeros, b) for a, b in draw.choice(pairs)]
    return [[int(place in row) for place in range(p)] for row in (ones, *others)]


@question(
    "similarity.matching-vs-jaccard", title="Matching against Jaccard", minutes=6, level="hard"
)
def matching_vs_jaccard(draw: Draw) -> Problem:
    p = draw.once("dimensions", range(9, 13))
    rows = dict(zip("PQR", patterns(draw, p), strict=True))
    if draw.chance():
        owner, subject, yes, no, noun = draw.choice(BALLOTS)
        aim = f"Every {subject} took a side on every {noun}, and either side counts as a view."
        right, wrong = MATCHING, {JACCARD: "treated a 0 as an absence, though it is a view"}
        why = f"If two {subject}s both {no} a {noun}, they share a view. Only matching counts it."
    else:
        shop = draw.choice(CATALOGUES)
        owner, subject, noun = shop.owner, shop.subject, shop.noun
        yes, no = f"has {shop.verb}", f"has not {shop.verb}"
        aim = f"The full table has dozens of {noun}s, and nearly all of its entries are 0."
        right, wrong = JACCARD, {MATCHING: "took shared absences as evidence of likeness"}
        why = f"Shared 0s would make any two {subject}s look alike, and Jaccard ignores them."
    lack = no.replace("has", "have")
    problem = stated(
        f"""
        {owner} compares three {subject}s on {p} numbered {noun}s. A 1 means that
        the {subject} {yes} the {noun}, and a 0 that they {lack} it.
        """,
        table(
            [noun.capitalize(), *range(1, p + 1)], [[label, *row] for label, row in rows.items()]
        ),
    )
    records = {label: {str(i): x for i, x in enumerate(row)} for label, row in rows.items()}
    work = problem.solve(both_ways, records)
    problem.ask(
        "Find the simple matching coefficient of P and Q.",
        work["SMC:P and Q"],
        decimals=2,
        bounds=(0, 1),
    )
    problem.ask(
        "Find the Jaccard coefficient of P and Q.",
        work["J:P and Q"],
        decimals=2,
        bounds=(0, 1),
        meaning="Jaccard leaves out the columns in which both have a 0, so it is lower than the "
        "matching coefficient.",
    )
    problem.ask_which(
        "By each measure, is Q or R more like P?",
        work.decision("nearer"),
        points=2,
        shuffle=False,
    )
    problem.choose(
        f"{aim} Which measure suits such data better?",
        right,
        wrong,
        why=why,
        order=[MATCHING, JACCARD],
    )
    return problem
