"""Choose among models of different sizes by adjusted R², Cp, AIC or BIC."""

from quizsmith import Draw, Problem, Working, question, rounded, size, stated, table
from quizsmith.methods import criteria, selection
from quizsmith.methods.criteria import Candidate, Criterion, Yardstick

from ._study import sparse

FORMS: dict[Criterion, str] = {
    "aic": r"\text{AIC} = n \ln(\text{RSS}/n) + 2(p + 1)",
    "bic": r"\text{BIC} = n \ln(\text{RSS}/n) + (p + 1) \ln n",
    "cp": r"C_p = \frac{\text{RSS} + 2p\hat{\sigma}^2}{n}",
    "adjr2": r"R^2_{\text{adj}} = 1 - \frac{\text{RSS}/(n - p - 1)}{\text{TSS}/(n - 1)}",
}


@question("selection.criteria", title="Choosing the size of a model", minutes=6)
def choose_size(draw: Draw) -> Problem:
    study, criterion = sparse(draw), draw.once("criterion", FORMS)
    path = selection.best_subsets(Working(), study.names, study.fits)
    models = [Candidate(f"$M_{len(m)}$", study.spelt(m), len(m), study.rss[m]) for m in path]
    full, example = models[-1], draw.choice(models)
    variance = Working().step(criteria.ERROR_VARIANCE, RSS=full.rss, n=study.n, p=full.slopes)
    yardstick = Yardstick(criterion, study.n, study.rss[selection.NULL], rounded(variance, 0))
    extra = {
        "cp": rf"The full model gives $\hat{{\sigma}}^2 = {yardstick.variance}$.",
        "adjr2": f"The total sum of squares (TSS) is {yardstick.tss}.",
    }
    problem = stated(
        """
        {{ study.setting }} The table gives the best model of each size, with its residual sum of
        squares (RSS).

        {{ fits }}

        {{ extra }} For a model with $p$ predictors, fitted to $n$ observations, use
        """,
        f"$${FORMS[criterion]}$$",
        study=study,
        fits=table(
            ["Model", "Predictors", "RSS"], ([m.label, m.predictors, m.rss] for m in models)
        ),
        extra=extra.get(criterion, ""),
    )
    work = problem.solve(criteria.choose, yardstick, models, example)
    scores = {m.label: work[f"{criteria.FORMULAS[criterion].result}:{m.label}"] for m in models}
    chosen = next(m for m in models if m.label == work.decision("chosen").pick)
    draw.require(chosen is not full, "the lowest RSS does not win")
    decimals = 3 if criterion == "adjr2" else 1
    gaps = [size(scores[m.label] - scores[chosen.label]) for m in models if m is not chosen]
    draw.require(min(gaps) > 2 / 10**decimals, "the winner is clear after rounding")
    draw.require(min(scores.values()) > 0, "no score is negative")
    name = criteria.NAMES[criterion]
    problem.ask(
        f"Find the {name} of {example.label}.",
        scores[example.label],
        decimals=decimals,
        bounds=(0, 1 if criterion == "adjr2" else None),
    )
    problem.ask_which(
        f"Which model is best by {name}?",
        work.decision("chosen"),
        points=3,
        meaning=f"By this criterion, {study.story.response.name} is best predicted from "
        f"{study.listed(path[chosen.slopes - 1])}. "
        "Larger models lower the RSS, but not by enough to outweigh their penalty.",
    )
    return problem
