"""Count the models that each search fits."""

from quizsmith import Draw, Problem, fixed, question
from quizsmith.methods import selection


@question("selection.count-models", title="How many models?", minutes=3, level="intro", space=50)
def count_models(draw: Draw) -> Problem:
    p, k = draw.integer(7, 24), draw.once("size", range(2, 5))
    search = draw.once("search", ("forward", "backward"))
    ends = ["no predictors", f"all {p}"] if search == "forward" else [f"all {p} predictors", "none"]
    problem = draw.story().problem(
        """
        {{ owner }} has {{ p }} candidate predictors of the {{ response.name }}, all numerical,
        and far more {{ subjects }} than predictors.
        Every model is a linear regression with an intercept.
        """,
        p=p,
    )
    work = problem.solve(selection.count_models, p, k)
    problem.ask(
        "How many models does best subset selection fit? Include the one with no predictors.",
        work["subsets"],
        bounds=(1, None),
    )
    problem.ask(
        f"How many possible models have exactly {k} predictors?", work["of_size"], bounds=(1, None)
    )
    problem.ask(
        f"{search.capitalize()} selection runs from the model with {ends[0]} to the model with "
        f"{ends[1]}. How many different models does it fit? Count those two, and every one that "
        "it tries on the way.",
        work["stepwise"],
        bounds=(1, None),
        meaning=f"Best subset selection fits about {fixed(work['subsets'] / work['stepwise'], 0)} "
        f"times as many. The price of the saving is that {search} selection may miss the best "
        "model of a given size.",
    )
    return problem
