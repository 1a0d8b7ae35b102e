"""Missing values, logical vectors and `paste`."""

from collections.abc import Sequence

from quizsmith import Draw, Formula, Mistake, Problem, Working, code, counted, exact, question

from ._tracing import OR_EQUAL, evaluate, printed, select_output, vector, whole_values

BOTH_WAYS = ((False, False), (False, True), (True, False), (True, True))
KNOWN_MEAN = Formula(
    "Mean of the known values",
    "mean = sum(x) / n",
    symbols={"mean": r"\bar{x}", "x": "x_i"},
    mistakes=[Mistake("counted the `NA` as a value of 0", "sum(x) / (n + 1)")],
)


def logicals(values: Sequence[int | None], low: float, high: float) -> str:
    """Whether each value lies strictly between the limits, as R prints it."""
    return f"`{' '.join('NA' if x is None else str(low < x < high).upper() for x in values)}`"


def trace_known(work: Working, values: Sequence[int | None], above: int) -> None:
    known = [value for value in values if value is not None]
    work.say("`na.rm = TRUE` drops the `NA` before anything is added or counted.")
    work.step(KNOWN_MEAN, x=known, n=len(known))
    over = [value for value in known if value > above]
    evaluate(
        work,
        "count",
        len(over),
        "A sum of logicals counts the `TRUE`s. "
        f"The comparison gives {logicals(values, above, float('inf'))}. The count",
        {Mistake("added the values, not the `TRUE`s"): sum(over), OR_EQUAL: len(over) + 1},
    )


def trace_filter(
    work: Working, values: Sequence[int | None], below: int, positions: bool, keeps_na: bool
) -> None:
    outputs = {
        (as_positions, with_na): printed(
            None if value is None else position if as_positions else value
            for position, value in enumerate(values, start=1)
            if (with_na if value is None else value < below)
        )
        for as_positions, with_na in BOTH_WAYS
    }
    errors = (
        "gave values for positions" if positions else "gave positions for values",
        "dropped the `NA`" if keeps_na else "kept the `NA`",
    )
    rule = "an `NA` in an index gives an `NA`" if keeps_na else "`which` skips the `NA`"
    kept = "positions" if positions else "values"
    because = (
        f"it holds the {kept} for which the test is `TRUE`, and {rule}. "
        f"The test gives {logicals(values, -float('inf'), below)}"
    )
    select_output(work, "kept", outputs, (positions, keeps_na), errors, because)


def trace_paste(work: Working, prefix: str, first: int, spaced: bool, collapsed: bool) -> None:
    outputs = {}
    for has_space, is_one in BOTH_WAYS:
        one, two = (f"{prefix}{' ' * has_space}{first + i}" for i in (0, 1))
        outputs[has_space, is_one] = f'`"{one} {two}"`' if is_one else f'`"{one}" "{two}"`'
    errors = (
        "mixed up `paste` and `paste0`",
        "ignored `collapse`" if collapsed else "joined the results without `collapse`",
    )
    gap = "`paste` puts a space" if spaced else "`paste0` puts nothing"
    joining = "`collapse` joins the results" if collapsed else "each number gets a string"
    because = f"it follows two rules: {gap} between its arguments, and {joining}"
    select_output(work, "pasted", outputs, (spaced, collapsed), errors, because)


@question("r.vectors", title="Vectors and missing values in R", minutes=4)
def vectors(draw: Draw) -> Problem:
    story = draw.story()
    measure = draw.choice(m for m in story.measures if m.high > 20)
    known, name = whole_values(draw, measure, 5), measure.column
    values: list[int | None] = draw.shuffled([*known, None])
    above, below = draw.choice(sorted(known)[:4]), draw.choice(sorted(known)[2:4]) + 1
    draw.require(below not in (above, above + 1), "the two comparisons differ")
    positions, keeps_na = draw.choice(BOTH_WAYS)
    prefix, first = story.subject[0].upper(), draw.integer(1, 5)
    spaced, collapsed = draw.choice(BOTH_WAYS)
    problem = story.problem(
        f"""
        {story.owner} uses R to store the {measure.name} of six {story.subjects}. One value
        is missing.
        """,
        code(f"{name} <- {vector(values)}"),
    )

    def trace(work: Working) -> None:
        trace_known(work, values, above)
        trace_filter(work, values, below, positions, keeps_na)
        trace_paste(work, prefix, first, spaced, collapsed)

    work = problem.solve(trace)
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
    index = f"{name} < {below}" if keeps_na else f"which({name} < {below})"
    kept = f"{name}[{index}]" if not positions else f"(1:6)[{index}]" if keeps_na else index
    problem.ask_which(f"What is `{kept}`?", work.decision("kept"))
    paste, collapse = "paste" if spaced else "paste0", ', collapse = " "' * collapsed
    labels = f'{paste}("{prefix}", {first}:{first + 1}{collapse})'
    problem.ask_which(f"What is `{labels}`?", work.decision("pasted"))
    return problem
