"""The "split" entry of `solve`."""

from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.methods.solving.options import RESPONSE
from quizsmith.runtime.errors import InputError, setting
from quizsmith.tables.table import Listed, Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain


@on_table(
    "The best split of a decision tree",
    RESPONSE,
    Option("x", "[default: every other column of numbers but an id]", "A,B", many=True),
)
def entry(work: Working, table: Table, y: str, x: Listed | None) -> Results:
    """Find the first split of a decision tree.

    A response of text is scored by the Gini index, and one of numbers by RSS. The predictors
    are numbers, and a threshold lies midway between two neighbouring values.

    Example: cars.csv `y='mpg'` `x='wt,hp,qsec'`
    """
    from quizsmith.methods.trees.splitting import split_classes, split_numbers

    response = table.name(y)
    names = {plain(name): name for name in table.columns(x, numeric=True, besides=[response])}
    if response in names.values():
        raise InputError(f'"{response}" is the response, so leave it out of {setting("x")}.')
    for name in names.values():
        if not table.is_numeric(name):
            raise InputError(
                f'the predictor "{name}" does not hold numbers.',
                "Code its categories as columns of 0 and 1, or name the predictors with "
                f"{setting('x')}.",
                file=table.source,
            )
    columns = {shown: table.numbers(name) for shown, name in names.items()}
    if table.is_numeric(response):
        best = split_numbers(work, plain(response), table.numbers(response), columns)
    else:
        levels = table.levels(response)
        escaped = {level: plain(level) for level in set(levels)}
        best = split_classes(work, plain(response), [escaped[level] for level in levels], columns)
    return vars(best) | {"variable": names[best.variable]}
