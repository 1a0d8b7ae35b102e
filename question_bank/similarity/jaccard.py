"""The Jaccard coefficient and distance of sets, and what moves them."""

from itertools import zip_longest

from quizsmith import Draw, Mistake, Problem, Working, question, stated, table
from quizsmith.methods import similarity

from ._baskets import CATALOGUES

RISES, FALLS, STAYS = "It rises", "It falls", "It stays the same"
GAVE_DISTANCE = Mistake("gave the distance, not the coefficient", "1 - both / either")

# What is added to the records, its effect, why, and the mistake behind each other choice.
CHANGES = (
    (
        "both Q and R have also {verb} {new}",
        RISES,
        "The number in both and the number in either each grow by 1, which raises a share that "
        "is below 1.",
        {STAYS: "thought that adding 1 above and below leaves a fraction unchanged"},
    ),
    (
        "Q, but not R, has also {verb} {new}",
        FALLS,
        "The number in either grows by 1, and the number in both does not.",
        {STAYS: "looked only at the shared items"},
    ),
    (
        "the list gains ten more {noun}s, which neither Q nor R has {verb}",
        STAYS,
        "Jaccard ignores joint absences, so neither of its counts changes.",
        {
            RISES: "counted joint absences as matches",
            FALLS: "kept joint absences in the denominator",
        },
    ),
)


def coefficient_and_distance(work: Working, baskets: similarity.Records) -> None:
    similarity.jaccard(work, baskets, "P", "Q", mistakes=[GAVE_DISTANCE])
    similarity.jaccard_distance(work, baskets, "P", "R")


@question("similarity.jaccard", title="Jaccard coefficient and distance", minutes=4)
def jaccard(draw: Draw) -> Problem:
    catalogue = draw.choice(CATALOGUES)
    items = catalogue.items.split()
    new, common, *rest = draw.pick(items, 10)
    held = {label: {common, *draw.pick(rest, draw.integer(2, 5))} for label in "PQR"}
    draw.require(len(set(map(frozenset, held.values()))) == 3, "the three sets differ")
    baskets = {label: {item: item in own for item in items} for label, own in held.items()}
    problem = stated(
        """
        {{ c.owner }} keeps a list of {{ p }} {{ c.noun }}s, and records which of them each
        {{ c.subject }} has {{ c.verb }}.
        """,
        table(
            [f"{catalogue.subject.capitalize()} {label}" for label in held],
            zip_longest(*map(sorted, held.values()), fillvalue=""),
        ),
        c=catalogue,
        p=len(items),
    )
    work = problem.solve(coefficient_and_distance, baskets)
    for pair in ("P and Q", "P and R"):
        draw.require(2 * work[f"J:{pair}"] != 1, "the distance differs from the coefficient")
    draw.require(work["J:P and Q"] != work["J:P and R"], "the two coefficients differ")
    problem.ask(
        "Find the Jaccard coefficient of P and Q.",
        work["J:P and Q"],
        decimals=2,
        points=2,
        bounds=(0, 1),
        meaning=f"P and Q share {work['both:P and Q']} of the {work['either:P and Q']} "
        "{{ c.noun }}s that at least one of them has {{ c.verb }}.",
    )
    problem.ask(
        "Find the Jaccard distance between P and R.",
        work["d:P and R"],
        decimals=2,
        points=2,
        bounds=(0, 1),
        meaning="Of the {{ c.noun }}s that P or R has {{ c.verb }}, this is the share that only "
        "one of them has {{ c.verb }}.",
    )
    change, effect, why, mistakes = draw.choice(CHANGES)
    problem.choose(
        f"Suppose that {change.format(new=new, noun=catalogue.noun, verb=catalogue.verb)}. "
        "What happens to the Jaccard coefficient of Q and R?",
        effect,
        mistakes,
        why=why,
        order=[RISES, FALLS, STAYS],
    )
    return problem
