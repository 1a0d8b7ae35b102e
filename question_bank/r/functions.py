"""Trace calls of a function, and complete another."""

from dataclasses import dataclass

from quizsmith import Draw, Formula, Mistake, Problem, Working, question

from ._tracing import evaluate

SETTINGS = (
    ("A car park", "hours"),
    ("A van hire firm", "days"),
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


@dataclass(frozen=True)
class Script:
    unit: str
    default: int
    free: int
    outer_rate: int
    outer_used: int
    named_rate: int
    unnamed: int

    @property
    def source(self) -> str:
        unit = self.unit
        return (
            f"bill <- function({unit}, rate = {self.default}, free = {self.free}) {{\n"
            f"  {unit} <- {unit} - free\n"
            f"  rate * {unit}\n"
            "}\n"
            f"rate <- {self.outer_rate}\n"
            f"{unit} <- {self.outer_used}\n"
            f"first <- bill({unit})\n"
            f"second <- bill(rate = {self.named_rate}, {self.unnamed})"
        )


def solve(work: Working, script: Script) -> None:
    unit, free = script.unit, script.free
    symbols = {"used": rf"\text{{{unit}}}"}
    uses_outer = Mistake("used the `rate` from outside the function", "outer * (used - free)")
    work.say(f"The first call gives no `rate`, so it takes the default, {script.default}.")
    work.step(
        BILL,
        of="first",
        label="`first`",
        symbols=symbols,
        mistakes=[uses_outer, Mistake("skipped the line that takes off `free`", "rate * used")],
        rate=script.default,
        used=script.outer_used,
        free=free,
        outer=script.outer_rate,
    )
    work.say(f"R matches named arguments first, so the unnamed {script.unnamed} goes to `{unit}`.")
    work.step(
        BILL,
        of="second",
        label="`second`",
        symbols=symbols,
        mistakes=[
            Mistake("matched the arguments by position alone", "used * (rate - free)"),
            Mistake("kept the default `rate`", "usual * (used - free)"),
        ],
        rate=script.named_rate,
        used=script.unnamed,
        free=free,
        usual=script.default,
    )
    evaluate(
        work,
        "outer",
        script.outer_used,
        f"Each call changes only its own copy of `{unit}`. The one outside keeps its value",
        {
            Mistake("let the first call change the variable outside"): script.outer_used - free,
            Mistake("gave its last value inside the function"): script.unnamed - free,
        },
    )


@question("r.functions", title="Functions in R", minutes=4, level="core")
def functions(draw: Draw) -> Problem:
    owner, unit = draw.choice(SETTINGS)
    default, outer_rate, named_rate = draw.integers(3, 6, 30, distinct=True)
    outer_used, unnamed = draw.integers(2, 5, 14, distinct=True)
    draw.require(named_rate != unnamed, "the order of the arguments matters")
    script = Script(unit, default, draw.integer(1, 3), outer_rate, outer_used, named_rate, unnamed)
    problem = Problem(
        """
        {{ owner }} works out its bills, in dollars, with this R script.

        {{ source | code }}
        """,
        owner=owner,
        source=script.source,
    )
    work = problem.solve(solve, script)
    problem.ask("What is the value of `first`?", work["bill:first"])
    problem.ask(
        "What is the value of `second`?",
        work["bill:second"],
        meaning=f"The bill for {unnamed} {unit} at {named_rate} dollars each, with {script.free} "
        f"free, is {work['bill:second']} dollars.",
    )
    problem.ask(f"After the script has run, what is the value of `{unit}`?", work["outer"])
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
