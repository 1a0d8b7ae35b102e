"""`quizsmith solve discriminant`."""

import click

from quizsmith.cli.methods._new_case import (
    case_options,
    class_rows,
    in_own_words,
    measured,
)
from quizsmith.cli.solving import Results, one_of, table_method
from quizsmith.methods import discriminant
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain


@table_method("discriminant", "Discriminant analysis", fewest_rows=3)
@case_options
@click.option("--kind", type=one_of("lda", "qda"), default="lda", show_default=True)
def command(
    work: Working, table: Table, y: str, x: str | None, at: str, kind: discriminant.Kind
) -> Results:
    """Classify a new case by LDA or QDA.

    The priors are the classes' shares of the rows. LDA pools the classes' covariances, and QDA
    keeps them apart. It takes up to 200,000 rows and 100 classes.

    \b
    Example:
      quizsmith solve discriminant iris.csv --y Species --x Sepal.Length,Petal.Length --at 6,4.9
    """
    classes = class_rows(table, y)
    columns, point = measured(table, y, x, at)
    members = {plain(name): rows for name, rows in classes.items()}
    return in_own_words(discriminant.classify(work, columns, members, point, kind), list(classes))
