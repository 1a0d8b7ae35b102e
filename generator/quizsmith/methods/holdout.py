"""Holding rows out: a model is fitted on training rows, chosen on validation, scored on test."""

from collections.abc import Mapping
from typing import NamedTuple

from quizsmith.methods.errors import RMSE
from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

_SETS = {name: rf"n_{{\text{{{name}}}}}" for name in ("validation", "test", "rest")}
_OF_ALL = "took the share of all the rows"

REST = Formula("Rows left after training", "rest = n - share * n", symbols=_SETS)
VALIDATION = Formula(
    "Validation set",
    "validation = share * rest",
    symbols=_SETS,
    mistakes=[
        Mistake(_OF_ALL, "share * n"),
        Mistake("took the share of the training rows", "share * (n - rest)"),
    ],
)
TEST = Formula(
    "Test set",
    "test = (1 - share) * rest",
    symbols=_SETS,
    mistakes=[
        Mistake("counted the validation rows as test rows", "rest"),
        Mistake(_OF_ALL, "(1 - share) * n"),
    ],
)
_BALANCED = "made the two classes equal in size"
_SWAPPED = "swapped the training and test shares"
CLASS_IN_TEST = Formula(
    "Rows of the class in the test set",
    "held = share * members",
    symbols={"held": r"n_{\text{held out}}", "members": r"n_{\text{class}}"},
    mistakes=[Mistake(_BALANCED, "share * n / 2"), Mistake(_SWAPPED, "(1 - share) * members")],
)
CLASS_IN_TRAINING = Formula(
    "Rows of the class in the training set",
    "kept = (1 - share) * members",
    symbols={"kept": r"n_{\text{kept}}", "members": r"n_{\text{class}}"},
    mistakes=[
        Mistake(_BALANCED, "(1 - share) * n / 2"),
        Mistake(_SWAPPED, "share * members"),
        Mistake("gave the size of the whole training set", "(1 - share) * n"),
    ],
)
OTHER_CLASS = Formula(
    "Size of the other class",
    "other = total - first",
    symbols={"other": r"n_{\text{class}}", "first": r"\text{first class}"},
)


class Scores(NamedTuple):
    """One model's MSE on each set."""

    training: Number
    validation: Number
    test: Number


def partition(work: Working, n: int, training: Number, validation: Number) -> None:
    """Steps `validation` and `test`. The `validation` share is of the rows not trained on."""
    rest = work.step(REST, n=n, share=training)
    work.step(VALIDATION, share=validation, rest=rest, n=n)
    work.step(TEST, share=validation, rest=rest, n=n)


def stratify(work: Working, n: int, first: int, share: Number) -> None:
    """Steps `held`, the test rows of the `first` class, and `kept`, the other's training rows."""
    work.say("A stratified split holds out the same share of each class.")
    work.step(CLASS_IN_TEST, share=share, members=first, n=n)
    other = work.step(OTHER_CLASS, total=n, first=first)
    work.step(CLASS_IN_TRAINING, share=share, members=other, n=n)


def choose_and_score(work: Working, models: Mapping[str, Scores]) -> None:
    """Decision `model`, by the validation MSE; then step `RMSE`, from that model's test MSE."""
    chosen = work.decide(
        "model",
        min(models, key=lambda name: models[name].validation),
        among=models,
        label="Choice",
        because="its validation MSE is the lowest. The training MSE favours the largest model, "
        "and the test set must play no part in the choice",
        mistakes={
            Mistake("chose by the training MSE"): min(models, key=lambda m: models[m].training),
            Mistake("chose by the test MSE"): min(models, key=lambda m: models[m].test),
        },
    )
    scores = models[chosen]
    mse = work.find(
        "MSE",
        scores.test,
        label="Test MSE",
        how="Only the test rows helped neither to fit the model nor to choose it",
        symbol=r"\text{MSE}",
        mistakes={
            Mistake("reported the validation error"): scores.validation,
            Mistake("reported the training error"): scores.training,
        },
    )
    work.step(RMSE, MSE=mse, mistakes=[Mistake("left out the square root", "MSE")])
