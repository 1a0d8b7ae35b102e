"""Say what the coefficients of a fitted equation mean, and how they depend on units."""

from typing import NamedTuple

from quizsmith import Draw, Problem, Statement, compared, counted, exact, question, size
from quizsmith.methods import regression

from ._models import Model, fitted_model, span


class Conversion(NamedTuple):
    unit: str
    factor: str
    """How many of the smaller unit make the larger."""
    is_larger: bool


CONVERSIONS = {
    "years": Conversion("months", "12", False),
    "months": Conversion("years", "12", True),
    "days": Conversion("weeks", "7", True),
    "hours": Conversion("minutes", "60", False),
    "minutes": Conversion("hours", "60", True),
    "km": Conversion("miles", "1.6", True),
    "metres": Conversion("feet", "3.3", False),
    "m²": Conversion("square feet", "10.8", False),
    "kg": Conversion("pounds", "2.2", False),
    "thousand dollars": Conversion("dollars", "1000", False),
}


@question("regression.interpret", title="What the coefficients mean", minutes=6)
def interpret(draw: Draw) -> Problem:
    story = draw.story()
    first = draw.choice([measure for measure in story.measures if measure.unit in CONVERSIONS])
    second = draw.choice([measure for measure in story.measures if measure != first])
    model, new = fitted_model(draw, story, [first, second]), CONVERSIONS[first.unit]
    sizes = {size(b) for b in model.coefficients[1:]}
    draw.require(len(sizes - {1}) == 2, "the slopes differ in size, and neither is 1 or −1")
    gaps = [draw.sign() * draw.integer(2, round(span(m) / 2)) for m in model.measures]
    problem = story.problem(
        """
        {{ owner }} fits a linear regression to past records of {{ subjects }}. No
        experiment was run.

        $${{ model.latex }}$$

        {{ model.legend }}
        """,
        model=model,
    )
    work = problem.solve(
        regression.compare_and_rescale, model.coefficients, gaps, exact(new.factor), new.is_larger
    )
    difference, y = work["difference"], story.response
    draw.require(difference != 0, "the two predictions differ")
    apart = [compared(d, m.unit, "more", "less") for d, m in zip(gaps, model.measures, strict=True)]
    problem.ask(
        f"The {first.name} of {story.subject} A is {apart[0]} than that of {story.subject} B, and "
        f"the {second.name} is {apart[1]}. Find A's predicted {y.name} minus B's.",
        difference,
        decimals=2,
        unit=y.unit,
        meaning=f"The prediction for A is {compared(difference, y.unit, 'higher', 'lower', 2)}. "
        "The intercept is in both, so it cancels.",
    )
    larger, smaller = (new.unit, first.unit) if new.is_larger else (first.unit, new.unit)
    is_named = larger == f"thousand {smaller}"
    new_size = "larger" if new.is_larger else "smaller"
    factor = "" if is_named else f" Take {counted(1, larger)} as {new.factor} {smaller}."
    problem.ask(
        f"The model is refitted with the {first.name} in {new.unit}. Find the new coefficient "
        f"of $x_1$.{factor}",
        work["rescaled"],
        figures=3,
        meaning=f"A {new_size} unit has a {new_size} effect. No prediction changes.",
    )
    claims = [_slope(draw, model, 0), _slope(draw, model, 1), _intercept(draw, model)]
    claims.append(_limit(draw, model))
    draw.require(any(claim.true for claim in claims), "a statement is true")
    problem.select("Which follow from the equation?", claims, points=2)
    return problem


def _slope(draw: Draw, model: Model, index: int) -> Statement:
    x, other, y = model.measures[index], model.measures[1 - index], model.response
    b = model.coefficients[index + 1]
    way, opposite = ("higher", "lower") if b > 0 else ("lower", "higher")
    amount = counted(size(b), y.unit)

    def claim(change: str, held: str = f"With the {other.name} held fixed") -> str:
        return f"{held}, the predicted {y.name} is {change} when {x.at(1)} more."

    right = claim(f"{amount} {way}")
    if draw.chance():
        return Statement(right, True, f"That is what the coefficient of $x_{index + 1}$ measures.")
    text, why = draw.choice(
        [
            (claim(f"{amount} {opposite}"), f"The sign says that it is {way}."),
            (claim(f"{exact(size(b))}% {way}"), f"The change is in {y.units}, not per cent."),
            (
                claim(f"{amount} {way}", f"Even if the {other.name} changes too"),
                f"The coefficient gives the change only with the {other.name} held fixed.",
            ),
        ]
    )
    return Statement(text, False, why)


def _intercept(draw: Draw, model: Model) -> Statement:
    is_true = draw.chance()
    return Statement(
        f"The equation gives {counted(model.coefficients[0], model.response.unit)} when both "
        f"predictors are {'set to zero' if is_true else 'at their means'}.",
        is_true,
        "The intercept is the equation's value with every predictor at zero, which may be far "
        "outside the data.",
    )


def _limit(draw: Draw, model: Model) -> Statement:
    first, second, y = (measure.name for measure in (*model.measures, model.response))
    if abs(model.coefficients[1]) < abs(model.coefficients[2]):
        first, second = second, first
    way = "higher" if max(model.coefficients[1:], key=abs) > 0 else "lower"
    return draw.choice(
        [
            Statement(
                f"A rise in the {first} always gives a {way} prediction, however the {second} "
                "changes.",
                False,
                f"A large enough change in the {second} can outweigh it.",
            ),
            Statement(
                f"The slope for the {first} can change with the value of the {second}.",
                False,
                "That would take an interaction term, and there is none.",
            ),
            Statement(
                f"A change in the {first} can be offset by a change in the {second}.",
                True,
                "The two terms are added, so opposite changes in them cancel.",
            ),
            Statement(
                f"A change in the {first} causes a change in the {y}.",
                False,
                "A fit to records shows association. Something left out may drive both.",
            ),
            Statement(
                f"The {first} is a more important predictor than the {second}.",
                False,
                "A coefficient's size depends on its predictor's units and says nothing of its "
                "spread, so it does not rank predictors.",
            ),
            Statement(
                f"The slope for the {first} is the same at any value of the {second}.",
                True,
                "There is no interaction term, so each slope is the same everywhere.",
            ),
            Statement(
                f"Equal values of the {first} do not by themselves make two predictions equal.",
                True,
                f"The {second} counts too.",
            ),
            Statement(
                f"The change in the predicted {y} for one more unit of $x_1$ does not depend on "
                "where $x_1$ starts.",
                True,
                "The equation is a straight line in $x_1$.",
            ),
        ]
    )
