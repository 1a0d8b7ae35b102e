"""What a coefficient does to the log-odds, the odds and the probability."""

import math

from quizsmith import Draw, Exact, Problem, counted, fixed, question, size
from quizsmith.methods import logistic

from ._models import fitted_model


def _readings(b: Exact) -> tuple[list[str], dict[str, str]]:
    """The true readings of a coefficient, and the false ones with their mistakes."""
    factor = fixed(math.exp(b), 2)
    verb = "rise" if b > 0 else "fall"
    step = fixed(size(b), 2)
    return [f"The log-odds {verb} by {step}", f"The odds are multiplied by about {factor}"], {
        f"The odds {verb} by {step}": "took the odds to be linear in the predictor",
        f"The probability {verb}s by {step}": "took the probability to be linear in the predictor",
        f"The log-odds {verb} by {factor}": "used the odds ratio as the change in log-odds",
        f"The odds are multiplied by about {step}": "used the coefficient's size as the factor",
        f"The log-odds are multiplied by about {factor}": "applied the odds ratio to the log-odds",
        f"The odds are multiplied by about {fixed(math.exp(-b), 2)}": "used the other class's odds",
    }


@question("logistic.odds", title="Interpret a logistic coefficient", minutes=5)
def odds(draw: Draw) -> Problem:
    model = fitted_model(draw)
    setting, (first, _), (_, b1, b2) = model.setting, model.measures, model.coefficients
    rise = draw.choice(d for d in (3, 4, 5, 6, 8, 10, 12, 15) if 0.4 <= size(b1) * d <= 1.2)
    before = draw.decimal(0.1, 0.45, 0.05) if b1 > 0 else draw.decimal(0.55, 0.8, 0.05)
    problem = model.problem()
    work = problem.solve(logistic.raise_predictor, b1, rise, before)
    change = f"$x_1$ rises by {counted(rise, first.unit)}, with $x_2$ fixed"
    problem.ask(
        f"If {change}, by what factor are the odds of being {setting.positive} multiplied?",
        work["OR"],
        decimals=3,
        bounds=(0, None),
        meaning=f"The odds {'rise' if b1 > 0 else 'fall'} by about "
        f"{fixed(100 * size(work['OR'] - 1), 0)}%, wherever they start.",
    )
    problem.ask(
        f"One {setting.subject} has $p = {before}$. Find $p$ if {change}.",
        work["p"],
        decimals=2,
        points=2,
        bounds=(0, 1),
        meaning=f"The probability of being {setting.positive} goes from {before} to "
        "{{ answer }}. Unlike the odds ratio, this change depends on where it starts.",
    )
    true, false = _readings(b2)
    problem.choose(
        "What happens when $x_2$ rises by 1, with $x_1$ fixed?",
        draw.choice(true),
        dict(draw.pick(false.items(), 3)),
        why=f"The coefficient, {b2}, is added to the log-odds. So the odds of being "
        f"{setting.positive} are multiplied by $e^{{{float(b2)}}}$, which is about "
        f"{fixed(math.exp(b2), 2)}.",
    )
    return problem
