"""Follow mixed selection, in which a predictor can enter and later leave."""

from collections.abc import Mapping

from quizsmith import Cell, Draw, Exact, Problem, Working, exact, given, question, rounded, table
from quizsmith.methods import selection
from quizsmith.methods.selection import NULL, Model

from ._study import Study, misleading

PValues = Mapping[Model, Mapping[str, Exact]]

THRESHOLD = exact(0.05)


def _p_values(study: Study) -> PValues:
    """To three places, with 0 for any that is printed as under 0.001."""
    from scipy.special import stdtr

    found = {}
    for model, fit in study.unrounded.items():
        t = fit.coefficients / (fit.unscaled_variances * fit.rss / fit.residual_df) ** 0.5
        tails = 2 * stdtr(fit.residual_df, -abs(t[1:]))
        found[model] = {
            name: rounded(float(p) if p >= 0.001 else 0, 3)
            for name, p in zip(fit.names, tails, strict=True)
        }
    return found


def _table(study: Study, p_values: PValues) -> str:
    def cell(p: Exact | None) -> Cell:
        return "–" if p is None else given(p, 3) if p else "< 0.001"

    return table(
        ["Predictors", "RSS", *study.names],
        (
            [study.spelt(model), rss, *(cell(p_values[model].get(name)) for name in study.names)]
            for model, rss in study.rss.items()
            if model != NULL
        ),
    )


@question("selection.mixed", title="Mixed selection", minutes=6, level="hard")
def mixed(draw: Draw) -> Problem:
    moves = draw.once("moves", (4, 5))
    study = misleading(draw, last_helps=moves == 5)
    p_values = _p_values(study)
    for own in p_values.values():
        draw.require(THRESHOLD not in own.values(), "no p-value is on the threshold")
        over = [p for p in own.values() if p > THRESHOLD]
        draw.require(len(set(over)) == len(over), "large p-values do not tie")
    problem = Problem(
        """
        {{ study.setting }} The table gives each model's residual sum of squares (RSS) and the
        p-value of each of its predictors.

        {{ fits }}

        Mixed selection starts with no predictors. Each round tries the addition that gives the
        lowest RSS. If the new predictor's p-value is under 0.05, it enters; if not, the search
        stops. After each entry, while any p-value is over 0.05, the predictor with the largest is
        removed.
        """,
        study=study,
        fits=_table(study, p_values),
    )
    work = problem.solve(selection.mixed_outcome, study.names, study.fits, p_values, THRESHOLD)
    final = work.decision("final")
    draw.require(work["moves"] == moves, "the search is as long in every version")
    in_full = {name for name, p in p_values[frozenset(study.names)].items() if p < THRESHOLD}
    draw.require(frozenset(in_full) != final.pick, "the full model does not give the answer away")
    path = selection.mixed(Working(), study.names, study.fits, p_values, THRESHOLD)
    dropped = NULL.union(*path) - path[-1]
    draw.require(len(dropped) == 1, "one predictor enters and later leaves")
    problem.ask_which("Which predictors are in the final model?", final, points=3)
    problem.ask(
        "How many times does the model change? Count each entry and each removal.",
        work["moves"],
        bounds=(1, None),
        meaning=f"The search predicts {study.story.response.name} from "
        f"{study.listed(frozenset(final.pick))}. It drops "
        f"{study.listed(dropped)}, which helps at first but adds little once those are in. "
        "Forward selection could not have done that.",
    )
    return problem
