"""A plausible fitted logistic regression in two predictors."""

from dataclasses import dataclass

from quizsmith import Draw, Exact, Measure, Problem, exact, linear, rounded

from ..classification._settings import SETTINGS, Setting


@dataclass(frozen=True)
class Model:
    """The intercept comes first."""

    setting: Setting
    measures: list[Measure]
    coefficients: list[Exact]

    def problem(self, threshold: Exact | None = None, more: str = "") -> Problem:
        """The stem that every question here shares, and then `more`."""
        return Problem(
            r"""
            {{ setting.task }} It fits a logistic regression for the probability $p$ that a
            {{ setting.subject }} is {{ setting.positive }}:

            $$\ln\left(\frac{p}{1 - p}\right) = {{ terms }}$$

            Here $x_1$ is the {{ first.name }}, in {{ first.units }}, and $x_2$ is the
            {{ second.name }}, in {{ second.units }}. {{ rule }} {{ more }}
            """,
            setting=self.setting,
            first=self.measures[0],
            second=self.measures[1],
            terms=linear(self.coefficients, "x_1", "x_2"),
            rule="" if threshold is None else self.setting.rule("$p$", threshold),
            more=more,
        )


def fitted_model(draw: Draw) -> Model:
    setting = draw.choice(SETTINGS)
    measures = draw.pick(setting.measures, 2)
    slopes = [rounded(measure.effect * draw.rng.uniform(0.7, 1.3), 2) for measure in measures]
    draw.require(abs(slopes[0]) != abs(slopes[1]), "the slopes differ in size")
    at_middle = sum(b * exact(m.low + m.high) / 2 for b, m in zip(slopes, measures, strict=True))
    intercept = rounded(draw.decimal(-0.8, 0.2) - at_middle, 1)
    draw.require(abs(intercept) >= 0.3, "the intercept matters")
    return Model(setting, measures, [intercept, *slopes])


def threshold(draw: Draw, side: int) -> Exact:
    """Well above 0.5 or well below it, so that log-odds of 0 are the wrong place to cut."""
    return Exact(exact(0.5) + side * draw.decimal(0.1, 0.3, 0.05))
