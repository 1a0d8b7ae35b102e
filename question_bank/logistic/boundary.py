"""Where a logistic regression's call changes, and how the threshold moves that place."""

from quizsmith import Draw, Problem, question
from quizsmith.methods import logistic

from ._models import fitted_model, threshold


@question("logistic.boundary", title="Logistic decision boundary", minutes=5, level="hard")
def boundary(draw: Draw) -> Problem:
    model, cut = fitted_model(draw), threshold(draw, draw.sign())
    setting, (first, second) = model.setting, model.measures
    x2 = draw.value(second)
    draw.require(x2, "the second predictor matters")
    problem = model.problem(cut)
    work = problem.solve(logistic.boundary, model.coefficients, x2, cut)
    draw.require(first.low + 1 < work["x1"] < first.high, "the boundary is at a plausible value")
    is_rising = model.coefficients[1] > 0
    problem.ask(
        "Find the log-odds on the decision boundary.",
        work["z"],
        decimals=3,
        meaning=f"A {setting.subject} is called {setting.positive} when the log-odds are above "
        "this. So the boundary is a straight line in $x_1$ and $x_2$.",
    )
    problem.ask(
        f"When $x_2 = {x2}$, at what value of $x_1$ does the predicted class change?",
        work["x1"],
        decimals=1,
        points=2,
        unit=first.unit,
        bounds=(0, None),
        meaning=f"Such a {setting.subject} is called {setting.positive} when the {first.name} is "
        f"{'above' if is_rising else 'below'} this.",
    )
    is_raised = draw.chance()
    way, wrong_way = ("larger", "smaller") if is_raised == is_rising else ("smaller", "larger")
    region, wrong_region = ("shrinks", "grows") if is_raised else ("grows", "shrinks")
    outcome = f"To a {{}} $x_1$; the “{setting.positive}” region {{}}".format
    problem.choose(
        f"The threshold is {'raised' if is_raised else 'lowered'}. At a fixed $x_2$, where does "
        "the boundary move?",
        outcome(way, region),
        {
            outcome(wrong_way, region): "misread the sign of the first slope",
            outcome(wrong_way, wrong_region): "reversed the effect of the threshold",
            outcome(way, wrong_region): "put the positive class on the wrong side",
        },
        why=f"A positive call now needs {'higher' if is_raised else 'lower'} log-odds, so its "
        f"region {region}. The slope of $x_1$ is {'positive' if is_rising else 'negative'}, so "
        f"those log-odds come at a {way} $x_1$.",
    )
    return problem
