"""Trace calls of a function, and complete another."""

from functools import partial

from quizsmith import Draw, Formula, Mistake, Problem, Working, code, question, stated

from ._tracing import evaluate

SETTINGS = (
    ("A parking garage", "hours"),
    ("A van rental firm", "days"),
    ("A storage firm", "weeks"),
    ("A tennis club", "lessons"),
)
BODIES = {
    "sum(x {} limit)": "the number of bills that are {} `limit`",
    "mean(x {} limit)": "the share of bills that are {} `limit`",
    "sum(x[x {} limit])": "the total of the bills that are {} `limit`",
    "mean(x[x {} limit])": "the average of the bills that are {} `limit`",
}
BILL = Formula(
    "Bill",
    "bill = rate * (used - free)",
    symbols={name: rf"\text{{{name}}}" for name in ("bill", "rate", "free")},
)
FIRST_MISTAKES = (
    Mistake("used the `rate` from outside the function", "outer * (used - free)"),
    Mistake("skipped the line that takes off `free`", "rate * used"),
)
SECOND_MISTAKES = (
    Mistake("matched the arguments by position alone", "used * (rate - free)"),
    Mistake("kept the default `rate`", "usual * (used - free)"),
)


def trace(work: Working, unit: str, rates: list[int], amounts: list[int], free: int) -> None:
    (default, outer_rate, named_rate), (outer, unnamed) = rates, amounts
    bill = partial(work.step, BILL, symbols={"used": rf"\text{{{unit}}}"})
    work.say(f"The first call gives no `rate`, so it takes the default, {default}.")
    bill(
        of="first",
        label="`first`",
        mistakes=FIRST_MISTAKES,
        rate=default,
        used=outer,
        free=free,
        outer=outer_rate,
    )
    work.say(f"R matches named arguments first, so the unnamed {unnamed} goes to `{unit}`.")
    bill(
        of="second",
        label="`second`",
        mistakes=SECOND_MISTAKES,
        rate=named_rate,
        used=unnamed,
        free=free,
        usual=default,
    )
    how = f"Each call changes only its own copy of `{unit}`. The one outside keeps its value"
    mistakes = {
        Mistake("let the first call change the variable outside"): outer - free,
        Mistake("gave its last value inside the function"): unnamed - free,
    }
    evaluate(work, "outer", outer, how, mistakes)


@question("r.functions", title="Functions in R", minutes=4)
def functions(draw: Draw) -> Problem:
    owner, unit = draw.choice(SETTINGS)
    default, outer_rate, named_rate = rates = draw.integers(3, 6, 30, distinct=True)
    outer, unnamed = amounts = draw.integers(2, 5, 14, distinct=True)
    draw.require(named_rate != unnamed, "the order of the arguments matters")
    draw.require(outer_rate != outer, "the two variables outside differ")
    free = draw.integer(1, 3)
    problem = stated(
        f"""
        {owner} works out its bills, in dollars, with this R script.
        """,
        code(
            f"bill <- function({unit}, rate = {default}, free = {free}) {{\n"
            f"  {unit} <- {unit} - free\n"
            f"  rate * {unit}\n"
            "}\n"
            f"rate <- {outer_rate}\n"
            f"{unit} <- {outer}\n"
            f"first <- bill({unit})\n"
            f"second <- bill(rate = {named_rate}, {unnamed})"
        ),
    )
    work = problem.solve(trace, unit, rates, amounts, free)
    problem.ask("What is `first`?", work["bill:first"])
    problem.ask(
        "What is `second`?",
        work["bill:second"],
        meaning=f"The bill for {unnamed} {unit} at {named_rate} dollars each, with {free} "
        f"free, is {work['bill:second']} dollars.",
    )
    problem.ask(f"After the script has run, what is `{unit}`?", work["outer"])
    sign, side = draw.choice(((">", "above"), ("<", "below")))
    jobs = {f"`{body.format(sign)}`": job.format(side) for body, job in BODIES.items()}
    right = draw.choice(jobs)
    problem.choose(
        f"Given a vector of bills `x`, another function must return {jobs[right]}. Which body "
        "completes `function(x, limit) ...`?",
        right,
        {body: f"found {job}" for body, job in jobs.items() if body != right},
        why=f"`x {sign} limit` is a logical vector, whose sum is a count and whose mean is a "
        f"share. `x[x {sign} limit]` holds the bills themselves.",
    )
    return problem
