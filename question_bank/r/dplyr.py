"""Trace dplyr's filter, mutate, group_by and summarise on a small table."""

from collections.abc import Sequence
from dataclasses import dataclass

from quizsmith import (
    ANSWER,
    Draw,
    Formula,
    Mistake,
    Problem,
    Working,
    code,
    listed,
    question,
    stated,
    table,
)

from ._tracing import OR_EQUAL, evaluate


@dataclass(frozen=True)
class Setting:
    owner: str
    frame: str
    group: str
    levels: tuple[str, str]
    amount: str
    price: str
    prices: range


@dataclass(frozen=True)
class Row:
    level: str
    amount: int
    price: int


SETTINGS = (
    Setting("A hostel", "stays", "room", ("loft", "garden"), "nights", "rate", range(30, 85, 5)),
    Setting("A van firm", "hires", "depot", ("east", "west"), "days", "rate", range(40, 95, 5)),
    Setting("A farm shop", "orders", "fruit", ("pear", "plum"), "boxes", "price", range(8, 21)),
    Setting("A tutor", "courses", "topic", ("maths", "music"), "hours", "fee", range(20, 65, 5)),
    Setting("A theatre", "sales", "show", ("play", "opera"), "seats", "price", range(15, 70, 5)),
)  # fmt: skip
GROUP_MEAN = Formula(
    "Mean within the group",
    "avg = sum(bill) / n",
    symbols={name: rf"\text{{{name}}}" for name in ("avg", "bill")},
    mistakes=[
        Mistake("ignored the `filter`", "mean(unfiltered)"),
        Mistake("ignored `group_by`", "mean(ungrouped)"),
        Mistake(OR_EQUAL.name, "mean(inclusive)"),
    ],
)


def trace_summary(
    work: Working, setting: Setting, rows: Sequence[Row], above: int, level: str
) -> None:
    def bills(least: int, levels: Sequence[str]) -> list[int]:
        return [r.amount * r.price for r in rows if r.amount >= least and r.level in levels]

    kept = [row for row in rows if row.amount > above]
    how = "`filter` keeps the rows that pass its test, and `mutate` adds a column. The rows left"
    mistakes = {
        OR_EQUAL: len(bills(above, setting.levels)),
        Mistake("took `filter` to drop the rows that pass"): len(rows) - len(kept),
    }
    evaluate(work, "rows", len(kept), how, mistakes)
    work.table(
        [f"`{name}`" for name in (setting.group, setting.amount, setting.price, "bill")],
        ([row.level, row.amount, row.price, row.amount * row.price] for row in kept),
    )
    own = bills(above + 1, [level])
    work.step(
        GROUP_MEAN,
        bill=own,
        n=len(own),
        unfiltered=bills(0, [level]),
        ungrouped=bills(above + 1, setting.levels),
        inclusive=bills(above, [level]),
    )


def trace_top(work: Working, setting: Setting, rows: Sequence[Row]) -> None:
    groups = [[row for row in rows if row.level == level] for level in setting.levels]
    longest = [max(group, key=lambda row: row.amount) for group in groups]
    prices = [row.price for row in longest]
    how = (
        "After `group_by`, `max` is found within each group, and `filter` keeps whole rows. "
        f"The rows kept have `{setting.amount}` of {listed(row.amount for row in longest)}. "
        f"The sum of {listed(prices)}"
    )
    mistakes = {
        Mistake("ignored `group_by`"): max(rows, key=lambda row: row.amount).price,
        Mistake(f"took each group's largest `{setting.price}`"): sum(
            max(row.price for row in group) for group in groups
        ),
    }
    evaluate(work, "top", sum(prices), how, mistakes)


@question("r.dplyr", title="Tables with dplyr", minutes=6)
def dplyr(draw: Draw) -> Problem:
    setting = draw.choice(SETTINGS)
    level, other = draw.shuffled(setting.levels)
    above, passing = draw.integer(2, 4), draw.integer(1, 3)
    # The group that is asked about has one row on the limit, and three over it.
    amounts = {
        level: [above, *draw.integers(3, above + 1, 9, distinct=True)],
        other: draw.integers(passing, above + 1, 9, distinct=True)
        + draw.integers(3 - passing, 1, above),
    }
    draw.require(max(amounts[level]) != max(amounts[other]), "the groups' largest amounts differ")
    rows = draw.shuffled(
        Row(name, amount, draw.choice(setting.prices))
        for name, values in amounts.items()
        for amount in values
    )
    frame, group, amount, price = setting.frame, setting.group, setting.amount, setting.price
    problem = stated(
        f"""
        {setting.owner} has the data frame `{frame}`, shown here with its columns running across.
        The `{price}` is in dollars. The dplyr package is loaded.
        """,
        table(
            ["Row", *range(1, len(rows) + 1)],
            [
                [f"`{group}`", *(row.level for row in rows)],
                [f"`{amount}`", *(row.amount for row in rows)],
                [f"`{price}`", *(row.price for row in rows)],
            ],
        ),
        code(
            f"big <- {frame} |> filter({amount} > {above}) |>\n"
            f"  mutate(bill = {amount} * {price})\n"
            f"result <- big |> group_by({group}) |> summarise(avg = mean(bill))\n"
            f"top <- {frame} |> group_by({group}) |>\n"
            f"  filter({amount} == max({amount}))"
        ),
    )

    def trace(work: Working) -> None:
        trace_summary(work, setting, rows, above, level)
        trace_top(work, setting, rows)

    work = problem.solve(trace)
    problem.ask("What is `nrow(big)`?", work["rows"], bounds=(0, len(rows)))
    problem.ask(
        f'What is `result$avg[result${group} == "{level}"]`?',
        work["avg"],
        decimals=1,
        points=2,
        meaning=f"For “{level}”, the {frame} of more than {above} {amount} have a mean bill of "
        f"{ANSWER} dollars.",
    )
    problem.ask(f"What is `sum(top${price})`?", work["top"])
    problem.explain(
        f"Explain why `result |> filter({amount} > {above + 2})` stops with an error.",
        f"`summarise` leaves one row for each {group}, with only the columns `{group}` and `avg`. "
        f"So `result` has no `{amount}` to test. That filter must come before `summarise`.",
        marking=[f"Says that `summarise` has dropped the column `{amount}`."],
    )
    return problem
