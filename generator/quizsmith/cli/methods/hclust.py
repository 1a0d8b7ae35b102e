"""`quizsmith solve hclust`."""

import click

from quizsmith.cli.methods._metric import metric_options
from quizsmith.cli.methods._scaling import scale_options, scaled_rows
from quizsmith.cli.solving import Results, one_of, table_method
from quizsmith.methods import distance, hierarchical, scaling
from quizsmith.runtime.errors import InputError
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working

MOST_ROWS = 10_000


@table_method("hclust", "Hierarchical clustering", most_rows=MOST_ROWS)
@click.option(
    "--linkage", type=one_of(*hierarchical.LINKAGES), default="complete", show_default=True
)
@click.option("--k", type=click.IntRange(min=1), help="Also cut the tree into this many clusters.")
@click.option("--break-ties", is_flag=True, help="Go on where a tie changes the results.")
@metric_options
@scale_options
def command(
    work: Working,
    table: Table,
    linkage: hierarchical.Linkage,
    k: int | None,
    break_ties: bool,
    metric: distance.Metric,
    columns: str | None,
    scale: scaling.Scale,
    sd: scaling.Convention,
) -> Results:
    """Merge the closest clusters until one is left.

    It takes up to 10,000 rows, which need 800 MB. The working has the distance table at every
    merge for up to 10 rows, and at the last few merges for more.

    \b
    Example:
      quizsmith solve hclust customers.csv --columns spend,visits --linkage average --k 2
    """
    from quizsmith.methods import table_hierarchical

    if k and k > len(table):
        raise InputError(f"--k {k}: {len(table):,} rows cannot make that many clusters.")
    rows = scaled_rows(work, table, columns, scale, sd)
    heights, clusters = table_hierarchical.cluster(
        work, table.labels(), rows, linkage, metric, k=k, break_ties=break_ties
    )
    return {"heights": heights} | ({"clusters": clusters} if clusters else {})
