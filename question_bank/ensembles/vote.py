"""Majority vote against mean probability."""

from quizsmith import Draw, Exact, Option, Problem, given, question, table
from quizsmith.methods import ensembles


@question(
    "ensembles.vote",
    title="Majority vote and mean probability",
    minutes=3,
    level="intro",
    options={"trees": Option("how many trees", (5, 7, 9, 11))},
)
def vote(draw: Draw, trees: int | None) -> Problem:
    story = draw.story()
    classes = [level.capitalize() for level in story.outcome.levels]
    trees = trees or draw.once("trees", (5, 7, 9))
    most = trees // 2 + draw.choice((1, 1, 2) if trees > 5 else (1,))
    # A hesitant majority can be outweighed by a confident minority.
    majority, minority = ((2, 16), (20, 46)) if draw.chance(0.6) else ((4, 42), (2, 26))
    side = draw.sign()
    leanings = [side * draw.integer(*majority) for _ in range(most)]
    leanings += [-side * draw.integer(*minority) for _ in range(trees - most)]
    draw.require(abs(sum(leanings)) >= 2 * trees, "the mean is clear of 0.5")
    probabilities = [Exact(50 + leaning, 100) for leaning in draw.shuffled(leanings)]
    problem = story.problem(
        """
        {{ owner }} bags {{ trees }} classification trees to predict whether a
        {{ subject }} {{ outcome.levels | listed("or") }}. For one {{ subject }},
        the trees give these probabilities of “{{ first }}”. Use a cut-off of 0.5 throughout.
        """,
        table(
            ["Tree", *range(1, trees + 1)], [["Probability", *(given(p, 2) for p in probabilities)]]
        ),
        trees=trees,
        first=classes[0],
    )
    work = problem.solve(ensembles.combine, probabilities, classes)
    by_vote, by_mean = work.decision("by vote"), work.decision("by mean")
    problem.ask(f"How many trees vote for “{classes[0]}”?", work["votes"], bounds=(0, trees))
    problem.ask_which(
        "Which class does the majority vote predict?", by_vote, points=0.5, shuffle=False
    )
    problem.ask(
        f"Find the mean probability of “{classes[0]}”.", work["average"], decimals=3, bounds=(0, 1)
    )
    problem.ask_which(
        "Which class does the mean probability predict?",
        by_mean,
        points=0.5,
        shuffle=False,
        meaning=f"The two rules agree on this {story.subject}. They need not, as a vote ignores "
        "how sure each tree is."
        if by_vote.pick == by_mean.pick
        else f"The two rules disagree on this {story.subject}. The trees in the minority are surer "
        "on average, and a vote ignores that.",
    )
    return problem
