"""Weigh a document's words by how often it uses them, and how few other documents do."""

from quizsmith import Draw, Problem, counted, question, stated, table
from quizsmith.methods.similarity import documents

from ._documents import COLLECTIONS

RISES, FALLS, STAYS = "It rises", "It falls", "It stays the same"
# For a common, a middling and a rare word: the percentages of documents that may use it, and
# the range of its count. They are set so that any of the three can weigh most.
TIERS = (((25, 30, 40, 50), (5, 9)), ((8, 12, 15, 20), (3, 6)), ((2, 3, 4, 5), (2, 3)))

# A change to the collection, its effect, why, and the mistake behind another choice.
CHANGES = (
    (
        '50 {noun}s are added, none of which uses "{word}"',
        RISES,
        "$N$ grows and df does not, so the word is rarer and its idf is higher.",
        {FALLS: "took a rarer word to matter less", STAYS: "overlooked the change in N"},
    ),
    (
        '50 {noun}s are added, all of which use "{word}"',
        FALLS,
        "A larger share of the collection now uses the word, so its idf is lower.",
        {
            RISES: "took a commoner word to matter more",
            STAYS: "thought that adding 50 above and below leaves a ratio unchanged",
        },
    ),
    (
        'another {noun}, which already uses "{word}", is edited to use it more often',
        STAYS,
        "The df counts documents, not uses, and the count in P has not changed.",
        {FALLS: "took df to count every use of the word"},
    ),
)


@question("similarity.tf-idf", title="Weighting words by tf-idf", minutes=5)
def tf_idf(draw: Draw) -> Problem:
    collection = draw.choice(COLLECTIONS)
    noun, everyday, *words = collection.document, *collection.words.split()
    total = draw.integer(200, 2000, 100)
    counts = {everyday: draw.integer(8, 12)}
    holders = {everyday: total * draw.integer(70, 95, 5) // 100}
    for word, (percentages, count) in zip(words, TIERS, strict=True):
        counts[word] = draw.integer(*count)
        holders[word] = total * draw.choice(percentages) // 100
    asked = draw.choice(words)
    problem = stated(
        rf"""
        {collection.owner} has {total} {noun}s. A word's tf-idf weight in {noun} P is
        $\text{{tf}} \times \text{{idf}}$. Here tf is its count in P, and
        $\text{{idf}} = \log_{{10}}(N / \text{{df}})$, where $N$ is the number of {noun}s
        and df is the number that use the word.
        """,
        table(
            ["Word", "Count in P", f"{noun.capitalize()}s that use it"],
            [[word, counts[word], holders[word]] for word in sorted(counts)],
        ),
    )
    in_order = {word: counts[word] for word in [asked, *sorted(counts)]}
    work = problem.solve(documents.weights, in_order, holders, total)
    *_, runner_up, top = sorted(work[f"w:{word}"] for word in counts)
    draw.require(top - runner_up > 0.15, "one word clearly weighs most")
    problem.ask(f'Find the idf of "{asked}".', work[f"idf:{asked}"], decimals=2)
    problem.ask(f'Find the tf-idf weight of "{asked}" in P.', work[f"w:{asked}"], decimals=2)
    problem.ask_which(
        "Which of the four words has the largest weight in P?",
        work.decision("heaviest"),
        meaning=f'This word best sets P apart. P uses "{everyday}" '
        f"{counted(counts[everyday], 'times')}, but most {noun}s use it, so it weighs little.",
    )
    change, effect, why, mistakes = draw.choice(CHANGES)
    problem.choose(
        f"Suppose that {change.format(noun=noun, word=asked)}. What happens to this word's "
        "weight in P?",
        effect,
        mistakes,
        why=why,
        order=[RISES, FALLS, STAYS],
    )
    return problem
