"""The cosine similarity of documents, which compares their mix of words and not their length."""

from quizsmith import ANSWER, Draw, Problem, question, stated, table
from quizsmith.methods.similarity import documents

from ._documents import COLLECTIONS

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
        "Says that P lacks the word, so Q grows longer (or less like P) with no more overlap.",
    ),
    (
        'every "{word}" is deleted from Q',
        "rises",
        'P never uses "{word}", so the dot product is unchanged, while Q\'s length shrinks.',
        "Says that P lacks the word, so Q gets shorter (or more like P) with no less overlap.",
    ),
)


@question("similarity.cosine", title="Cosine similarity", minutes=7)
def cosine(draw: Draw) -> Problem:
    collection = draw.choice(COLLECTIONS)
    words, noun = sorted(collection.words.split()), collection.document
    absent = draw.integer(0, len(words) - 1)
    counts = {name: draw.integers(len(words), 0, 6) for name in "PQR"}
    counts["P"] = draw.integers(len(words), 1, 5)
    counts["P"][absent], counts["Q"][absent] = 0, draw.integer(1, 4)
    counts["R"][absent] = draw.integer(1, 4)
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
