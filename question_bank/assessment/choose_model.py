"""Choose among nested regressions on the validation set, and score the winner on the test set."""

from collections.abc import Sequence

from quizsmith import Draw, Exact, Measure, Problem, question, rounded, table
from quizsmith.methods import holdout

ROWS = 60
HELD_OUT_SETS = 24


def nested_fits(draw: Draw, response: Measure, sizes: Sequence[int]) -> list[list[Exact]]:
    """Each least-squares fit's MSE on the training set, and then on each held-out set.

    The rows are simulated, and only the first few predictors matter.
    """
    import numpy as np

    n, useful = ROWS * (1 + HELD_OUT_SETS), draw.choice(sizes[:-1])
    x = np.column_stack([np.ones(n), draw.rng.normal(size=(n, sizes[-1]))])
    signal = x[:, 1 : useful + 1] @ (0.14 + 0.7 * 0.5 ** np.arange(useful))
    y = (signal + draw.rng.normal(size=n)) * (response.high - response.low) * 0.1
    by_model = []
    for p in sizes:
        b = np.linalg.lstsq(x[:ROWS, : p + 1], y[:ROWS], rcond=None)[0]
        by_model.append(((y - x[:, : p + 1] @ b) ** 2).reshape(-1, ROWS).mean(axis=1))
    places = 2 if response.step == 1 else 0
    return [[rounded(mse, places) for mse in mses] for mses in np.transpose(by_model).tolist()]


def winner(mses: Sequence[Exact]) -> int:
    return mses.index(min(mses))


def telling_scores(draw: Draw, response: Measure, sizes: Sequence[int]) -> list[holdout.Scores]:
    """Scores with which choosing or reporting from the wrong set gives a wrong answer."""
    training, *held_out = nested_fits(draw, response, sizes)
    draw.require(len(set(training)) == len(sizes), "no training MSEs tie")
    by_winner = {
        winner(mses): mses
        for mses in held_out
        if len(set(mses)) == len(sizes)
        and all(held > fitted for held, fitted in zip(mses, training, strict=True))
    }
    draw.require(len(by_winner) > 1, "the held-out sets favour different models")
    chosen = draw.choice(model for model in by_winner if model != winner(training))
    validation = by_winner.pop(chosen)
    test = draw.choice(by_winner.values())
    draw.require(test[chosen] != validation[chosen], "the chosen model's held-out MSEs differ")
    return [holdout.Scores(*mses) for mses in zip(training, validation, test, strict=True)]


@question("assessment.choose-model", title="Choose a model, then score it", minutes=3)
def choose_model(draw: Draw) -> Problem:
    story = draw.story()
    sizes = [draw.integer(*ends) for ends in ((1, 2), (4, 5), (7, 9), (12, 14), (18, 22))]
    fits = telling_scores(draw, story.response, sizes)
    models = {f"Model {number}": fit for number, fit in enumerate(fits, start=1)}
    problem = story.problem(
        """
        {{ owner }} fits five linear regressions to predict the {{ response.name }} of
        {{ subjects }}, in {{ response.units }}. Each adds predictors to the one before. The
        table gives each model's mean squared error (MSE) on three separate sets of rows.

        {{ scores }}

        It wants the most accurate model, and a fair estimate of the error on new {{ subjects }}.
        """,
        scores=table(
            ["Model", "Predictors", "Training MSE", "Validation MSE", "Test MSE"],
            [(k + 1, sizes[k], *fit) for k, fit in enumerate(fits)],
        ),
    )
    work = problem.solve(holdout.choose_and_score, models)
    problem.ask_which("Which model should it choose?", work.decision("model"), shuffle=False)
    problem.ask(
        "What root mean squared error (RMSE) should it report for that model?",
        work["RMSE"],
        decimals=2,
        points=2,
        unit=story.response.unit,
        bounds=(0, None),
        meaning="For new {{ subjects }}, a typical miss should be about {{ answer }} "
        "{{ response.unit }}. Another model scored better on the test set, but switching to it "
        "would make its test score too hopeful.",
    )
    return problem
