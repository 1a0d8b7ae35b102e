"""The "discriminant" entry of `solve`."""

from quizsmith.methods import discriminant
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.methods.solving.new_case import CASE, class_rows, in_own_words, measured
from quizsmith.tables.table import Listed, Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain


@on_table(
    "Discriminant analysis",
    *CASE,
    Option("kind", choices=("lda", "qda"), default="lda"),
    fewest_rows=3,
)
def entry(
    work: Working, table: Table, y: str, x: Listed | None, at: Listed, kind: discriminant.Kind
) -> Results:
    """Classify a new case by LDA or QDA.

    The priors are the classes' shares of the rows. LDA pools the classes' covariances, and QDA
    keeps them apart. It takes up to 200,000 rows and 100 classes.

    Example: iris.csv `y='Species'` `x='Sepal.Length,Petal.Length'` `at='6,4.9'`
    """
    classes = class_rows(table, y)
    columns, point = measured(table, y, x, at)
    members = {plain(name): rows for name, rows in classes.items()}
    return in_own_words(discriminant.classify(work, columns, members, point, kind), list(classes))
