"""From a fitted equation to log-odds, a probability and a class."""

from quizsmith import Draw, Problem, fixed, question, size
from quizsmith.methods import logistic

from ._models import fitted_model, threshold


@question("logistic.probability", title="Probability from log-odds", minutes=4, level="intro")
def probability(draw: Draw) -> Problem:
    model = fitted_model(draw)
    setting = model.setting
    x = [draw.value(measure) for measure in model.measures]
    b0, b1, b2 = model.coefficients
    # On p's own side of 0.5, so that the sign of the log-odds does not give the class.
    cut = threshold(draw, 1 if b0 + b1 * x[0] + b2 * x[1] > 0 else -1)
    first, second = (measure.at(value) for measure, value in zip(model.measures, x, strict=True))
    problem = model.problem(cut, f"For one {setting.subject}, {first} and {second}.")
    work = problem.solve(logistic.classify, model.coefficients, x, cut, setting.classes)
    draw.require(0.15 < size(work["z"]) < 2.5, "the probability is not a half, nor extreme")
    draw.require(size(work["p"] - cut) > 0.02, "the probability is clear of the threshold")
    problem.ask(
        f"Find the log-odds that this {setting.subject} is {setting.positive}.",
        work["z"],
        decimals=2,
        points=1.5,
    )
    problem.ask(
        f"Find the probability that this {setting.subject} is {setting.positive}.",
        work["p"],
        decimals=3,
        points=1.5,
        bounds=(0, 1),
        meaning=f"The model expects about {fixed(100 * work['p'], 0)}% of {setting.subjects} "
        f"with these values to be {setting.positive}.",
    )
    problem.ask_which(f"How is this {setting.subject} classed?", work.decision("class"))
    return problem
