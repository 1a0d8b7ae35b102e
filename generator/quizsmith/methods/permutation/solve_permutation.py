"""The "permutation" entry of `solve`."""

from quizsmith.methods.permutation import LIMITS, permutation_test
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.runtime.errors import InputError
from quizsmith.tables.table import Table
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed, plain


@on_table(
    "Permutation test",
    Option("y", f"The values. {LIMITS}.", "COLUMN", required=True),
    Option("group", "A column with two levels.", "COLUMN", required=True),
    most_rows=100000,
)
def entry(work: Working, table: Table, y: str, group: str) -> Results:
    """Test a difference between two means, exactly and two-sided.

    The difference is the alphabetically first group's mean minus the other's.

    Example: customers.csv `y='visits'` `group='plan'`
    """
    if table.name(y) == table.name(group):
        raise InputError(f'"{table.name(y)}" cannot be both the values and the groups.')
    groups: dict[str, list[Number]] = {}
    for value, level in zip(table.numbers(y), table.levels(group), strict=True):
        groups.setdefault(level, []).append(value)
    levels = sorted(groups, key=str.casefold)
    if len(levels) != 2:
        found = f"{len(levels):,}, such as" if len(levels) > 2 else "only"
        some = listed(f'"{level[:40]}"' for level in levels[:3])
        raise InputError(
            f'"{table.name(group)}" needs two levels, but has {found} {some}.', file=table.source
        )
    named = {plain(level): groups[level] for level in levels}
    outcome = permutation_test(work, plain(table.name(y)), named)
    work.say(
        "If the group made no difference, this is the chance of a gap at least as large. At the "
        f"5% level, the difference is {'' if 20 * outcome.p <= 1 else 'not '}significant."
    )
    return vars(outcome)
