"""What a crib sheet says of R."""

from quizsmith import Crib, Example
from quizsmith.methods import regression

VECTORS = Crib(
    "Vectors",
    questions=["r.sequences", "r.vectors"],
    facts="""
    Count from 1; `x[-2]` drops the 2nd. `1:3+1` is `2 3 4`. `seq(1,6,by=2)` is `1 3 5`.
    `rep(1:2,each=2)` is `1 1 2 2`; `times`: `1 2 1 2`.
    Of logicals, `sum` counts, `mean` is a share.
    `x[x<5]` keeps `NA`; `which` gives positions, no `NA`; `na.rm=TRUE` drops it. `paste` adds a
    space, `paste0` none; `collapse` makes one string.
    """,
)
CONTAINERS = Crib(
    "Matrices and lists",
    questions=["r.matrices", "r.lists"],
    facts="""
    `matrix` fills by column unless `byrow=TRUE`. `m[row,col]`; blank means all. `dim`: rows first.
    `rbind` adds rows, `cbind` columns. List: `[` gives a list; `[[` and `$` the element.
    """,
)
CONTROL = Crib(
    "Loops and functions",
    questions=["r.loops", "r.functions"],
    facts="""
    `2:6` includes 6. `while` tests only before each pass. Arguments match by name, then position,
    else default. `<-` in a function is local.
    """,
)
TABLES = Crib(
    "dplyr",
    questions=["r.dplyr"],
    facts="""
    Verbs run in order. `filter` keeps rows; `mutate` adds a column, row by row. After `group_by`,
    each verb works within each group. `summarise` leaves one row a group, with only the grouping
    and the new columns.
    """,
)
MODELS = Crib(
    "Models and the pipe",
    questions=["r.models"],
    formulas=[regression.linear_equation(2)],
    use="for `predict`, on each row of `newdata`.",
    trap="columns match by name, not position.",
    example=Example(
        "`coef(fit)` gives intercept 5, slopes 2 and −1; the new row has predictors 3 and 4.",
        lambda work: regression.predict(work, [5, 2, -1], [3, 4]),
    ),
    priority=1,
    facts="""
    `a*b` is `a+b+a:b`; `a:b` the product alone; `-1` no intercept; arithmetic needs `I(a^2)`.
    `x |> f(2)` is `f(x,2)`.
    """,
)
