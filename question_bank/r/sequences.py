"""Sequences made by `seq`, `rep` and the colon."""

from dataclasses import dataclass

from quizsmith import Draw, Mistake, Problem, Working, listed, question

from ._tracing import FROM_ZERO, STOPS_SHORT, evaluate, printed, vector

SETTINGS = (
    ("A clinic plans a trial", "check-up", "doses", "wards"),
    ("A grocer plans a promotion", "advert", "discounts", "aisles"),
    ("A running club plans its season", "time trial", "laps", "lanes"),
    ("A nursery plans an experiment", "inspection", "feeds", "benches"),
)


@dataclass(frozen=True)
class Steps:
    start: int
    stop: int
    by: int
    position: int


@dataclass(frozen=True)
class Repeats:
    name: str
    values: list[int]
    each: bool
    copies: int
    first: int

    @property
    def expression(self) -> str:
        return f"sum({self.name}[1:{self.first}])"

    def made(self, each: bool) -> list[int]:
        if each:
            return [value for value in self.values for _ in range(self.copies)]
        return self.values * self.copies


@dataclass(frozen=True)
class Shifted:
    name: str
    low: int
    high: int
    shift: int


def solve(work: Working, steps: Steps, repeats: Repeats, shifted: Shifted) -> None:
    days = list(range(steps.start, steps.stop + 1, steps.by))
    evaluate(
        work,
        "day",
        days[steps.position - 1],
        f"`days` is {printed(days)}. R counts from 1, so take element {steps.position}",
        {FROM_ZERO: days[steps.position]},
    )
    evaluate(
        work,
        "length",
        len(days),
        f"The sequence stops at {days[-1]}, since the next step would pass {steps.stop}. "
        "Its length",
        {
            Mistake("counted the steps, not the values"): len(days) - 1,
            Mistake("put the limit on the end, though no step lands on it"): len(days) + 1,
        },
    )
    made, first = repeats.made(repeats.each), repeats.first
    rule = "`each` repeats one value at a time" if repeats.each else "`times` repeats them all"
    evaluate(
        work,
        "repeated",
        sum(made[:first]),
        f"{rule}, giving {printed(made)}. The sum of {listed(made[:first])}",
        {
            Mistake("mixed up `each` and `times`"): sum(repeats.made(not repeats.each)[:first]),
            STOPS_SHORT: sum(made[: first - 1]),
        },
    )
    plain = range(shifted.low, shifted.high + 1)
    moved = [value + shifted.shift for value in plain]
    evaluate(
        work,
        "shifted",
        sum(moved),
        f"The colon acts before the plus, so {shifted.shift} is added to each of {printed(plain)}. "
        f"The sum of {listed(moved)}",
        {
            Mistake("added before making the sequence"): sum(range(shifted.low, moved[-1] + 1)),
            STOPS_SHORT: sum(moved[:-1]),
        },
    )


@question("r.sequences", title="Sequences in R", minutes=4, level="intro")
def sequences(draw: Draw) -> Problem:
    plan, event, amounts, places = draw.choice(SETTINGS)
    start, by, count = draw.integer(2, 12), draw.integer(3, 9), draw.integer(5, 9)
    stop = start + by * (count - 1) + draw.integer(1, by - 1)
    steps = Steps(start, stop, by, draw.integer(2, 4))
    values = sorted(draw.integers(3, 2, 15, distinct=True))
    repeats = Repeats(amounts, values, draw.chance(), draw.integer(2, 3), draw.integer(4, 5))
    sums = {sum(repeats.made(each)[: repeats.first]) for each in (True, False)}
    draw.require(len(sums) == 2, "each and times give different sums")
    low = draw.integer(1, 7)
    shifted = Shifted(places, low, low + draw.integer(2, 4), draw.integer(1, 4))
    argument = "each" if repeats.each else "times"
    problem = Problem(
        """
        {{ plan }} in R. The vector `days` holds the day of each {{ event }}.

        {{ source | code }}
        """,
        plan=plan,
        event=event,
        source=f"days <- seq({start}, {stop}, by = {by})\n"
        f"{amounts} <- rep({vector(values)}, {argument} = {repeats.copies})\n"
        f"{places} <- {shifted.low}:{shifted.high} + {shifted.shift}",
    )
    work = problem.solve(solve, steps, repeats, shifted)
    problem.ask(f"What is `days[{steps.position}]`?", work["day"])
    problem.ask(
        "What is `length(days)`?",
        work["length"],
        meaning=f"There are {count} {event}s, the last of them on day {start + by * (count - 1)}.",
    )
    problem.ask(f"What is `{repeats.expression}`?", work["repeated"])
    problem.ask(
        f"What is `sum({places})`?",
        work["shifted"],
        meaning=f"The {places} are numbered {low + shifted.shift} to "
        f"{shifted.high + shifted.shift}.",
    )
    return problem
