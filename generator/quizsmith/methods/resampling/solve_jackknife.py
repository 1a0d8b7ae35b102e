"""The "jackknife" entry of `solve`."""

from quizsmith.methods.resampling import Statistic, jackknife
from quizsmith.methods.solving.entry import Option, Results, on_table
from quizsmith.tables.table import Table
from quizsmith.working.numbers import show
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain


@on_table(
    "Jackknife standard error",
    Option("x", "The values.", "COLUMN", required=True),
    Option(
        "statistic",
        "The variance and the SD divide by n − 1.",
        choices=("mean", "median", "variance", "sd"),
        default="mean",
    ),
)
def entry(work: Working, table: Table, x: str, statistic: Statistic) -> Results:
    """Estimate a statistic's standard error by leaving out each row in turn.

    Example: customers.csv `x='spend'` `statistic='median'`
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
