"""Precision, recall and F1, and which of the first two matters for a given use."""

from quizsmith import Draw, Problem, fixed, question, stated, table
from quizsmith.methods import classification

from ._settings import SETTINGS
from ._stakes import STAKES


@question("classification.f1", title="Precision, recall and F1", minutes=6)
def f1(draw: Draw) -> Problem:
    setting = draw.choice(SETTINGS)
    subject, subjects = setting.subject, setting.subjects
    positive, negative = setting.positive, setting.negative
    n, tp = draw.choice((500, 600, 800, 1000)), draw.integer(36, 96)
    # Far apart, so that the harmonic mean is well below the ordinary one.
    fp, fn = draw.shuffled([draw.integer(tp // 8, tp // 3), draw.integer(2 * tp // 3, 3 * tp // 2)])
    draw.require(tp not in (fp, fn), "neither rate is a half")
    tn = n - tp - fp - fn
    stakes, misses_matter = STAKES[setting.owner], draw.chance()
    problem = stated(
        f"""
        {setting.task} It flags each {subject} that its model calls {positive}.
        {stakes.misses_matter if misses_matter else stakes.alarms_matter} Here are the results on
        a test set.
        """,
        table(
            ["", "Flagged", "Not flagged"],
            [[f"Actually {positive}", tp, fn], [f"Actually {negative}", fp, tn]],
        ),
    )
    work = problem.solve(classification.f1_score, classification.Counts(tp, fp, fn, tn))
    precision, recall = (fixed(100 * work[rate], 1) for rate in ("precision", "recall"))
    for step, meaning in {
        "precision": f"Of the flagged {subjects}, {precision}% really are {positive}.",
        "recall": f"The model flags {recall}% of the {positive} {subjects}.",
    }.items():
        problem.ask(
            f"Find the {step}, as a proportion.",
            work[step],
            decimals=3,
            bounds=(0, 1),
            meaning=meaning,
        )
    problem.ask(
        "Find the $F_1$ score.",
        work["F1"],
        decimals=3,
        bounds=(0, 1),
        meaning="It lies nearer the lower of the two rates, so it is high only if both are.",
    )
    rate, kind, error = (
        ("recall", "negative", f"the {subject} is {positive} but is not flagged")
        if misses_matter
        else ("precision", "positive", f"the {subject} is {negative} but is flagged")
    )
    problem.explain(
        "For this use, which matters more: precision or recall? Explain by the kinds of error.",
        f"{rate.capitalize()}. The costlier error here is a false {kind}, where {error}. Such "
        f"errors lower the {rate}.",
        marking=[
            f"Says that the costlier error is a false {kind} ({error})",
            f"Chooses {rate}, as the rate that this error lowers",
        ],
        points=2,
    )
    return problem
