"""Sequences made by `seq`, `rep` and the colon."""

from quizsmith import Draw, Mistake, Problem, Working, code, listed, question, stated

from ._tracing import FROM_ZERO, STOPS_SHORT, evaluate, printed, vector

SETTINGS = (
    ("A clinic plans a trial", "check-up", "doses", "wards"),
    ("A grocer plans a promotion", "advert", "discounts", "aisles"),
    ("A running club plans its season", "time trial", "laps", "lanes"),
    ("A nursery plans an experiment", "inspection", "feeds", "benches"),
)


def trace_seq(work: Working, days: range, position: int) -> None:
    how = (
        "`seq` starts at its first argument, and keeps adding `by`. "
        f"So `days` is {printed(days)}. R counts from 1, so take element {position}"
    )
    evaluate(work, "day", days[position - 1], how, {FROM_ZERO: days[position]})
    how = (
        "Write out the values, as far as they go without passing the limit. "
        f"They stop at {days[-1]}, since the next step would pass {days.stop}. The length"
    )
    mistakes = {
        Mistake("counted the steps, not the values"): len(days) - 1,
        Mistake("put the limit on the end, though no step lands on it"): len(days) + 1,
    }
    evaluate(work, "length", len(days), how, mistakes)


def trace_rep(work: Working, repeats: dict[str, list[int]], argument: str, first: int) -> None:
    made, other = repeats[argument], repeats["times" if argument == "each" else "each"]
    rule = "every value before it moves to the next" if argument == "each" else "the whole vector"
    how = (
        f"`{argument}` repeats {rule}. That gives {printed(made)}. "
        f"The sum of {listed(made[:first])}"
    )
    mistakes = {
        Mistake("mixed up `each` and `times`"): sum(other[:first]),
        STOPS_SHORT: sum(made[: first - 1]),
    }
    evaluate(work, "repeated", sum(made[:first]), how, mistakes)


def trace_colon(work: Working, low: int, high: int, shift: int) -> None:
    plain, moved = range(low, high + 1), range(low + shift, high + shift + 1)
    how = (
        f"The colon acts before the plus. So {shift} is added to each of {printed(plain)}. "
        f"The sum of {listed(moved)}"
    )
    mistakes = {
        Mistake("added before making the sequence"): sum(range(low, moved.stop)),
        STOPS_SHORT: sum(moved[:-1]),
    }
    evaluate(work, "shifted", sum(moved), how, mistakes)


@question("r.sequences", title="Sequences in R", minutes=4, level="intro")
def sequences(draw: Draw) -> Problem:
    plan, event, amounts, places = draw.choice(SETTINGS)
    start, by, count = draw.integer(2, 12), draw.integer(3, 9), draw.integer(5, 9)
    stop = start + by * (count - 1) + draw.integer(1, by - 1)
    days, position = range(start, stop, by), draw.integer(2, 4)
    values = sorted(draw.integers(3, 2, 15, distinct=True))
    argument = "each" if draw.chance() else "times"
    copies, first = draw.integer(2, 3), draw.once("summed", (4, 5))
    repeats = {"each": sorted(values * copies), "times": values * copies}
    sums = {sum(made[:first]) for made in repeats.values()}
    draw.require(len(sums) == 2, "each and times give different sums")
    low = draw.integer(1, 7)
    high, shift = low + draw.once("span", (2, 3, 4)), draw.integer(1, 4)
    problem = stated(
        f"""
        {plan}, using R. The vector `days` holds the day of each {event}.
        """,
        code(
            f"days <- seq({start}, {stop}, by = {by})\n"
            f"{amounts} <- rep({vector(values)}, {argument} = {copies})\n"
            f"{places} <- {low}:{high} + {shift}"
        ),
    )

    def trace(work: Working) -> None:
        trace_seq(work, days, position)
        trace_rep(work, repeats, argument, first)
        trace_colon(work, low, high, shift)

    work = problem.solve(trace)
    problem.ask(f"What is `days[{position}]`?", work["day"])
    problem.ask(
        "What is `length(days)`?",
        work["length"],
        meaning=f"There are {count} {event}s, the last of them on day {days[-1]}.",
    )
    problem.ask(f"What is `sum({amounts}[1:{first}])`?", work["repeated"])
    problem.ask(
        f"What is `sum({places})`?",
        work["shifted"],
        meaning=f"The {places} are numbered {low + shift} to {high + shift}.",
    )
    return problem
