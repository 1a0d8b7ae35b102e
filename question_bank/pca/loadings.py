"""Read a table of loadings: their length, their sizes and their signs."""

from quizsmith import Draw, Problem, given, question, rounded, size, stated, table
from quizsmith.methods import components
from quizsmith.methods.decomposition import decompose

from ._surveys import SURVEYS, simulate


@question("pca.loadings", title="Reading loadings", minutes=5)
def loadings(draw: Draw) -> Problem:
    survey = draw.choice(SURVEYS)
    one, other = draw.shuffled(survey.themes)
    names = [*survey.themes[one], *draw.pick(survey.themes[other], 2)]
    found = decompose(simulate(draw, [0, 0, 0, 1, 1], strength=(0.55, 0.95), overlap=0.5))
    first, second = (
        dict(zip(names, (rounded(value, 2) for value in row * draw.sign()), strict=True))
        for row in found.loadings[:2]
    )
    draw.require(min(first.values()) * max(first.values()) > 0, "PC1's loadings share a sign")
    sides = [second[name] * second[names[0]] for name in names]
    draw.require(min(sides[:3]) > 0.02 and max(sides[3:]) < 0, "PC2 contrasts the two themes")
    sizes = sorted(map(size, second.values()))
    draw.require(sizes[-1] - sizes[-2] > 0.015, "one loading is clearly the largest")
    hidden, listing = draw.choice(names), draw.shuffled(names)
    problem = stated(
        f"""
        {survey.opening} five {survey.items}. It standardises these variables and finds
        their principal components. The table gives the loadings of the first two, as unit
        vectors. One entry is missing.
        """,
        table(
            ["", "PC1", "PC2"],
            ([n, "?" if n == hidden else first[n], second[n]] for n in listing),
        ),
    )
    known = [first[name] for name in listing if name != hidden]
    work = problem.solve(components.read_loadings, known, second)
    problem.ask(
        "Find the absolute value of the missing loading.",
        work["missing"],
        decimals=2,
        bounds=(0, 1),
    )
    problem.ask_which(
        "Which variable has the most weight in PC2?",
        work.decision("heaviest"),
        meaning=f"Its loading is {given(second[str(work.decision('heaviest').pick)], 2)}. A "
        "loading's size gives the weight, and its sign only the direction.",
    )

    def profile(signs: tuple[int, int]) -> str:
        levels = ["above" if sign > 0 else "below" for sign in signs]
        return f"{levels[0].capitalize()} average for {one}, {levels[1]} for {other}"

    is_contrast, side = draw.once("contrast", (True, False)), draw.sign()
    large, small = ("PC2", "PC1") if is_contrast else ("PC1", "PC2")
    leading = (second if is_contrast else first)[names[0]]
    up = side if leading > 0 else -side
    along = -up if is_contrast else up
    word, opposite = ("positive", "negative") if leading > 0 else ("negative", "positive")
    pattern = f"{word} for {one} and {opposite if is_contrast else word} for {other}"
    problem.choose(
        f"One {survey.subject} has a large {'positive' if side > 0 else 'negative'} score on "
        f"{large}, and a score near 0 on {small}. Which description fits best?",
        profile((up, along)),
        {
            profile((-up, -along)): "read the signs the wrong way round",
            profile((up, -along)): f"used the pattern of signs in {small}",
            profile((-up, along)): f"used the pattern of signs in {small}",
        },
        why=f"The loadings of {large} are {pattern}. A "
        "variable tends to be above average when its loading has the same sign as the score, and "
        "below average when it has not.",
    )
    return problem
