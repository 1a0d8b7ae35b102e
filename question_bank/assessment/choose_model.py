"""Choose among nested regressions on the validation set, and score the winner on the test set."""

from collections.abc import Sequence

from quizsmith import Draw, Measure, Problem, question, rounded, table
from quizsmith.methods import holdout

TRAINING, HELD_OUT = 60, 60


def nested_fits(draw: Draw, response: Measure, sizes: Sequence[int]) -> list[holdout.Scores]:
    """Least-squares fits to simulated rows, in which only the first few predictors matter."""
    import numpy as np

    n, useful = TRAINING + 2 * HELD_OUT, draw.choice(sizes[:-1])
    x = np.column_stack([np.ones(n), draw.rng.normal(size=(n, sizes[-1]))])
    signal = x[:, 1 : useful + 1] @ (0.14 + 0.7 * 0.5 ** np.arange(useful))
    y = (signal + draw.rng.normal(size=n)) * (response.high - response.low) * 0.1
    fits = []
    for p in sizes:
        b = np.linalg.lstsq(x[:TRAINING, : p + 1], y[:TRAINING], rcond=None)[0]
        sets = np.split((y - x[:, : p + 1] @ b) ** 2, [TRAINING, TRAINING + HELD_OUT])
        places = 2 if response.step == 1 else 0
        fits.append(holdout.Scores(*(rounded(float(s.mean()), places) for s in sets)))
    return fits


@question("assessment.choose-model", title="Choose a model, then score it", minutes=3)
def choose_model(draw: Draw) -> Problem:
    story = draw.story()
    sizes = [draw.integer(*ends) for ends in ((1, 2), (4, 5), (7, 9), (12, 14), (18, 22))]
    fits = nested_fits(draw, story.response, sizes)
    models = {f"Model {number}": fit for number, fit in enumerate(fits, start=1)}
    training, validation, test = zip(*fits, strict=True)
    draw.require(all(len(set(s)) == len(s) for s in (training, validation, test)), "no MSEs tie")
    best = min(fits, key=lambda fit: fit.validation)
    draw.require(
        best.training != min(training) and best.test != min(test),
        "neither the training nor the test set picks the same model",
    )
    draw.require(best.training < min(best[1:]) < max(best[1:]), "the held-out MSEs are higher")
    problem = Problem(
        """
        {{ story.owner }} fits five linear regressions to predict the {{ response.name }} of
        {{ story.subjects }}, in {{ response.units }}. Each adds predictors to the one before. The
        table gives each model's mean squared error (MSE) on three separate sets of rows.

        {{ scores }}

        It wants to choose one model, for accuracy and not for simplicity. It will then give a fair
        estimate of that model's error on new {{ story.subjects }}.
        """,
        story=story,
        response=story.response,
        scores=table(
            ["Model", "Predictors", "Training MSE", "Validation MSE", "Test MSE"],
            [(k + 1, sizes[k], *fit) for k, fit in enumerate(fits)],
        ),
    )
    work = problem.solve(holdout.choose_and_score, models)
    problem.ask_which("Which model should it choose?", work.decision("model"), shuffle=False)
    problem.ask(
        "What root mean squared error (RMSE) should it report for the rightly chosen model?",
        work["RMSE"],
        decimals=2,
        points=2,
        unit=story.response.unit,
        bounds=(0, None),
        meaning="For new {{ story.subjects }}, a typical miss should be about {{ answer }} "
        "{{ response.unit }}. Another model scored better on the test set, but switching to it "
        "would make its test score too hopeful.",
    )
    return problem
