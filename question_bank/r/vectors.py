"""Missing values, logical vectors and `paste`."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizsmith import Draw, Formula, Mistake, Problem, Working, counted, exact, question

from ._tracing import OR_EQUAL, evaluate, printed, select_output, vector, whole_values

BOTH_WAYS = ((False, False), (False, True), (True, False), (True, True))
KNOWN_MEAN = Formula(
    "Mean of the known values",
    "mean = sum(x) / n",
    symbols={"mean": r"\bar{x}", "x": "x_i"},
    mistakes=[Mistake("counted the `NA` as a value of 0", "sum(x) / (n + 1)")],
)


@dataclass(frozen=True)
class Filter:
    name: str
    below: int
    gives_positions: bool
    keeps_missing: bool

    @property
    def expression(self) -> str:
        test = f"{self.name} < {self.below}"
        index = test if self.keeps_missing else f"which({test})"
        if not self.gives_positions:
            return f"{self.name}[{index}]"
        return f"(1:6)[{index}]" if self.keeps_missing else index

    def output(self, values: Sequence[int | None], positions: bool, missing: bool) -> str:
        return printed(
            None if value is None else position if positions else value
            for position, value in enumerate(values, start=1)
            if (missing if value is None else value < self.below)
        )


@dataclass(frozen=True)
class Paste:
    prefix: str
    first: int
    spaced: bool
    collapsed: bool

    @property
    def expression(self) -> str:
        function = "paste" if self.spaced else "paste0"
        collapse = ', collapse = " "' * self.collapsed
        return f'{function}("{self.prefix}", {self.first}:{self.first + 1}{collapse})'

    def output(self, spaced: bool, collapsed: bool) -> str:
        one, two = (f"{self.prefix}{' ' * spaced}{self.first + i}" for i in (0, 1))
        return f'`"{one} {two}"`' if collapsed else f'`"{one}" "{two}"`'


def logicals(values: Sequence[int | None], low: float, high: float) -> str:
    """Whether each value lies strictly between the limits, as R prints it."""
    return f"`{' '.join('NA' if x is None else str(low < x < high).upper() for x in values)}`"


def solve(
    work: Working, values: Sequence[int | None], above: int, kept: Filter, paste: Paste
) -> None:
    known = [value for value in values if value is not None]
    work.say("`na.rm = TRUE` drops the `NA` before anything is added or counted.")
    work.step(KNOWN_MEAN, x=known, n=len(known))
    over = [value for value in known if value > above]
    evaluate(
        work,
        "count",
        len(over),
        f"The comparison gives {logicals(values, above, float('inf'))}. "
        "A sum of logicals is the number of `TRUE`s",
        {Mistake("added the values, not the `TRUE`s"): sum(over), OR_EQUAL: len(over) + 1},
    )
    rule = "an `NA` in an index gives an `NA`" if kept.keeps_missing else "`which` skips the `NA`"
    select_output(
        work,
        "kept",
        {traits: kept.output(values, *traits) for traits in BOTH_WAYS},
        (kept.gives_positions, kept.keeps_missing),
        (
            "gave values for positions" if kept.gives_positions else "gave positions for values",
            "dropped the `NA`" if kept.keeps_missing else "kept the `NA`",
        ),
        f"the comparison gives {logicals(values, -float('inf'), kept.below)}, and {rule}",
    )
    gap = "`paste` puts a space" if paste.spaced else "`paste0` puts nothing"
    joining = "`collapse` joins the results" if paste.collapsed else "each number gets a string"
    select_output(
        work,
        "pasted",
        {traits: paste.output(*traits) for traits in BOTH_WAYS},
        (paste.spaced, paste.collapsed),
        (
            "mixed up `paste` and `paste0`",
            "ignored `collapse`" if paste.collapsed else "joined the results without `collapse`",
        ),
        f"{gap} between its arguments, and {joining}",
    )


@question("r.vectors", title="Vectors and missing values in R", minutes=4, level="core")
def vectors(draw: Draw) -> Problem:
    story = draw.story()
    measure = draw.choice(m for m in story.measures if m.high > 20)
    known, name = whole_values(draw, measure, 5), measure.column
    values: list[int | None] = draw.shuffled([*known, None])
    above, below = draw.choice(sorted(known)[:4]), draw.choice(sorted(known)[2:4]) + 1
    draw.require(below not in (above, above + 1), "the two comparisons differ")
    kept = Filter(name, below, *draw.choice(BOTH_WAYS))
    paste = Paste(story.subject[0].upper(), draw.integer(1, 5), *draw.choice(BOTH_WAYS))
    problem = Problem(
        """
        {{ story.owner }} stores the {{ measure.name }}, in {{ measure.units }}, of six
        {{ story.subjects }} in R. One value is missing.

        {{ source | code }}
        """,
        story=story,
        measure=measure,
        source=f"{name} <- {vector(values)}",
    )
    work = problem.solve(solve, values, above, kept, paste)
    problem.ask(
        f"What is `mean({name}, na.rm = TRUE)`?",
        work["mean"],
        decimals=1,
        meaning=f"The five known values average {counted(exact(work['mean']), measure.unit)}. "
        "Without `na.rm = TRUE`, the mean would be `NA`.",
    )
    problem.ask(
        f"What is `sum({name} > {above}, na.rm = TRUE)`?",
        work["count"],
        meaning=f"The {measure.name} is known to be over {counted(above, measure.unit)} for "
        f"{counted(work['count'], story.subjects)}.",
    )
    problem.ask_which(f"What is `{kept.expression}`?", work.decision("kept"))
    problem.ask_which(
        f"The {story.subjects} need labels. What is `{paste.expression}`?", work.decision("pasted")
    )
    return problem
