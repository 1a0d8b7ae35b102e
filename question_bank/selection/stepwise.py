"""Follow forward and backward selection through a table of fitted models."""

from itertools import pairwise

from quizsmith import ANSWER, Draw, Formula, Mistake, Problem, Working, fixed, question
from quizsmith.methods import selection
from quizsmith.methods.regression import R_SQUARED
from quizsmith.methods.selection import NULL, Model

from ._study import Study, overlapping

RISE = Formula(
    "Percentage rise in RSS",
    "rise = 100 * (reduced - full) / full",
    symbols={"reduced": r"\text{RSS}_2", "full": r"\text{RSS}_4"},
    mistakes=[Mistake("divided by the new RSS, not the old", "100 * (reduced - full) / reduced")],
)


def _newcomers(path: list[Model]) -> tuple[str, ...]:
    return tuple(name for before, after in pairwise([NULL, *path]) for name in after - before)


def _forward(work: Working, study: Study) -> None:
    path = selection.forward(work, study.names, study.fits)
    order = work.decide(
        "order",
        _newcomers(path),
        among=study.names,
        label="Order of entry",
        because="each step keeps the predictors already in, and adds the one that then gives the "
        "lowest RSS",
    )
    pair = frozenset(order[:2])
    work.say(f"The model is {study.spelt(pair)}. The TSS is the RSS of the intercept-only model.")
    work.step(R_SQUARED, RSS=study.rss[pair], TSS=study.rss[NULL])


def _backward(work: Working, study: Study) -> None:
    path = selection.backward(work, study.names, study.fits)
    order = work.decide(
        "order",
        _newcomers(path)[::-1],
        among=study.names,
        label="Order of removal",
        because="each step starts from the model that the last one left, and removes the predictor "
        "whose loss leaves the lowest RSS",
    )
    pair = frozenset(order[2:])
    work.say(f"Two removals leave {study.spelt(pair)}.")
    work.step(RISE, reduced=study.rss[pair], full=study.rss[path[-1]])


@question("selection.forward", title="Forward selection", minutes=4, level="intro")
def forward(draw: Draw) -> Problem:
    study = overlapping(draw, last_effect=0.6)
    problem = Problem(study.stem)
    work = problem.solve(_forward, study)
    order = work.decision("order")
    problem.ask_which(
        "In what order does forward selection add the four predictors?",
        order,
        points=2,
    )
    problem.ask(
        "Find $R^2$ for the model that forward selection reaches after two steps.",
        work["r2"],
        decimals=3,
        bounds=(0, 1),
        meaning=f"Together, {study.listed(frozenset(tuple(order.pick)[:2]))} explain "
        f"{fixed(100 * work['r2'], 1)}% of the variation in {study.story.response.name} among "
        f"these {study.story.subjects}.",
    )
    return problem


@question("selection.backward", title="Backward selection", minutes=6)
def backward(draw: Draw) -> Problem:
    study = overlapping(draw, own_effect=0.5, last_effect=0.5)
    problem = Problem(study.stem)
    work = problem.solve(_backward, study)
    order = work.decision("order")
    problem.ask_which(
        "In what order does backward selection remove the four predictors?",
        order,
        points=2,
    )
    problem.ask(
        "By what percentage do the first two removals raise the RSS?",
        work["rise"],
        decimals=1,
        unit="%",
        bounds=(0, None),
        meaning=f"Doing without {study.listed(frozenset(tuple(order.pick)[:2]))} raises the "
        f"RSS for these {study.story.subjects} by {ANSWER}%. Removing predictors never "
        "lowers the RSS, so the RSS alone cannot say when to stop.",
    )
    first = next(iter(order.pick))
    without, alone = study.rss[NULL], study.rss[frozenset([first])]
    draw.require(10 * alone < 9 * without, "the first to go is clearly of use alone")
    problem.explain(
        "A colleague says that the predictor that is removed first must be unrelated to "
        f"{study.story.response.name}. Is that right? Explain, using the table.",
        f"No. Alone, {first} lowers the RSS from {without} to {alone}, so it is related. It goes "
        "first only because it adds the least once the other three predictors are in the model.",
        marking=[
            "Says no: it only adds the least beside the other predictors.",
            "Points out that, alone, its RSS is well below the intercept-only model's.",
        ],
        points=2,
    )
    return problem
