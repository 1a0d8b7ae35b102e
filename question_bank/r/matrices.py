"""Filling, indexing and binding matrices."""

from quizsmith import Draw, Mistake, Problem, Working, code, listed, question, stated

from ._tracing import FROM_ZERO, evaluate, printed, select_output, vector

SETTINGS = (
    ("A bakery counts the cakes that it sells", "cakes", "shop", "day"),
    ("A hospital counts its admissions", "admitted", "ward", "week"),
    ("A hockey league counts goals", "goals", "team", "month"),
    ("A letting agency counts viewings", "viewings", "branch", "week"),
)
SWAPPED = Mistake("put the column before the row")

Grid = list[list[int]]


def filled(values: list[int], rows: int, *, by_row: bool) -> Grid:
    columns = len(values) // rows
    return [values[i * columns :][:columns] if by_row else values[i::rows] for i in range(rows)]


def trace_fill(work: Working, grid: Grid, *, by_row: bool) -> None:
    work.say(
        "With `byrow = TRUE`, R fills one row at a time."
        if by_row
        else "R fills one column at a time, unless it is told `byrow = TRUE`."
    )
    work.table(
        ["", *(f"`[,{j + 1}]`" for j in range(len(grid[0])))],
        ([f"`[{i},]`", *row] for i, row in enumerate(grid, start=1)),
    )


def trace_element(
    work: Working, grid: Grid, wrong: dict[Mistake, Grid], row: int, column: int
) -> None:
    i, j = row - 1, column - 1
    mistakes = {mistake: other[i][j] for mistake, other in wrong.items()}
    if row < len(grid) and column < len(grid[0]):
        mistakes[FROM_ZERO] = grid[i + 1][j + 1]
    how = f"The row comes first. The value in row {row}, column {column}"
    evaluate(work, "element", grid[i][j], how, mistakes)


def trace_sum(work: Working, grid: Grid, wrong: dict[Mistake, Grid], kind: str, k: int) -> None:
    def line(grid: Grid, k: int) -> list[int]:
        return grid[k - 1] if kind == "row" else [row[k - 1] for row in grid]

    mistakes = {mistake: sum(line(other, k)) for mistake, other in wrong.items()}
    mistakes[FROM_ZERO] = sum(line(grid, k + 1))
    how = (
        f"With one index left empty, R takes a whole {kind}. Here it is {kind} {k}. "
        f"The sum of {listed(line(grid, k))}"
    )
    evaluate(work, "total", sum(line(grid, k)), how, mistakes)


def trace_bind(work: Working, rows: int, columns: int, *, stacks: bool) -> None:
    shapes = {True: (2 * rows, columns), False: (rows, 2 * columns)}
    outputs = {
        (by_rbind, turned): printed(pair[::-1] if turned else pair)
        for by_rbind, pair in shapes.items()
        for turned in (False, True)
    }
    rule = "`rbind` adds rows underneath" if stacks else "`cbind` adds columns on the right"
    errors = ("mixed up `rbind` and `cbind`", "gave the columns first")
    because = f"it gives the rows and then the columns, after {rule}"
    select_output(work, "shape", outputs, (stacks, False), errors, because)


@question("r.matrices", title="Matrices in R", minutes=3)
def matrices(draw: Draw) -> Problem:
    activity, name, place, period = draw.choice(SETTINGS)
    values = draw.integers(12, 2, 30, distinct=True)
    rows, by_row = draw.integer(3, 4), draw.once("by row", (True, False))
    grid, columns = filled(values, rows, by_row=by_row), len(values) // rows
    wrong = {
        Mistake(f"filled by {'column' if by_row else 'row'}"): filled(
            values, rows, by_row=not by_row
        ),
        SWAPPED: [list(line) for line in zip(*grid, strict=True)],
    }
    row, column = draw.integers(2, 1, 3, distinct=True)
    k, sums_row, stacks = draw.integer(1, 2), draw.chance(), draw.chance()
    extent = draw.choice((f"nrow = {rows}", f"ncol = {columns}"))
    problem = stated(
        f"""
        {activity}. In its R matrix, each row is a {place} and each column a {period}.
        """,
        code(
            f"counts <- {vector(values)}\n"
            f"{name} <- matrix(counts, {extent}{', byrow = TRUE' * by_row})"
        ),
    )

    def trace(work: Working) -> None:
        trace_fill(work, grid, by_row=by_row)
        trace_element(work, grid, wrong, row, column)
        trace_sum(work, grid, wrong, "row" if sums_row else "column", k)
        trace_bind(work, rows, columns, stacks=stacks)

    work = problem.solve(trace)
    problem.ask(
        f"What is `{name}[{row}, {column}]`?",
        work["element"],
        meaning=f"That is the count for {place} {row} in {period} {column}.",
    )
    index, kept, across = (f"{k}, ", place, period) if sums_row else (f", {k}", period, place)
    problem.ask(
        f"What is `sum({name}[{index}])`?",
        work["total"],
        meaning=f"That is the total for {kept} {k}, over every {across}.",
    )
    bind = "rbind" if stacks else "cbind"
    problem.ask_which(f"What is `dim({bind}({name}, {name}))`?", work.decision("shape"))
    return problem
