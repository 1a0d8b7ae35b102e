"""Reading training and test error from their curves against flexibility."""

from collections.abc import Mapping

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

Curve = Mapping[str, Number]
"""The MSE of each model, from the least flexible to the most."""

_TRAINING = Mistake("read the training curve")

REDUCIBLE = Formula(
    "Reducible error",
    "reducible = MSE - noise",
    symbols={"noise": r"\text{Var}(\varepsilon)"},
    where={"MSE": "test MSE", "noise": "irreducible error"},
    mistakes=[
        Mistake("took the gap between the two curves", "MSE - training"),
        Mistake("took all of the test error to be reducible", "MSE"),
    ],
)


def read_curves(work: Working, curves: Mapping[str, Curve], noise: Number, asked: str) -> None:
    """Decisions `curve`, the one for test error, and `model`; step `reducible`, for `asked`."""
    first, second = sorted(curves)
    ends = {
        name: work.find(
            f"end:{name}", [*curves[name].values()][-1], label=f"{name} at the most flexible model"
        )
        for name in (first, second)
    }
    lower, higher = sorted(curves, key=lambda name: [*curves[name].values()][-1])
    training, test = curves[lower], curves[higher]
    work.compare(
        "curve",
        ends[first],
        ends[second],
        above=first,
        below=second,
        label="Test error",
        because="it turns upwards as flexibility grows, while the training error keeps falling",
        mistakes={Mistake("expected more flexibility to keep lowering the test error"): lower},
    )
    work.decide(
        "model",
        min(test, key=test.__getitem__),
        among=test,
        label="Choice",
        because="its test MSE is the lowest",
        mistakes={
            _TRAINING: min(training, key=training.__getitem__),
            Mistake("chose where the curves are closest"): min(
                test, key=lambda model: test[model] - training[model]
            ),
        },
    )
    mse = work.find(
        "MSE",
        test[asked],
        label="Test MSE of that model",
        how="Read it from the test curve",
        symbol=r"\text{MSE}",
        mistakes={_TRAINING: training[asked]},
    )
    work.step(REDUCIBLE, MSE=mse, noise=noise, training=training[asked])
