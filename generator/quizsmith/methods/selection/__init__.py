"""Searches for a set of predictors. Every model has an intercept, and each step goes by RSS.

A tie goes to the predictor or model that is listed first, and the working says so.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations
from typing import Literal

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number, show
from quizsmith.working.sheet import Working
from quizsmith.working.text import counted, listed

Search = Literal["forward", "backward", "best"]
Model = frozenset[str]
Fits = Callable[[Sequence[Model]], Mapping[Model, Number]]
"""Gives the RSS of each of some models, leaving out those that cannot be fitted."""

NULL: Model = frozenset()
MOST_FOR_BEST = 15

_MOST_RIVALS = 5
_TIED = 1e-12
_RANKED_ALONE = Mistake("ranked the predictors by how well each fits alone")
_TOOK_HIGHEST = Mistake("took the highest RSS, not the lowest")
_NEVER_REMOVED = Mistake("never removed a predictor once it was in")
_ONLY_ADDITIONS = Mistake("counted the additions but not the removals")
_COUNTED_LAST_TRY = Mistake("counted the last predictor tried, which did not enter")
_NEVER_STOPPED = Mistake("went on adding predictors whatever their p-values")

ALL_SUBSETS = Formula(
    "Models in best subset selection",
    "subsets = 2^p",
    symbols={"subsets": r"\text{models}"},
    mistakes=[
        Mistake("left out the model with no predictors", "2^p - 1"),
        Mistake("squared p in place of raising 2 to the power p", "p^2"),
    ],
)
SUBSETS_OF_SIZE = Formula(
    "Models of one size",
    "of_size = choose(p, k)",
    symbols={"of_size": r"\text{models}"},
    mistakes=[
        Mistake("counted each order of the same predictors", "choose(p, k) * factorial(k)"),
        Mistake("multiplied the number of candidates by the size", "p * k"),
    ],
)
STEPWISE_FITS = Formula(
    "Models in stepwise selection",
    "stepwise = 1 + p * (p + 1) / 2",
    symbols={"stepwise": r"\text{models}"},
    mistakes=[
        Mistake("left out the first or the last model", "p * (p + 1) / 2"),
        Mistake("counted only the model kept at each step", "p + 1"),
    ],
)


def spelt(model: Model, names: Sequence[str]) -> str:
    """The model's predictors, in the order of `names`."""
    return " + ".join(name for name in names if name in model) or "intercept only"


def require_few(search: Search, predictors: int) -> None:
    if search == "best" and predictors > MOST_FOR_BEST:
        raise Degenerate(
            f"{predictors} predictors are over best subset selection's limit of {MOST_FOR_BEST}, "
            "since each one doubles the work. Name fewer, or use forward selection"
        )


def forward(work: Working, names: Sequence[str], fits: Fits, most: int = 0) -> list[Model]:
    """The models from one predictor up, until none can be added or there are `most`."""
    path: list[Model] = []
    model = NULL
    while len(path) < (most or len(names)):
        options = {name: model | {name} for name in names if name not in model}
        scores = _scores(options, fits)
        if not scores:
            break
        name = _move(work, f"Step {len(path) + 1}, add", scores, fits, alone=min)
        model = options[name]
        path.append(model)
        if not scores[name]:
            break
    return path


def backward(work: Working, names: Sequence[str], fits: Fits) -> list[Model]:
    """The models from one predictor up, found by starting from all of them."""
    path = [frozenset(names)]
    while len(model := path[0]) > 1:
        options = {name: model - {name} for name in names if name in model}
        name = _move(work, f"Step {len(path)}, remove", _scores(options, fits), fits, alone=max)
        path.insert(0, options[name])
    return path


def best_subsets(work: Working, names: Sequence[str], fits: Fits) -> list[Model]:
    """The best model of each size that can be fitted, from one predictor up."""
    found = (best_of_size(work, names, fits, size) for size in range(1, len(names) + 1))
    return [model for model in found if model]


def best_of_size(
    work: Working,
    names: Sequence[str],
    fits: Fits,
    size: int,
    mistakes: Mapping[Mistake, Model] | None = None,
) -> Model | None:
    options = {" + ".join(some): frozenset(some) for some in combinations(names, size)}
    scores = _scores(options, fits)
    if not scores:
        return None
    lowest, because = _lowest(scores)
    return work.decide(
        f"best:{size}",
        options[lowest],
        among=names,
        label=f"Best model of size {size}",
        because=because,
        mistakes=mistakes,
    )


