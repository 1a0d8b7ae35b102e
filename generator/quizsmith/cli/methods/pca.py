"""`quizsmith solve pca`."""

from quizsmith.cli.methods._scaling import scale_options, scaled_rows
from quizsmith.cli.solving import Results, table_method
from quizsmith.methods import decomposition, scaling
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain


@table_method("pca", "Principal components")
@scale_options
def command(
    work: Working, table: Table, columns: str | None, scale: scaling.Scale, sd: scaling.Convention
) -> Results:
    """Find the principal components, their variances and the scores.

    Columns are always centred. Add --scale z if their units differ. It takes up to 200,000 rows.
    The working shows the loadings and scores of six components; --json has them all.

    \b
    Example:
      quizsmith solve pca customers.csv --columns spend,visits --scale z
    """
    rows = scaled_rows(work, table, columns, scale, sd)
    names = [plain(name) for name in table.used]
    found, explained = decomposition.analyse(work, table.labels(), names, rows)
    return {
        "eigenvalues": found.eigenvalues,
        "explained": explained,
        "loadings": found.loadings,
        "scores": found.scores,
    }
