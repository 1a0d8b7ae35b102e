"""The "gains" entry of `solve`."""

from quizsmith.methods.classification.gains import gains_table
from quizsmith.methods.classification.scored_table import ACTUAL, SCORE, read_scores
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.methods.solving.options import POSITIVE
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working

_DECILES = 10


@on_table(
    "Gains and lift",
    ACTUAL,
    SCORE,
    Option("groups", "[default: 10, or one a row if fewer]", kind=int, within=(2, 100)),
    POSITIVE,
)
def entry(
    work: Working, table: Table, actual: str, score: str, groups: int | None, positive: str | None
) -> Results:
    """Tabulate a classifier's gains and lift.

    Rows are ranked from the highest score down. Group j of g ends at row jn/g, rounded up. Rows
    with the same score share their positives evenly, so their order in the file does not matter.

    Example: customers.csv `actual='plan'` `score='score'` `positive='plus'`
    """
    scores = read_scores(work, table, actual, score, positive)
    n = len(scores.positives) + len(scores.negatives)
    if not scores.positives:
        raise InputError(
            f'no row of "{table.name(actual)}" is positive, so there are no gains to find.',
            f"Name a class that it holds, with {setting('positive')}.",
            file=table.source,
        )
    if groups and groups > n:
        raise InputError(
            f"{setting('groups', groups)} is more than the {n} rows.",
            f"Give {n} or fewer.",
            file=table.source,
        )
    return gains_table(work, scores, groups or min(_DECILES, n))
