"""Filling, indexing and binding matrices."""

from dataclasses import dataclass

from quizsmith import Draw, Mistake, Problem, Working, listed, question

from ._tracing import FROM_ZERO, evaluate, printed, select_output, vector

SETTINGS = (
    ("A bakery counts the cakes that it sells", "cakes", "shop", "day"),
    ("A hospital counts its admissions", "admitted", "ward", "week"),
    ("A hockey league counts goals", "goals", "team", "month"),
    ("A letting agency counts viewings", "viewings", "branch", "week"),
)


@dataclass(frozen=True)
class Matrix:
    name: str
    values: list[int]
    rows: int
    by_row: bool

    @property
    def columns(self) -> int:
        return len(self.values) // self.rows

    def filled(self, by_row: bool) -> list[list[int]]:
        if by_row:
            return [self.values[i * self.columns :][: self.columns] for i in range(self.rows)]
        return [self.values[i :: self.rows] for i in range(self.rows)]


@dataclass(frozen=True)
class Asked:
    row: int
    column: int
    line: int
    sums_row: bool
    stacks: bool

    def expressions(self, name: str) -> tuple[str, str, str]:
        return (
            f"{name}[{self.row}, {self.column}]",
            f"sum({name}[{self.line}, ])" if self.sums_row else f"sum({name}[, {self.line}])",
            f"dim({'rbind' if self.stacks else 'cbind'}({name}, {name}))",
        )


def line_of(grid: list[list[int]], index: int, is_row: bool) -> list[int]:
    return grid[index] if is_row else [row[index] for row in grid]


def solve(work: Working, matrix: Matrix, asked: Asked) -> None:
    grid, other = matrix.filled(matrix.by_row), matrix.filled(not matrix.by_row)
    wrong_way = Mistake("filled by column" if matrix.by_row else "filled by row")
    swapped = Mistake("put the column before the row")
    work.say(
        "With `byrow = TRUE`, R fills one row at a time."
        if matrix.by_row
        else "R fills one column at a time, unless it is told `byrow = TRUE`."
    )
    work.table(
        ["", *(f"`[,{j + 1}]`" for j in range(matrix.columns))],
        ([f"`[{i},]`", *row] for i, row in enumerate(grid, start=1)),
    )
    i, j = asked.row - 1, asked.column - 1
    mistakes = {wrong_way: other[i][j], swapped: grid[j][i]}
    if asked.row < matrix.rows and asked.column < matrix.columns:
        mistakes[FROM_ZERO] = grid[i + 1][j + 1]
    how = f"The row comes first. The value in row {asked.row}, column {asked.column}"
    evaluate(work, "element", grid[i][j], how, mistakes)

    k, is_row = asked.line - 1, asked.sums_row
    line = line_of(grid, k, is_row)
    evaluate(
        work,
        "total",
        sum(line),
        f"An empty index takes all of {'row' if is_row else 'column'} {asked.line}. The sum "
        f"of {listed(line)}",
        {
            wrong_way: sum(line_of(other, k, is_row)),
            swapped: sum(line_of(grid, k, not is_row)),
            FROM_ZERO: sum(line_of(grid, k + 1, is_row)),
        },
    )
    shapes = {True: (2 * matrix.rows, matrix.columns), False: (matrix.rows, 2 * matrix.columns)}
    rule = "`rbind` adds rows underneath" if asked.stacks else "`cbind` adds columns on the right"
    select_output(
        work,
        "shape",
        {
            (stacks, turned): printed(pair[::-1] if turned else pair)
            for stacks, pair in shapes.items()
            for turned in (False, True)
        },
        (asked.stacks, False),
        ("mixed up `rbind` and `cbind`", "gave the columns first"),
        f"{rule}, and `dim` gives the rows first",
    )


@question("r.matrices", title="Matrices in R", minutes=3, level="core")
def matrices(draw: Draw) -> Problem:
    activity, name, place, period = draw.choice(SETTINGS)
    values = draw.integers(12, 2, 30, distinct=True)
    matrix = Matrix(name, values, draw.integer(3, 4), draw.chance())
    row, column = draw.integers(2, 1, 3, distinct=True)
    asked = Asked(row, column, draw.integer(1, 2), draw.chance(), draw.chance())
    extent = draw.choice((f"nrow = {matrix.rows}", f"ncol = {matrix.columns}"))
    problem = Problem(
        """
        {{ activity }}. In its R matrix, each row is a {{ place }} and each column a {{ period }}.

        {{ source | code }}
        """,
        activity=activity,
        place=place,
        period=period,
        source=f"counts <- {vector(values)}\n"
        f"{name} <- matrix(counts, {extent}{', byrow = TRUE' * matrix.by_row})",
    )
    work = problem.solve(solve, matrix, asked)
    element, total, shape = asked.expressions(name)
    problem.ask(
        f"What is `{element}`?",
        work["element"],
        meaning=f"That is the count for {place} {row} in {period} {column}.",
    )
    kept, across = (place, period) if asked.sums_row else (period, place)
    problem.ask(
        f"What is `{total}`?",
        work["total"],
        meaning=f"That is the total for {kept} {asked.line}, over every {across}.",
    )
    problem.ask_which(f"What is `{shape}`?", work.decision("shape"))
    return problem
