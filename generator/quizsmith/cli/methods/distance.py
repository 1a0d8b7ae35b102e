"""`quizsmith solve distance`."""

from quizsmith.cli.methods._metric import metric_options
from quizsmith.cli.methods._scaling import scale_options, scaled_rows
from quizsmith.cli.solving import Results, table_method
from quizsmith.methods import distance, scaling
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working

MOST_ROWS = 3000


@table_method("distance", "Distances", most_rows=MOST_ROWS)
@metric_options
@scale_options
def command(
    work: Working,
    table: Table,
    metric: distance.Metric,
    columns: str | None,
    scale: scaling.Scale,
    sd: scaling.Convention,
) -> Results:
    """Find the distance between every two rows.

    It takes up to 3,000 rows. The working shows a corner of a large matrix; --json has it all.

    \b
    Example:
      quizsmith solve distance customers.csv --columns spend,visits --metric manhattan --scale z
    """
    rows = scaled_rows(work, table, columns, scale, sd)
    return {"matrix": distance.matrix(work, table.labels(), rows, metric)}
