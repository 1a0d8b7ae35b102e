"""Formulas for `lm`, `predict`, and the pipe."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizsmith import (
    Draw,
    Mistake,
    Number,
    Problem,
    Working,
    counted,
    exact,
    fixed,
    question,
    rounded,
)
from quizsmith.methods import regression

from ._tracing import FROM_ZERO, evaluate, printed, vector, whole_values


@dataclass(frozen=True)
class Task:
    """A model to write. `{a}` and `{b}` stand for columns; the formulas are right-hand sides."""

    wanted: str
    right: str
    why: str
    wrong: Mapping[str, str]


TASKS = (
    Task(
        "an intercept, `{a}`, `{b}` and their interaction",
        "{a} * {b}",
        "In a formula, `*` gives both variables and their product.",
        {
            "{a}:{b}": "fitted the interaction alone",
            "{a} + {b}": "left out the interaction",
            "I({a} * {b})": "used `I()`, which makes one column of products",
        },
    ),
    Task(
        "an intercept and the product of `{a}` and `{b}`",
        "{a}:{b}",
        "In a formula, `:` gives the product alone.",
        {
            "{a} * {b}": "overlooked that `*` adds each variable too",
            "{a} + {b}": "fitted the two variables, not their product",
            "({a} + {b})^2": "overlooked that this keeps each variable too",
        },
    ),
    Task(
        "an intercept, `{a}` and the square of `{a}`",
        "{a} + I({a}^2)",
        "In a formula, `^` means a power only inside `I()`.",
        {
            "{a} + {a}^2": "left out `I()`, so R fits no square",
            "I({a} + {a}^2)": "put both terms in one column",
            "I({a}^2)": "left out the linear term",
        },
    ),
    Task(
        "`{a}` and `{b}`, with no intercept",
        "{a} + {b} - 1",
        "R adds an intercept unless the formula removes it, as `- 1` does.",
        {
            "{a} + {b}": "overlooked that R adds an intercept",
            "{a} + {b} + 1": "asked for the intercept in place of removing it",
            "I({a} + {b} - 1)": "used `I()`, which does the arithmetic",
        },
    ),
    Task(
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


@dataclass(frozen=True)
class Pipe:
    column: str
    end: str
    reorder: str

    @property
    def expression(self) -> str:
        return f"new${self.column} |> {self.reorder}() |> {self.end}(2) |> sum()"

    def reordered(self, values: Sequence[int]) -> list[int]:
        return sorted(values) if self.reorder == "sort" else list(reversed(values))

    def kept(self, values: Sequence[int]) -> list[int]:
        return list(values[:2] if self.end == "head" else values[-2:])


def console(coefficients: Mapping[str, Number]) -> str:
    """A named vector, as R prints it."""
    lines = [list(coefficients), [fixed(value, 1) for value in coefficients.values()]]
    width = max(len(cell) for line in lines for cell in line)
    return "\n".join("#> " + " ".join(cell.rjust(width) for cell in line) for line in lines)


def solve(
    work: Working,
    coefficients: Mapping[str, Number],
    new: Mapping[str, list[int]],
    row: int,
    pipe: Pipe,
) -> None:
    _, first, second = coefficients
    work.say(
        f"`predict` gives one value for each row of `new`, and finds the columns by name. Row "
        f"{row} has `{first}` $x_1 = {new[first][row - 1]}$ and `{second}` "
        f"$x_2 = {new[second][row - 1]}$."
    )
    by_position = work.makes(Mistake("matched the columns by position, not by name"))
    index = row if work.makes(FROM_ZERO) else row - 1
    x = [new[name][index] for name in (new if by_position else (first, second))]
    regression.predict(work, list(coefficients.values()), x)

    values = new[pipe.column]
    ordered = pipe.reordered(values)
    kept = pipe.kept(ordered)
    evaluate(
        work,
        "piped",
        sum(kept),
        f"Each result is the first argument of the next call. `{pipe.reorder}` gives "
        f"{printed(ordered)}, and `{pipe.end}` keeps {printed(kept)}. Their sum",
        {
            Mistake("picked the values before reordering them"): sum(pipe.kept(values)),
            Mistake("took the 2 for a position, not a number of values"): ordered[
                1 if pipe.end == "head" else -2
            ],
        },
    )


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
    coefficients = {"(Intercept)": intercept} | {m.column: b for m, b in slopes.items()}
    columns = [second, first] if draw.chance(0.7) else [first, second]
    new = {measure.column: whole_values(draw, measure, 4) for measure in columns}
    row = draw.integer(1, 3)
    pipe = Pipe(draw.choice(new), draw.choice(("head", "tail")), draw.choice(("sort", "rev")))
    values = new[pipe.column]
    draw.require(sum(pipe.kept(values)) != sum(pipe.kept(pipe.reordered(values))), "order matters")

    lines = ",\n".join(f"  {name} = {vector(column)}" for name, column in new.items())
    problem = Problem(
        """
        {{ story.owner }} models {{ response.name }}, in {{ response.units }}, in R. The data frame
        `past` has a row for each of its {{ story.subjects }}, and all its columns hold numbers.
        Lines that start with `#>` show output.

        {{ source | code }}
        """,
        story=story,
        response=response,
        source=f"fit <- lm({response.column} ~ {first.column} + {second.column}, data = past)\n"
        f"coef(fit)\n{console(coefficients)}\nnew <- data.frame(\n{lines}\n)",
    )
    work = problem.solve(solve, coefficients, new, row, pipe)
    problem.ask(
        f"What number does `predict(fit, newdata = new)[{row}]` give?",
        work["yhat"],
        decimals=1,
        points=2,
        meaning=f"For new {story.subject} {row}, the predicted {response.name} is "
        f"{counted(work['yhat'], response.unit)}.",
    )
    problem.ask(f"What is `{pipe.expression}`?", work["piped"])
    task, names = draw.choice(TASKS), {"a": others[0].column, "b": others[1].column}

    def formula(side: str) -> str:
        return f"`{response.column} ~ {side.format(**names)}`"

    problem.choose(
        "A second model uses other columns of the same data. It is to have only "
        f"{task.wanted.format(**names)}. Which formula fits it?",
        formula(task.right),
        {formula(side): mistake for side, mistake in task.wrong.items()},
        why=task.why,
    )
    return problem
