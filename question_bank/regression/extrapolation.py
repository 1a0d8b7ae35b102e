"""Tell which predictions lie beyond the data."""

from quizsmith import ANSWER, Cell, Draw, Measure, Problem, listed, question, table
from quizsmith.methods import regression

from ._claims import Claim, statements
from ._models import fitted_model, is_plausible, span

Range = tuple[int, int]

CLAIMS = (
    Claim(
        "A model with a high $R^2$ can still predict badly beyond the data.",
        "A high enough $R^2$ can confirm that the equation holds beyond the data.",
        "$R^2$ measures the fit only where there are data.",
    ),
    Claim(
        "More data from the same ranges never test how the model does outside them.",
        "Enough data from the same ranges would make extrapolation safe.",
        "More data sharpen the slopes, but cannot show whether the pattern carries on.",
    ),
    Claim(
        "A predicted value can look perfectly sensible and still be an extrapolation.",
        "A predicted value that looks sensible is not an extrapolation.",
        "Extrapolation is about where the predictors lie, not how the prediction looks.",
    ),
    Claim(
        "Beyond the data, the usual prediction interval always assumes that the equation holds.",
        "Beyond the data, the usual prediction interval can be trusted to allow for a bend.",
        "The interval widens, but it is worked out as if the equation were right there too.",
    ),
    Claim(
        "Adding powers of a predictor can make extrapolation worse.",
        "Adding powers of a predictor makes extrapolation reliable.",
        "Polynomials can swing widely just past the ends of the data.",
    ),
    Claim(
        "A pattern that is straight within the data may bend outside them.",
        "A slope's tiny p-value can show that the pattern stays straight outside the data.",
        "The data, and any test on them, say nothing of the shape elsewhere.",
    ),
)


@question("regression.extrapolation", title="Predicting beyond the data", minutes=4, level="intro")
def extrapolation(draw: Draw) -> Problem:
    story = draw.story()
    response = story.response
    model = fitted_model(draw, story, draw.pick(story.measures, 2))
    ranges = [_observed(draw, measure) for measure in model.measures]
    strays = draw.pick([(-1, 0), (1, 0), (0, -1), (0, 1)], draw.integer(1, 3))
    sides = draw.shuffled(strays + [(0, 0)] * (4 - len(strays)))
    cases = {
        f"{story.subject} {number}": [
            _value(draw, *each) for each in zip(model.measures, ranges, both, strict=True)
        ]
        for number, both in enumerate(sides, start=1)
    }
    draw.require(len(set(map(tuple, cases.values()))) == len(cases), "the cases differ")
    chosen = draw.choice(list(cases))
    rows: list[list[Cell]] = [
        [f"{measure.heading}, $x_{j + 1}$", f"{low} to {high}", *(x[j] for x in cases.values())]
        for j, (measure, (low, high)) in enumerate(zip(model.measures, ranges, strict=True))
    ]
    problem = story.problem(
        f"""
        {story.owner} fits this equation for the {story.response.name} of {story.subjects}, in
        {story.response.units}.

        $${model.latex}$$

        The table gives each predictor's training range, and its values for four new
        {story.subjects}.
        """,
        table(["Predictor", "Training range", *(f"No. {i}" for i in "1234")], rows),
    )
    work = problem.solve(regression.check_ranges, model.coefficients, ranges, cases, chosen)
    draw.require(is_plausible(work["yhat"], response), "the prediction is plausible")
    problem.ask(
        f"Predict the {response.name} of {chosen}.",
        work["yhat"],
        decimals=2,
        unit=response.unit,
        meaning=f"The equation gives {ANSWER} {response.unit}. It would give a "
        "number for any values, with no warning.",
    )
    outside = work.decision("outside")
    problem.ask_which(
        f"Going by these ranges, for which {story.subjects} is a prediction an extrapolation?",
        outside,
        shuffle=False,
        meaning=f"The training data hold nothing like "
        f"{listed(sorted(outside.pick), 'or')}, so they cannot show that the equation holds there.",
    )
    problem.select("Which are true?", statements(draw, CLAIMS), points=2)
    return problem


def _observed(draw: Draw, measure: Measure) -> Range:
    """The middle of what is plausible, which leaves room on both sides."""
    below, above = (round(span(measure) * draw.rng.uniform(0.2, 0.3)) for _ in range(2))
    return round(measure.low) + below, round(measure.high) - above


def _value(draw: Draw, measure: Measure, observed: Range, side: int) -> int:
    low, high = observed
    clear = max(2, round(span(measure) / 10))
    if side < 0:
        return draw.integer(round(measure.low), low - clear)
    if side > 0:
        return draw.integer(high + clear, round(measure.high))
    return draw.integer(low + 1, high - 1)
