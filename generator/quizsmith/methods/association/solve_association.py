"""The "association" entry of `solve`."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from quizsmith.methods import association
from quizsmith.methods.association import Basket, Itemset, mining
from quizsmith.methods.solving.entry import Option, Results, on_table, read_table
from quizsmith.runtime.errors import InputError, setting
from quizsmith.runtime.reading import Source
from quizsmith.tables import baskets as layouts
from quizsmith.tables.table import Listed, MissingValue, Table
from quizsmith.working.numbers import exact
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain

_MOST_SHOWN = 20
_LINES = f"If there is no header, and each line lists a basket, add {setting('lines', True)}."


def _read(file: Source, options: dict[str, Any]) -> Table:
    layout = [name for name in ("columns", "items", "lines") if options[name]]
    if len(layout) > 1:
        raise InputError(f"give {setting(layout[0])} or {setting(layout[1])}, but not both.")
    if options["basket"] and not options["items"]:
        raise InputError(f"{setting('basket')} needs {setting('items')}, the column of items.")
    if options["quantities"] and layout not in ([], ["columns"]):
        raise InputError(f"{setting('quantities', True)} is for a table with a column an item.")
    if options["lines"]:
        del options["label"], options["decimal"]
        return layouts.read_lines(file, options.pop("sheet"))
    try:
        return read_table(file, options)
    except InputError as fault:
        if not fault.place:
            raise
        remedy = f"{fault.remedy} {_LINES}"
        raise InputError(fault.cause, remedy, file=file, place=fault.place) from None


@on_table(
    "Association rules",
    Option("columns", "A column an item. [default: every column but an id]", "A,B", many=True),
    Option("quantities", "Those columns hold how many were bought.", kind=bool),
    Option("items", "The column, or columns, whose cells name the items.", "A,B", many=True),
    Option("basket", "The column that says which basket a row's item is in.", "COLUMN"),
    Option("lines", "There is no header, and each line lists a basket.", kind=bool),
    Option("support", "The least share of the baskets. [default: 0.1]", kind=float, default=0.1),
    Option("confidence", "The least confidence. [default: 0.8]", kind=float, default=0.8),
    Option("max_size", "The most items in a rule.", kind=int, within=(2, None)),
    read=_read,
)
def entry(
    work: Working,
    table: Table,
    *,
    columns: Listed | None,
    quantities: bool,
    items: Listed | None,
    basket: str | None,
    lines: bool,
    support: float,
    confidence: float,
    max_size: int | None,
) -> Results:
    """Find frequent itemsets and rules, by Apriori.

    Each column is an item, with yes/no, 1/0, or x and blank. Or `items=` names a column of lists
    such as "tea, jam"; with `basket=`, a basket may take a row for each item. A rule that just
    meets a minimum is kept. The limits are 500,000 candidate itemsets and 250,000 rules to test.

    Example: baskets.csv `support=0.25` `confidence=0.6`
    """
    least_support, least_confidence = _share("support", support), _share("confidence", confidence)
    if not support:
        raise InputError(f"{setting('support')} must be above 0.")
    if lines:
        baskets = layouts.from_lines(table)
    elif items:
        baskets = layouts.from_items(table, items, basket)
    else:
        baskets = _from_columns(table, columns, quantities)
    n = len(baskets)
    minimum = math.ceil(least_support * n)
    try:
        counts, levels = mining.frequent_itemsets(baskets, minimum, max_size)
        rules = mining.confident_rules(counts, n, least_confidence)
    except mining.TooMany as fault:
        remedy = f"Raise {setting('support')}, or give a small {setting('max_size')}."
        raise InputError(f"{fault}.", remedy, file=table.source) from None
    work.say(
        f"An itemset is frequent if its support is at least {support:g}, so if it is in at least "
        f"{minimum:,} of the {n:,} baskets."
    )
    work.table(["Size", "Candidates", "After pruning", "Frequent"], levels, caption="Apriori")
    _show_itemsets(work, counts, n)
    _show_rules(work, rules, counts, n, confidence)
    return {
        "baskets": n,
        "itemsets": [
            {"items": itemset, "count": count, "support": count / n}
            for itemset, count in counts.items()
        ],
        "rules": [vars(rule) | {"support": rule.count / n} for rule in rules],
    }


def _share(name: str, value: float) -> Fraction:
    if not 0 <= value <= 1:
        raise InputError(f"{setting(name)} must be from 0 to 1.", "For 30%, give 0.3.")
    return exact(value)


def _from_columns(table: Table, columns: Listed | None, quantities: bool) -> list[Basket]:
    try:
        return layouts.from_columns(table, columns, quantities=quantities)
    except InputError as fault:
        if isinstance(fault, MissingValue) or not fault.place:
            raise
        remedy = (
            f"Correct it, or choose the items' columns with {setting('columns')}. If they hold "
            f"quantities, add {setting('quantities', True)}. If cells name the items, give their "
            f"column as {setting('items')}. {_LINES}"
        )
        raise InputError(fault.cause, remedy, file=table.source, place=fault.place) from None


def _named(itemset: Itemset) -> str:
    return association.braced(map(plain, itemset))


def _caption(title: str, total: int) -> str:
    return title + f" (the first {_MOST_SHOWN} of {total:,})" * (total > _MOST_SHOWN)


def _show_itemsets(work: Working, counts: Mapping[Itemset, int], n: int) -> None:
    if counts:
        commonest = sorted(counts, key=lambda itemset: -counts[itemset])[:_MOST_SHOWN]
        work.table(
            ["Itemset", "Baskets", "Support"],
            ([_named(each), counts[each], Fraction(counts[each], n)] for each in commonest),
            caption=_caption("Frequent itemsets, by support", len(counts)),
        )


def _show_rules(
    work: Working,
    rules: Sequence[mining.Rule],
    counts: Mapping[Itemset, int],
    n: int,
    confidence: float,
) -> None:
    if not any(len(itemset) > 1 for itemset in counts):
        work.say("No pair of items is frequent, so there are no rules. Try a lower support.")
        return
    if not rules:
        work.say(f"No rule has a confidence of {confidence:g} or more. Try a lower one.")
        return
    work.table(
        ["Rule", "Support", "Confidence", "Lift"],
        (
            [f"{_named(r.left)} → {_named(r.right)}", r.count / n, r.confidence, r.lift]
            for r in rules[:_MOST_SHOWN]
        ),
        caption=_caption(f"Rules with a confidence of {confidence:g} or more, by lift", len(rules)),
    )
    top = rules[0]
    work.say(f"In the first rule, X is {_named(top.left)} and Y is {_named(top.right)}.")
    association.measures(work, both=top.count, left=counts[top.left], right=counts[top.right], n=n)
