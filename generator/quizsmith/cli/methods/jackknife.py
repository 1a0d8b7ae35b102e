"""`quizsmith solve jackknife`."""

import click

from quizsmith.cli.solving import Results, one_of, table_method
from quizsmith.methods.resampling import Statistic, jackknife
from quizsmith.tables.table import Table
from quizsmith.working.numbers import show
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain


@table_method("jackknife", "Jackknife standard error")
@click.option("--x", required=True, metavar="COLUMN", help="The values.")
@click.option(
    "--statistic",
    type=one_of("mean", "median", "variance", "sd"),
    default="mean",
    show_default=True,
    help="The variance and the SD divide by n − 1.",
)
def command(work: Working, table: Table, x: str, statistic: Statistic) -> Results:
    """Estimate a statistic's standard error by leaving out each row in turn.

    \b
    Example:
      quizsmith solve jackknife customers.csv --x spend --statistic median
    """
    name = plain(table.name(x))
    se = jackknife(work, name, table.labels(), table.numbers(x), statistic)
    if statistic == "median":
        work.say(
            "This rests on the middle two or three values alone, and is 0 if they tie. For a "
            "median, the bootstrap is the more reliable method."
        )
    else:
        word = "SD" if statistic == "sd" else statistic
        work.say(f'From sample to sample, the {word} of "{name}" varies by about {show(se)}.')
    return {"se": se}
