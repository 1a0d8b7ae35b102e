"""Describing clusters by their means, one of them a lone outlier."""

from collections.abc import Sequence
from itertools import combinations, product

from quizsmith import Cell, Draw, Measure, Problem, fixed, listed, question, rounded, size, table
from quizsmith.methods.kmeans.profiles import Profile, read_profile

PATTERNS = [
    trio
    for trio in combinations(product((-1, 1), repeat=3), 3)
    if all(len(set(column)) == 2 for column in zip(*trio, strict=True))
]
"""Which of three groups are high and low on three variables. Each variable has some of both."""


def fitted(draw: Draw, measures: Sequence[Measure]) -> Profile:
    """A real fit to three groups low in each range, and one row that is high in all of them.

    That row is at the top of one range, but its largest raw gap tends to be in the widest.
    """
    import numpy as np

    from quizsmith.methods import lloyd

    patterns = draw.choice(PATTERNS)
    lone = draw.rng.uniform(0.65, 0.85, (1, 3))
    lone[0, draw.integer(0, 2)] = draw.rng.uniform(0.95, 1)
    blocks = [
        draw.rng.normal(0.25 + 0.12 * np.array(signs), 0.04, (draw.integer(18, 45), 3))
        for signs in patterns
    ]
    blocks = draw.shuffled([*blocks, lone])
    low, high = np.array([(measure.low, measure.high) for measure in measures]).T
    raw = np.round(low + np.vstack(blocks).clip(0, 1) * (high - low))
    means, sds = raw.mean(axis=0), raw.std(axis=0, ddof=1)
    start = np.cumsum([0, *map(len, blocks[:-1])]).tolist()
    clusters = lloyd.fit((raw - means) / sds, start).last.clusters
    figures = [*lloyd.means(raw, clusters, len(blocks)), means, sds]
    *centres, mean_row, sd_row = ([rounded(float(x), 1) for x in row] for row in figures)
    names = [measure.name for measure in measures]
    return Profile(names, np.bincount(clusters).tolist(), centres, mean_row, sd_row)


@question("kmeans.profile", title="Describing clusters", minutes=5)
def profile(draw: Draw) -> Problem:
    story = draw.story()
    measures = draw.pick(story.measures, 3)
    fit = fitted(draw, measures)
    draw.require(fit.sizes.count(1) == 1, "the outlier stands alone")
    rows: list[list[Cell]] = [
        [f"Cluster {j + 1}", count, *fit.centres[j]] for j, count in enumerate(fit.sizes)
    ]
    rows += [["Overall mean", "", *fit.means], ["Overall SD", "", *fit.sds]]
    problem = story.problem(
        f"""
        {story.owner} applies $k$-means to the z-scores of {sum(fit.sizes)} {story.subjects}.
        The table gives each cluster's size, and its means in the original units.
        """,
        table(["", "Size", *(measure.heading for measure in measures)], rows),
    )
    scored, described = draw.pick([j for j, count in enumerate(fit.sizes) if count > 1], 2)
    variable = draw.integer(0, 2)
    work = problem.solve(read_profile, fit, scored, variable)
    *_, second, first = sorted(size(work[f"z:{name}"]) for name in fit.names)
    draw.require(first - second > 0.4, "one variable is clearly the most unusual")
    z = work["z"]
    problem.ask(
        f"Express cluster {scored + 1}'s mean {fit.names[variable]} as a z-score.",
        z,
        decimals=2,
        meaning=f"The cluster's average {story.subject} is {fixed(size(z), 2)} standard deviations "
        f"{'above' if z > 0 else 'below'} the overall mean.",
    )
    problem.ask_which(
        "One cluster is really an outlier. On which variable is it most unusual?",
        work.decision("cause"),
        meaning=f"One extreme {story.subject} has used up a cluster. Check its record before "
        "trusting the fit.",
    )
    ask_for_description(draw, problem, fit, described)
    return problem


def ask_for_description(draw: Draw, problem: Problem, fit: Profile, cluster: int) -> None:
    sides = fit.sides(cluster)
    wrong = {}
    for j, centre in enumerate(fit.centres):
        is_clear = all(x != mean for x, mean in zip(centre, fit.means, strict=True))
        draw.require(is_clear, "no cluster is exactly average")
        if j != cluster:
            pairs = zip(fit.names, sides, fit.sides(j), strict=True)
            missed = [name for name, wanted, side in pairs if side != wanted]
            draw.require(missed, "the description fits one cluster")
            wrong[f"Cluster {j + 1}"] = f"overlooked the {listed(missed)}"
    clauses = [
        f"{side} average in {listed(names)}"
        for side in ("above", "below")
        if (names := [name for name, its in zip(fit.names, sides, strict=True) if its == side])
    ]
    figures = zip(fit.names, fit.centres[cluster], fit.means, strict=True)
    problem.choose(
        f"Which cluster is {', but '.join(clauses)}?",
        f"Cluster {cluster + 1}",
        wrong,
        why="Set its means against the overall means: "
        + "; ".join(f"{name} {fixed(x, 1)} against {fixed(mean, 1)}" for name, x, mean in figures)
        + ". No other cluster has this pattern.",
        order=[f"Cluster {j + 1}" for j in range(len(fit.sizes))],
    )
