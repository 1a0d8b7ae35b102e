"""The cosine similarity of documents, which compares their mix of words and not their length."""

import math

from quizsmith import ANSWER, Draw, Problem, question, stated, table
from quizsmith.methods.similarity import documents

from ._documents import COLLECTIONS

_TRIES = 60

# A change to Q, the effect on its cosine with P, the model's reason, and the marking point.
CHANGES = (
    (
        "Q's text is pasted in twice, so that all its counts double",
        "stays the same",
        "The dot product and Q's length both double, so the ratio is unchanged: Q has the same "
        "mix of words.",
        "Says that the mix (or direction) is unchanged, or that the factor of 2 cancels.",
    ),
    (
        'Q uses "{word}" five more times',
        "falls",
        'P never uses "{word}", so the dot product is unchanged, while Q\'s length grows.',
        "Says that P lacks the word, or that Q grows longer with the same dot product.",
    ),
    (
        'every "{word}" is deleted from Q',
        "rises",
        'P never uses "{word}", so the dot product is unchanged, while Q\'s length shrinks.',
        "Says that P lacks the word, or that Q gets shorter with the same dot product.",
    ),
)


def word_counts(draw: Draw, words: int, absent: int) -> dict[str, list[int]]:
    """Q and R use the word at `absent`, and P does not."""
    counts = {"P": draw.integers(words, 1, 5)} | {name: draw.integers(words, 0, 6) for name in "QR"}
    for name, row in counts.items():
        row[absent] = 0 if name == "P" else draw.integer(1, 4)
    return counts


def dot_product_misleads(counts: dict[str, list[int]]) -> bool:
    q, r = (sum(x * y for x, y in zip(counts["P"], counts[name], strict=True)) for name in "QR")
    return (q - r) * (q / math.hypot(*counts["Q"]) - r / math.hypot(*counts["R"])) < 0


@question("similarity.cosine", title="Cosine similarity", minutes=7)
def cosine(draw: Draw) -> Problem:
    collection = draw.choice(COLLECTIONS)
    words, noun = sorted(collection.words.split()), collection.document
    absent = draw.integer(0, len(words) - 1)
    should_mislead = draw.chance()
    tries = (word_counts(draw, len(words), absent) for _ in range(_TRIES))
    counts = next((each for each in tries if dot_product_misleads(each) == should_mislead), {})
    draw.require(counts, "the larger dot product is no guide to the larger cosine")
    draw.require(all(row.count(0) <= 1 for row in counts.values()), "each uses most of the words")
    problem = stated(
        f"""
        {collection.owner} compares three {noun}s by how often each uses four words. Use
        these counts as they are, with no weights.
        """,
        table([noun.capitalize(), *words], [[name, *row] for name, row in counts.items()]),
    )
    work = problem.solve(documents.most_like, counts, "P")
    to_q, to_r = work["cosine:P and Q"], work["cosine:P and R"]
    draw.require(max(to_q - to_r, to_r - to_q) > 0.04, "one is clearly more like P")
    problem.ask("Find the dot product of P and Q.", work["dot:P and Q"], bounds=(0, None))
    problem.ask(
        "Find the cosine similarity of P and Q.",
        to_q,
        decimals=2,
        bounds=(0, 1),
        meaning=f"They score {ANSWER}, where 1 means the same mix of words and 0 none in common.",
    )
    problem.ask_which(
        f"By cosine similarity, which {noun} is more like P?",
        work.decision("nearest"),
        shuffle=False,
    )
    change, effect, why, point = (text.format(word=words[absent]) for text in draw.choice(CHANGES))
    problem.explain(
        f"Suppose that {change}. What happens to the cosine similarity of P and Q? Explain "
        "without calculating.",
        f"It {effect}. {why}",
        marking=[f"Says that it {effect}.", point],
        points=2,
    )
    return problem
