"""Count the observations and predictors of a spreadsheet, and read one entry of its matrix."""

from collections.abc import Sequence

from quizsmith import Draw, Formula, Mistake, Number, Problem, Working, counted, question, table

OBSERVATIONS = Formula(
    "Observations, without the header and the blanks",
    "n = rows - 1 - blanks",
    mistakes=[
        Mistake("counted the header as an observation", "rows - blanks"),
        Mistake("kept the rows with no response", "rows - 1"),
    ],
)
PREDICTORS = Formula(
    "Predictors, without the ID and the response",
    "p = columns - 2",
    mistakes=[
        Mistake("counted the ID or the response as a predictor", "columns - 1"),
        Mistake("counted every column as a predictor", "columns"),
    ],
)


def read_sheet(
    work: Working,
    shape: tuple[int, int],
    blanks: int,
    x: Sequence[Sequence[Number]],
    place: tuple[int, int],
) -> None:
    work.step(OBSERVATIONS, rows=shape[0], blanks=blanks)
    work.step(PREDICTORS, columns=shape[1])
    i, j = place
    work.find(
        "entry",
        x[i - 1][j - 1],
        label="Entry",
        how="The first subscript is the observation, and the second is the predictor. "
        f"Go down to observation {i} and across to predictor {j}",
        symbol=f"x_{{{i},{j}}}",
        mistakes={
            Mistake("swapped the observation and the predictor"): x[j - 1][i - 1],
            Mistake("counted the header as observation 1"): x[i - 2][j - 1],
        },
    )


@question("foundations.n-and-p", title="Observations and predictors", minutes=2, level="intro")
def n_and_p(draw: Draw) -> Problem:
    story = draw.story()
    measures = draw.pick(story.measures, 3)
    x = [[draw.value(measure) for measure in measures] for _ in range(3)]
    i, j = draw.choice([(2, 1), (2, 3), (3, 1), (3, 2)])
    entry = x[i - 1][j - 1]
    draw.require(sum(row.count(entry) for row in x) == 1, "the entry's value appears once")
    rows, columns, blanks = draw.integer(120, 900), draw.integer(8, 30), draw.integer(4, 25)
    first_id = draw.integer(101, 880)
    problem = story.problem(
        """
        {{ owner }} wants to predict the {{ response.name }} of {{ subjects }}.
        Its spreadsheet has {{ rows }} rows, counting the header, and {{ columns }} columns. The
        table shows its top left corner; the other columns are all numerical predictors.

        {{ corner }}

        The {{ response.name }} is blank in {{ blanks }} rows, which are dropped.
        """,
        rows=rows,
        columns=columns,
        blanks=blanks,
        corner=table(
            ["ID", *(measure.heading for measure in measures), story.response.heading],
            [(first_id + k, *row, draw.value(story.response)) for k, row in enumerate(x)],
        ),
    )
    work = problem.solve(read_sheet, (rows, columns), blanks, x, (i, j))
    problem.ask("Find $n$, the number of observations left to fit the model.", work["n"])
    problem.ask(
        "Find $p$, the number of predictors.",
        work["p"],
        meaning="Each {{ subject }} is described by {{ answer }} predictors. The ID is only "
        "a label, and the {{ response.name }} is the response.",
    )
    measure = measures[j - 1]
    problem.ask(
        "The predictors, in the order shown, form the $n \\times p$ matrix $X$. "
        f"Find its entry $x_{{{i},{j}}}$.",
        work["entry"],
        bounds=(0, None),
        meaning=f"For the {story.subject} with ID {first_id + i - 1}, the {measure.name} is "
        f"{counted(entry, measure.unit)}.",
    )
    return problem
