"""Trace a `for` loop and a `while` loop."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizsmith import Cell, Draw, Mistake, Problem, Working, question

from ._tracing import FROM_ZERO, OR_EQUAL, STOPS_SHORT, evaluate, vector

SETTINGS = (
    ("A bookshop", "books"),
    ("A pharmacy", "flu tests"),
    ("A sports shop", "footballs"),
    ("A garden centre", "rose bushes"),
)


@dataclass(frozen=True)
class Selling:
    stock: int
    limit: int
    rate: int
    week: int

    def stocks(self, *, lag: int = 0, margin: int = 0) -> list[int]:
        """The stock at the start, and after each pass."""
        history = [self.stock]
        while history[-1] > self.limit - margin:
            history.append(history[-1] - self.rate * (self.week + len(history) - lag))
        return history


def trace_for(work: Working, sales: Sequence[int], first: int, last: int, busy: int) -> None:
    def total(values: Sequence[int], above: int = busy) -> int:
        return sum(value for value in values if value > above)

    seen = sales[first - 1 : last]
    work.table(
        ["`i`", *map(str, range(first, last + 1))],
        [
            ["`sales[i]`", *seen],
            [f"`sales[i] > {busy}`", *("yes" if value > busy else "no" for value in seen)],
            ["`total`", *(total(seen[: n + 1]) for n in range(len(seen)))],
        ],
    )
    mistakes = {
        FROM_ZERO: total(sales[first : last + 1]),
        STOPS_SHORT: total(seen[:-1]),
        OR_EQUAL: total(seen, busy - 1),
    }
    evaluate(work, "total", total(seen), "The total after the last pass", mistakes)


def trace_while(work: Working, selling: Selling) -> None:
    stocks = selling.stocks()
    rows: list[list[Cell]] = [
        ["`week`", *range(selling.week, selling.week + len(stocks))],
        ["`stock`", *stocks],
        [f"`stock > {selling.limit}`", *("yes" if s > selling.limit else "no" for s in stocks)],
    ]
    work.table(["", "Start", *(f"Pass {n}" for n in range(1, len(stocks)))], rows)
    wrong = {
        Mistake("stopped before the pass that makes the test fail"): stocks[:-1],
        Mistake("multiplied by `week` before adding 1 to it"): selling.stocks(lag=1),
        OR_EQUAL: selling.stocks(margin=1),
    }
    evaluate(
        work,
        "week",
        selling.week + len(stocks) - 1,
        "The test is made only before a pass, and the loop ends when it fails. The last week",
        {mistake: selling.week + len(history) - 1 for mistake, history in wrong.items()},
    )
    evaluate(
        work,
        "stock",
        stocks[-1],
        "Each pass raises `week` first, and then uses the new `week` to lower `stock`. "
        f"The last pass takes {stocks[-2] - stocks[-1]} from {stocks[-2]}. What is left",
        {mistake: history[-1] for mistake, history in wrong.items()},
    )


@question("r.loops", title="Loops in R", minutes=5)
def loops(draw: Draw) -> Problem:
    owner, goods = draw.choice(SETTINGS)
    sales = draw.integers(7, 3, 25, distinct=True)
    first, last = draw.once("first", (2, 3)), 6
    busy = draw.choice(sorted(sales[first - 1 : last])[:2])
    draw.require(max(sales[first - 1], sales[last]) > busy, "counting from 0 changes the total")
    # Every version makes as many passes, so the starting week is what sets the answers apart.
    passes, week = draw.once("passes", (3, 4, 5)), draw.integer(0, 3)
    rate, limit = draw.integer(2, 6), draw.integer(40, 80, 5)
    left = limit - draw.choice((0, *range(rate * passes)))
    selling = Selling(left + rate * sum(range(week + 1, week + passes + 1)), limit, rate, week)
    problem = Problem(
        """
        {{ owner }} uses R to total some daily sales of {{ goods }} and to forecast its stock.

        ```
        sales <- {{ sales }}
        total <- 0
        for (i in {{ first }}:{{ last }}) {
          if (sales[i] > {{ busy }}) total <- total + sales[i]
        }

        stock <- {{ selling.stock }}
        week <- {{ selling.week }}
        while (stock > {{ selling.limit }}) {
          week <- week + 1
          stock <- stock - {{ selling.rate }} * week
        }
        ```
        """,
        owner=owner,
        goods=goods,
        sales=vector(sales),
        first=first,
        last=last,
        busy=busy,
        selling=selling,
    )

    def trace(work: Working) -> None:
        trace_for(work, sales, first, last, busy)
        trace_while(work, selling)

    work = problem.solve(trace)
    problem.ask(
        "What is the final value of `total`?",
        work["total"],
        points=2,
        meaning=f"It adds up the sales of days {first} to {last}, counting only days with more "
        f"than {busy}.",
    )
    problem.ask("What is the final value of `week`?", work["week"])
    problem.ask(
        "What is the final value of `stock`?",
        work["stock"],
        meaning=f"The stock first falls to {limit} or below in week {week + passes}, when {left} "
        f"{goods} remain.",
    )
    return problem
