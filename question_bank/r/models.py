"""Formulas for `lm`, `predict`, and the pipe."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from quizsmith import (
    Draw,
    Mistake,
    Number,
    Problem,
    Working,
    code,
    counted,
    exact,
    fixed,
    question,
    rounded,
)
from quizsmith.methods import regression

from ._tracing import FROM_ZERO, evaluate, printed, vector, whole_values

LINE = regression.linear_equation(2)
BY_POSITION = Mistake("matched the columns by position, not by name", "b0 + b1 * left + b2 * right")
NEXT_ROW = Mistake(FROM_ZERO.name, "b0 + b1 * next1 + b2 * next2")
PREDICTION = replace(LINE, mistakes=[BY_POSITION, NEXT_ROW, *LINE.mistakes])

# A model of columns {a} and {b}, its formula, why, and the mistake behind each other formula.
TASKS = (
    (
        "an intercept, `{a}`, `{b}` and their interaction",
        "{a} * {b}",
        "In a formula, `*` gives both variables and their product.",
        {
            "{a}:{b}": "fitted the interaction alone",
            "{a} + {b}": "left out the interaction",
            "I({a} * {b})": "used `I()`, which makes one column of products",
        },
    ),
    (
        "an intercept and the product of `{a}` and `{b}`",
        "{a}:{b}",
        "In a formula, `:` gives the product alone.",
        {
            "{a} * {b}": "overlooked that `*` adds each variable too",
            "{a} + {b}": "fitted the two variables, not their product",
            "({a} + {b})^2": "overlooked that this keeps each variable too",
        },
    ),
    (
        "an intercept, `{a}` and the square of `{a}`",
        "{a} + I({a}^2)",
        "In a formula, `^` means a power only inside `I()`.",
        {
            "{a} + {a}^2": "left out `I()`, so R fits no square",
            "I({a} + {a}^2)": "put both terms in one column",
            "I({a}^2)": "left out the linear term",
        },
    ),
    (
        "`{a}` and `{b}`, with no intercept",
        "{a} + {b} - 1",
        "R adds an intercept unless the formula removes it, as `- 1` does.",
        {
            "{a} + {b}": "overlooked that R adds an intercept",
            "{a} + {b} + 1": "asked for the intercept in place of removing it",
            "I({a} + {b} - 1)": "used `I()`, which does the arithmetic",
        },
    ),
    (
        "an intercept and one predictor, the sum of `{a}` and `{b}`",
        "I({a} + {b})",
        "In a formula, `+` does arithmetic only inside `I()`.",
        {
            "{a} + {b}": "fitted two predictors, each with its own slope",
            "({a} + {b})": "took plain brackets to do the arithmetic",
            "sum({a}, {b})": "used `sum`, which gives one number for all the rows",
        },
    ),
)


def console(coefficients: Mapping[str, Number]) -> str:
    """A named vector, as R prints it."""
    lines = [list(coefficients), [fixed(value, 1) for value in coefficients.values()]]
    width = max(len(cell) for line in lines for cell in line)
    return "\n".join("#> " + " ".join(cell.rjust(width) for cell in line) for line in lines)


def trace_predict(
    work: Working, b: Mapping[str, Number], new: Mapping[str, list[int]], row: int
) -> None:
    (_, first, second), (b0, b1, b2) = b, b.values()
    x1, next1 = new[first][row - 1 : row + 1]
    x2, next2 = new[second][row - 1 : row + 1]
    left, right = (column[row - 1] for column in new.values())
    work.say(
        f"`predict` gives one value for each row of `new`, and finds the columns by name. Row "
        f"{row} has `{first}` $x_1 = {x1}$ and `{second}` $x_2 = {x2}$."
    )
    misread: dict[str, Any] = {"left": left, "right": right, "next1": next1, "next2": next2}
    work.step(PREDICTION, b0=b0, b1=b1, b2=b2, x1=x1, x2=x2, **misread)


def piped(column: Sequence[int], reorder: str, end: str) -> list[list[int]]:
    """The column after `reorder`, what `end` keeps of that, and what it would keep without."""
    ordered = sorted(column) if reorder == "sort" else list(reversed(column))
    two = slice(2) if end == "head" else slice(-2, None)
    return [ordered, ordered[two], list(column[two])]


def trace_pipe(work: Working, column: Sequence[int], reorder: str, end: str) -> None:
    ordered, kept, unordered = piped(column, reorder, end)
    how = (
        f"Each result is the first argument of the next call. `{reorder}` gives "
        f"{printed(ordered)}, and `{end}` keeps {printed(kept)}. Their sum"
    )
    second = ordered[1 if end == "head" else -2]
    mistakes = {
        Mistake("picked the values before reordering them"): sum(unordered),
        Mistake("took the 2 for a position, not a number of values"): second,
    }
    evaluate(work, "piped", sum(kept), how, mistakes)


@question("r.models", title="Linear models and the pipe in R", minutes=5, level="hard")
def models(draw: Draw) -> Problem:
    story = draw.story()
    response = story.response
    first, second, *others = draw.shuffled(story.measures)
    slopes = {m: rounded(exact(m.effect) * draw.decimal(0.8, 1.2), 1) for m in (first, second)}
    middle = exact(response.low + response.high) / 2 + draw.decimal(-5, 5)
    intercept = rounded(middle - sum(b * exact(m.low + m.high) / 2 for m, b in slopes.items()), 1)
    draw.require(intercept % 1, "R prints one decimal place")
    draw.require(all(b not in (1, -1) for b in slopes.values()), "no slope is 1")
    draw.require(slopes[first] != slopes[second], "the slopes differ")
    coefficients = {"(Intercept)": intercept} | {m.column: b for m, b in slopes.items()}
    columns = [second, first] if draw.once("swapped", (True, True, False)) else [first, second]
    new = {measure.column: whole_values(draw, measure, 4) for measure in columns}
    row = draw.integer(1, 3)
    draw.require(new[first.column][row - 1] != new[second.column][row - 1], "the values differ")
    name = draw.choice(new)
    end, reorder = draw.choice(("head", "tail")), draw.once("reorder", ("sort", "rev"))
    _, kept, unordered = piped(new[name], reorder, end)
    draw.require(sum(kept) != sum(unordered), "order matters")

    lines = ",\n".join(f"  {column} = {vector(values)}" for column, values in new.items())
    problem = story.problem(
        """
        {{ owner }} uses R to model {{ response.name }}, in {{ response.units }}. The data frame
        `past` has a row for each {{ subject }}, and only numeric columns. Output starts with `#>`.
        """,
        code(
            f"fit <- lm({response.column} ~ {first.column} + {second.column}, data = past)\n"
            f"coef(fit)\n{console(coefficients)}\nnew <- data.frame(\n{lines}\n)"
        ),
    )

    def trace(work: Working) -> None:
        trace_predict(work, coefficients, new, row)
        trace_pipe(work, new[name], reorder, end)

    work = problem.solve(trace)
    problem.ask(
        f"What is `predict(fit, newdata = new)[{row}]`?",
        work["yhat"],
        decimals=1,
        points=2,
        meaning=f"For new {story.subject} {row}, the predicted {response.name} is "
        f"{counted(work['yhat'], response.unit)}.",
    )
    problem.ask(f"What is `new${name} |> {reorder}() |> {end}(2) |> sum()`?", work["piped"])
    wanted, right, why, wrong = draw.choice(TASKS)
    names = {"a": others[0].column, "b": others[1].column}
    formulas = {side: f"`{response.column} ~ {side.format(**names)}`" for side in (right, *wrong)}
    problem.choose(
        f"Which formula fits a model with only {wanted.format(**names)}?",
        formulas[right],
        {formulas[side]: mistake for side, mistake in wrong.items()},
        why=why,
    )
    return problem
