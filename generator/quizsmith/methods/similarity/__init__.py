"""How alike two records of categories are.

Simple matching counts every agreement, a shared "no" included. Jaccard leaves out the items that
neither record has, so two empty baskets have no coefficient. A row's similarity to itself is 1.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Degenerate, Number
from quizsmith.working.sheet import Working
from quizsmith.working.text import first_few, listed

if TYPE_CHECKING:
    from quizsmith.working.arrays import Array

Record = Mapping[str, object]
"""Each attribute's value. In a basket, a true value means that the item is there."""
Records = Mapping[str, Record]

_MOST_NAMED = 12
_ROWS_WORKED = 3
_CORNER = 8
_COUNTS = {"both": r"n_{\text{both}}", "either": r"n_{\text{either}}"}

COUNTED_DIFFERENCES = Mistake("counted the differences, not the matches", "(p - m) / p")
COUNTED_MATCHES = Mistake("counted the matches, not the differences", "SMC * p")
COUNTED_TWICE = Mistake("counted each difference twice, once for each record")

MATCHING = Formula(
    "Simple matching coefficient",
    "SMC = m / p",
    where={
        "SMC": "simple matching coefficient",
        "m": "attributes that match",
        "p": "all attributes",
    },
    mistakes=[COUNTED_DIFFERENCES],
)
JACCARD = Formula(
    "Jaccard coefficient",
    "J = both / either",
    symbols=_COUNTS,
    where={"J": "Jaccard coefficient", "both": "items in both", "either": "items in at least one"},
    mistakes=[
        Mistake("counted joint absences as matches", "(both + p - either) / p"),
        Mistake("kept joint absences in the denominator", "both / p"),
        Mistake("counted each shared item twice in the denominator", "both / (either + both)"),
    ],
)
JACCARD_DISTANCE = Formula(
    "Jaccard distance",
    "d = 1 - J",
    symbols={"d": "d_J"},
    where={"d": "Jaccard distance", "J": "Jaccard coefficient"},
    mistakes=[Mistake("gave the coefficient, not the distance", "J")],
)
MISMATCHES = Formula(
    "Mismatches from the coefficient",
    "u = p * (1 - SMC)",
    mistakes=[
        COUNTED_MATCHES,
        Mistake("gave the percentage that differ, not the number", "100 * (1 - SMC)"),
    ],
)

BY_BOTH_RECORDS = Mistake("divided by the number of values in both records", "m / (2 * p)")


def matching(
    work: Working, records: Records, a: str, b: str, *, mistakes: Sequence[Mistake] = ()
) -> Number:
    """Steps `m:A and B` and `SMC:A and B`."""
    of, first, second = f"{a} and {b}", records[a], records[b]
    alike = [name for name in first if first[name] == second[name]]
    how = f"They agree on {_some(alike)}"
    count = work.find(f"m:{of}", len(alike), label=f"Matches, {of}", how=how, symbol="m")
    return work.step(MATCHING, of=of, m=count, p=len(first), mistakes=mistakes)


def mismatches(work: Working, records: Records, a: str, b: str) -> Number:
    """Step `u:A and B`: the number of attributes that differ."""
    of, first, second = f"{a} and {b}", records[a], records[b]
    unlike = [name for name in first if first[name] != second[name]]
    return work.find(
        f"u:{of}",
        len(unlike),
        label=f"Mismatches, {of}",
        how=f"Count the attributes whose two values are not equal. They differ on {_some(unlike)}",
        symbol="u",
        mistakes={COUNTED_MATCHES: len(first) - len(unlike), COUNTED_TWICE: 2 * len(unlike)},
    )


