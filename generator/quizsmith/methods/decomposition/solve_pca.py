"""The "pca" entry of `solve`."""

from typing import Unpack

from quizsmith.methods import decomposition
from quizsmith.methods.solving.entry import Results, on_table
from quizsmith.methods.solving.options import SCALING, Scaling, scaled_rows
from quizsmith.tables.table import Table
from quizsmith.working.sheet import Working
from quizsmith.working.text import plain


@on_table("Principal components", *SCALING)
def entry(work: Working, table: Table, **scaling: Unpack[Scaling]) -> Results:
    """Find the principal components, their variances and the scores.

    Columns are always centred. Add `scale='z'` if their units differ. It takes up to 200,000 rows.
    The working shows the loadings and scores of six components; `json=` has them all.

    Example: customers.csv `columns='spend,visits'` `scale='z'`
    """
    rows = scaled_rows(work, table, **scaling)
    names = [plain(name) for name in table.used]
    found, explained = decomposition.analyse(work, table.labels(), names, rows)
    return {
        "eigenvalues": found.eigenvalues,
        "explained": explained,
        "loadings": found.loadings,
        "scores": found.scores,
    }
