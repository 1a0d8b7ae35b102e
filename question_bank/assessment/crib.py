"""What a crib sheet says of assessing a model."""

from quizsmith import Crib, Exact, Example, Working
from quizsmith.methods import (
    error_curves,
    error_sources,
    errors,
    holdout,
    percentage_errors,
    regression,
)


def score(work: Working) -> None:
    mse = work.step(errors.MSE, SSE=27, n=3)
    work.step(errors.RMSE, MSE=mse)
    work.step(errors.MAE, SAE=7, n=3)


def decompose(work: Working) -> None:
    bias2 = work.step(error_sources.SQUARED_BIAS, mean=12, f=10)
    work.step(error_sources.EXPECTED_MSE, bias2=bias2, variance=1, noise=9)


def percentages(work: Working) -> None:
    work.step(percentage_errors.MEAN_ERROR, e=[10, -20], n=2)
    work.step(percentage_errors.MAPE, APE=[20, 10], n=2)


ERRORS = Crib(
    "Error measures",
    questions=["assessment.mse", "assessment.choose-model"],
    formulas=[regression.RESIDUAL, errors.MSE, errors.RMSE, errors.MAE],
    use="RMSE or MAE for the units of $y$.",
    trap="divide by $n$, not $n - 1$, before the root.",
    example=Example("Three prices are missed by 1, −1 and 5: SSE = 27, SAE = 7.", score),
    priority=1,
)
PERCENTAGES = Crib(
    "Mean error and MAPE",
    questions=["assessment.percentage-error"],
    formulas=[percentage_errors.MEAN_ERROR, percentage_errors.PERCENTAGE, percentage_errors.MAPE],
    use="ME for the lean: above 0, forecasts run low.",
    trap="divide by the actual, not the forecast.",
    example=Example("Sales 50, 200; forecasts 40, 220: misses of 20%, 10%.", percentages),
    priority=3,
)
SETS = Crib(
    "Holding rows out",
    questions=["assessment.partition", "assessment.stratified", "assessment.choose-model"],
    facts="""
    **Training** fits (scaling too). Choose by lowest **validation** error; report the winner's
    **test** error, once. **Stratified**: hold out the same share of each class, at random;
    matters most for a rare class.
    """,
    example=Example(
        "A stratified 25% test set, from a class of 40.",
        lambda work: work.step(holdout.CLASS_IN_TEST, share=Exact(1, 4), members=40),
    ),
    priority=3,
)
BIAS_VARIANCE = Crib(
    "Bias and variance",
    questions=["assessment.bias-variance", "assessment.fit-curves"],
    formulas=[error_sources.SQUARED_BIAS, error_sources.VARIANCE, error_sources.EXPECTED_MSE],
    use="to judge flexibility: more usually cuts bias, raises variance.",
    trap="low training, high test MSE is overfitting; both high, underfitting.",
    example=Example(
        "Two fits predict 11 and 13 (mean 12, variance 1); true mean 10, noise variance 9.",
        decompose,
    ),
)
CURVES = Crib(
    "Error curves",
    questions=["assessment.u-curve"],
    formulas=[error_curves.REDUCIBLE],
    use="the bottom of the U-shaped test curve; training error keeps falling.",
    trap="more neighbours is less flexible.",
    example=Example(
        "Test MSE 14, irreducible error 9.",
        lambda work: work.step(error_curves.REDUCIBLE, MSE=14, noise=9),
    ),
    priority=3,
)