def jaccard(
    work: Working, baskets: Records, a: str, b: str, *, mistakes: Sequence[Mistake] = ()
) -> Number:
    """Steps `both:A and B`, `either:A and B` and `J:A and B`."""
    of, first, second = f"{a} and {b}", baskets[a], baskets[b]
    _refuse_empty_pairs([name for name in (a, b) if not any(baskets[name].values())])

    def count(name: str, title: str, where: str, items: Sequence[str]) -> Number:
        how = f"They have {_some(items)} {where}"
        return work.find(
            f"{name}:{of}", len(items), label=f"{title} of {of}", how=how, symbol=_COUNTS[name]
        )

    both = count(
        "both",
        "Intersection",
        "in common",
        [item for item in first if first[item] and second[item]],
    )
    either = count("either", "Union", "between them", [i for i in first if first[i] or second[i]])
    return work.step(JACCARD, of=of, both=both, either=either, p=len(first), mistakes=mistakes)


def jaccard_distance(work: Working, baskets: Records, a: str, b: str) -> Number:
    """Step `d:A and B`."""
    return work.step(JACCARD_DISTANCE, of=f"{a} and {b}", J=jaccard(work, baskets, a, b))


def matching_matrix(
    work: Working, labels: Sequence[str], columns: Mapping[str, Sequence[str]]
) -> "Array":
    """The coefficient of every pair of rows, with the first few pairs worked out."""
    import numpy as np

    from quizsmith.working.arrays import evaluate_arrays

    alike = np.zeros((len(labels), len(labels)), dtype=np.int32)
    categories = []
    for name, values in columns.items():
        codes = {value: code for code, value in enumerate(dict.fromkeys(values))}
        coded = np.array([codes[value] for value in values])
        alike += coded[:, None] == coded
        categories.append([name, _some(list(codes))])
    work.table(["Attribute", "Categories"], categories)
    records = _first_records(labels, columns)
    for a, b in combinations(records, 2):
        matching(work, records, a, b)
    matrix = evaluate_arrays(MATCHING.tree, m=alike, p=len(columns))
    _show(work, labels, matrix, "Simple matching coefficients")
    return matrix


def jaccard_matrix(
    work: Working, labels: Sequence[str], columns: Mapping[str, Sequence[bool]]
) -> "Array":
    """As `matching_matrix`, for columns that say whether each row has an item."""
    import numpy as np

    from quizsmith.working.arrays import evaluate_arrays

    held = np.array(list(columns.values()), dtype=float)
    sizes = held.sum(axis=0)
    empty = [label for label, size in zip(labels, sizes, strict=True) if not size]
    _refuse_empty_pairs(empty)
    baskets = _first_records(labels, columns)
    for a, b in combinations(baskets, 2):
        jaccard(work, baskets, a, b)
    both = held.T @ held
    either = sizes[:, None] + sizes - both
    if empty:
        work.say(f"Row {empty[0]} has no items. Its coefficient with itself is taken to be 1.")
        row = labels.index(empty[0])
        both[row, row] = either[row, row] = 1
    matrix = evaluate_arrays(JACCARD.tree, both=both, either=either)
    _show(work, labels, matrix, "Jaccard coefficients")
    return matrix


def _refuse_empty_pairs(empty: Sequence[str]) -> None:
    if len(empty) > 1:
        raise Degenerate(
            f"rows {_some(empty)} have no items, and the Jaccard coefficient of two empty "
            "baskets is 0/0. Remove those rows, or use simple matching"
        )


def _first_records(labels: Sequence[str], columns: Mapping[str, Sequence[object]]) -> Records:
    return {
        label: {name: values[row] for name, values in columns.items()}
        for row, label in enumerate(labels[:_ROWS_WORKED])
    }


def _show(work: Working, labels: Sequence[str], matrix: "Array", caption: str) -> None:
    kept = labels[:_CORNER]
    if len(kept) < len(labels):
        caption += f" (the first {_CORNER} of {len(labels):,} rows and columns)"
    work.matrix(kept, kept, matrix[:_CORNER, :_CORNER].tolist(), caption)


def _some(names: Sequence[str]) -> str:
    most = _MOST_NAMED if len(names) <= _MOST_NAMED else _MOST_NAMED // 2
    return listed(first_few(names, most)) or "nothing"
