"""Work out the bias-variance decomposition at one point, from repeated fits."""

from quizsmith import Draw, Problem, compared, counted, question
from quizsmith.methods import error_sources


@question("assessment.bias-variance", title="Bias and variance", minutes=6, level="hard")
def bias_variance(draw: Draw) -> Problem:
    story = draw.story()
    response = story.response
    measure = draw.choice(story.measures)
    is_biased = draw.chance()
    offsets = draw.offsets(5, 5 if is_biased else 11, distinct=True)
    bias = draw.sign() * (draw.integer(6, 11) if is_biased else draw.integer(2, 4))
    truth = draw.integer(int(response.low) + 20, int(response.high) - 20)
    predictions = [truth + bias + offset for offset in offsets]
    sigma = draw.integer(3, 9)
    problem = story.problem(
        r"""
        {{ owner }} uses simulation to study a method that predicts the {{ response.name }} of
        {{ subjects }}, in {{ response.units }}. When the {{ measure.name }}
        $x$ is {{ x }}, the true mean is $f(x) = {{ truth }}$, and the noise $\varepsilon$ has
        standard deviation $\sigma = {{ sigma }}$. Fitted to five different training sets, the
        method makes these predictions at this $x$.

        {{ predictions | row }}

        Treat these as its only possible predictions, all equally likely: divide by 5, not 4.
        """,
        measure=measure,
        x=counted(draw.value(measure), measure.unit),
        truth=truth,
        sigma=sigma,
        predictions=predictions,
    )
    work = problem.solve(error_sources.bias_and_variance, predictions, truth, sigma)
    bias2, variance = work["bias2"], work["variance"]
    draw.require(max(bias2, variance) >= 1.5 * min(bias2, variance), "one term is clearly larger")
    draw.require(sigma != abs(bias), "the noise and the bias differ")
    problem.ask(
        "Find the squared bias at this point.",
        bias2,
        bounds=(0, None),
        meaning=f"On average the method predicts "
        f"{compared(bias, response.unit, 'too high', 'too low')}.",
    )
    problem.ask(
        "Find the variance of the predictions.", variance, decimals=1, points=2, bounds=(0, None)
    )
    problem.ask(
        "Find the expected test MSE at this point.",
        work["expected"],
        decimals=1,
        bounds=(0, None),
        meaning=f"No method that predicts from $x$ could get this below {work['noise']}.",
    )
    bias_leads, loosened = bias2 > variance, draw.chance()
    terms = ("The squared bias", "The variance")
    larger, smaller = terms if bias_leads else terms[::-1]
    moves, reverse = ("fall", "rise") if bias_leads == loosened else ("rise", "fall")
    problem.choose(
        "Which term is larger here, and how would it usually change "
        f"with a {'more' if loosened else 'less'} flexible method?",
        f"{larger}, which would {moves}",
        {
            f"{larger}, which would {reverse}": "reversed the effect of flexibility",
            f"{smaller}, which would {reverse}": "picked the smaller term",
            f"{smaller}, which would {moves}": (
                "picked the smaller term, and reversed the effect of flexibility"
            ),
        },
        why=f"The squared bias is {bias2} and the variance is {variance}. More flexibility "
        "usually lowers the bias and raises the variance.",
    )
    return problem