def mixed(
    work: Working,
    names: Sequence[str],
    fits: Fits,
    p_values: Mapping[Model, Mapping[str, Number]],
    threshold: Number,
) -> list[Model]:
    """Each model visited, from the null model on.

    The best predictor by RSS enters if its p-value is under `threshold`. Then, while any
    p-value is over it, the predictor with the largest leaves.
    """
    path = [NULL]
    while options := {name: path[-1] | {name} for name in names if name not in path[-1]}:
        label = f"Step {len(path)}, try"
        name, because = _lowest(_scores(options, fits))
        name = work.decide(label, name, among=options, label=label, because=because)
        p = p_values[options[name]][name]
        if p >= threshold and not work.makes(_NEVER_STOPPED):
            work.say(f"Its p-value would be {_p_text(p)}, over {show(threshold)}, so stop.")
            break
        if options[name] in path:
            raise Degenerate("the search does not return to a model")
        path.append(options[name])
        work.say(f"Its p-value is {_p_text(p)}, so it enters.")
        while path[-1] and max((own := p_values[path[-1]]).values()) > threshold:
            if work.makes(_NEVER_REMOVED) or work.makes(_NEVER_STOPPED):
                break
            worst = max(own, key=own.__getitem__)
            work.say(
                f"**Step {len(path)}, remove {worst}**: its p-value has risen to "
                f"{_p_text(own[worst])}. That leaves {spelt(path[-1] - {worst}, names)}."
            )
            path.append(path[-1] - {worst})
    return path


def count_models(work: Working, p: int, k: int) -> None:
    """How many models each search fits, with `p` candidates, and how many have `k` of them."""
    work.say("Each predictor is either in a model or out of it.")
    work.step(ALL_SUBSETS, p=p)
    work.step(SUBSETS_OF_SIZE, p=p, k=k)
    work.say(f"After the starting model, the steps try {p}, {p - 1}, …, 1 models.")
    work.step(STEPWISE_FITS, p=p)


def _scores(options: Mapping[str, Model], fits: Fits) -> dict[str, Number]:
    rss = fits(list(options.values()))
    return {option: rss[model] for option, model in options.items() if model in rss}


def _move(
    work: Working, label: str, scores: Mapping[str, Number], fits: Fits, alone: Callable[..., str]
) -> str:
    """The predictor to move. `alone` picks as someone who ranks by one-predictor fits would."""
    name, because = _lowest(scores)
    if work.makes(_RANKED_ALONE):
        singles = _scores({option: frozenset([option]) for option in scores}, fits)
        name = alone(singles, key=singles.__getitem__)
    highest = {_TOOK_HIGHEST: max(scores, key=scores.__getitem__)}
    return work.decide(label, name, among=scores, label=label, because=because, mistakes=highest)


def _lowest(scores: Mapping[str, Number]) -> tuple[str, str]:
    """The option with the lowest RSS, and the reason to give for it."""
    ranked = sorted(scores, key=scores.__getitem__)
    level = float(scores[ranked[0]]) * (1 + _TIED)
    first, *tied = [option for option, score in scores.items() if float(score) <= level]
    rivals = [f"{show(scores[o])} for {o}" for o in ranked[: _MOST_RIVALS + 1] if o != first]
    if not rivals:
        return first, f"there is no other to try; the RSS is {show(scores[first])}"
    if unlisted := len(scores) - len(rivals) - 1:
        rivals.append(
            f"no less for the other {unlisted}" if unlisted > 1 else "no less for one more"
        )
    tie = f"; it ties with {tied[0]}, and is listed first" if tied else ""
    return first, f"that gives the lowest RSS: {show(scores[first])}, against {listed(rivals)}{tie}"


def _p_text(p: Number) -> str:
    return show(p, 3) if p else "under 0.001"


def mixed_outcome(
    work: Working,
    names: Sequence[str],
    fits: Fits,
    p_values: Mapping[Model, Mapping[str, Number]],
    threshold: Number,
) -> None:
    """Mixed selection, then decision `final` and step `moves`: how often the model changes."""
    path = mixed(work, names, fits, p_values, threshold)
    work.decide(
        "final",
        path[-1],
        among=names,
        label="Final model",
        because="each round adds the predictor that gives the lowest RSS and then rechecks the "
        "p-values of those already in, until the next to be tried is not significant",
    )
    moves = len(path) - 1
    removals = (moves - len(path[-1])) // 2
    work.find(
        "moves",
        moves,
        label="Entries and removals",
        how="List the models that the search passes through, and count each move from one to the "
        f"next. The search adds {counted(moves - removals, 'predictors')} "
        f"and removes {removals or 'none'}",
        symbol=r"\text{changes}",
        mistakes={_ONLY_ADDITIONS: moves - removals, _COUNTED_LAST_TRY: moves + 1},
    )
