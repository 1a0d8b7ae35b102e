"""Find the best pair of predictors, and see forward selection miss it."""

from quizsmith import Draw, Mistake, Problem, Working, question
from quizsmith.methods import selection

from ._study import Study, overlapping

KEPT_THE_FIRST = Mistake("kept the best single predictor, as forward selection does")
PAIRED_SINGLES = Mistake("paired the two predictors that fit best alone")
TOOK_THE_BEST = Mistake("took the best pair, which forward selection never tries")


def _both_searches(work: Working, study: Study) -> None:
    singles = sorted(study.names, key=lambda name: study.rss[frozenset([name])])
    greedy = selection.forward(Working(), study.names, study.fits, most=2)[-1]
    slips = {KEPT_THE_FIRST: greedy, PAIRED_SINGLES: frozenset(singles[:2])}
    work.say(
        "Best subset selection compares the RSS of every pair. Forward selection compares only the "
        "pairs that hold the predictor that it took first."
    )
    selection.best_of_size(work, study.names, study.fits, 2, slips)
    pair = selection.forward(work, study.names, study.fits, most=2)[-1]
    work.find(
        "RSS",
        study.rss[pair],
        label="RSS after two forward steps",
        how="Take the best single predictor, and then the lowest RSS among the pairs that hold it. "
        f"That pair is {study.spelt(pair)}",
        symbol=r"\text{RSS}",
        mistakes={TOOK_THE_BEST: min(r for model, r in study.rss.items() if len(model) == 2)},
    )


@question("selection.best-subset", title="Best subset against forward selection", minutes=4)
def best_subset(draw: Draw) -> Problem:
    study = overlapping(draw, own_effect=0)
    problem = Problem(study.stem)
    work = problem.solve(_both_searches, study)
    best, first = work.decision("best:2"), work.decision("Step 1, add").pick
    pair = frozenset(best.pick)
    draw.require(first not in pair, "forward selection misses the best pair")
    problem.ask_which(
        "Which two predictors does best subset selection pick as the best pair?", best
    )
    problem.ask(
        "Find the RSS of the two-predictor model that forward selection reaches.",
        work["RSS"],
        points=2,
        bounds=(0, study.rss[selection.NULL]),
        meaning=f"Forward selection takes {first} first and can never drop it. So it misses the "
        f"best pair, {study.listed(pair)}, whose RSS is only {study.rss[pair]}.",
    )
    return problem
