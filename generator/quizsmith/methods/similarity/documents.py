"""Documents as word counts: the cosine of two, and the tf-idf weight of a word.

The term frequency is the raw count, and the idf is log₁₀(N / df), with no smoothing.
"""

from collections.abc import Mapping, Sequence

from quizsmith.working.formula import Formula, Mistake
from quizsmith.working.numbers import Number
from quizsmith.working.sheet import Working

Counts = Mapping[str, Sequence[Number]]
"""Each document's count of each word."""

_TERMS = {"x": "x_i", "y": "y_i"}
_VECTORS = {"dot": r"x \cdot y", "first": r"\|x\|", "second": r"\|y\|"}

DOT = Formula(
    "Dot product",
    "dot = sum(x * y)",
    symbols=_TERMS | _VECTORS,
    where={"x": "two documents' counts of word $i$", "y": "two documents' counts of word $i$"},
    mistakes=[Mistake("multiplied the totals, not the pairs of counts", "sum(x) * sum(y)")],
)
LENGTH = Formula(
    "Length",
    "first = sqrt(sum(x^2))",
    symbols=_TERMS | _VECTORS,
    where={"x": "two documents' counts of word $i$"},
    mistakes=[
        Mistake("left out the square roots", "sum(x^2)"),
        Mistake("took each length to be the sum of the counts", "sum(x)"),
    ],
)
COSINE = Formula(
    "Cosine similarity",
    "cosine = dot / (first * second)",
    symbols=_VECTORS | {"cosine": r"\cos\theta"},
    where={"first": "their lengths", "second": "their lengths"},
    mistakes=[
        Mistake("gave the cosine distance, not the similarity", "1 - dot / (first * second)")
    ],
)
IDF = Formula(
    "Inverse document frequency",
    "idf = log10(N / df)",
    symbols={"idf": r"\text{idf}", "df": r"\text{df}"},
    where={"N": "all documents", "df": "those with the word"},
    mistakes=[
        Mistake("used the natural logarithm", "ln(N / df)"),
        Mistake("left out the logarithm", "N / df"),
        Mistake("turned the ratio upside down", "log10(df / N)"),
    ],
)
TF_IDF = Formula(
    "tf-idf weight",
    "w = tf * idf",
    symbols={"tf": r"\text{tf}", "idf": r"\text{idf}"},
    where={"tf": "its count in this document"},
    mistakes=[Mistake("went by the count alone", "tf"), Mistake("went by the idf alone", "idf")],
)

AS_DISTANCE = Mistake("took the smallest cosine, as if it were a distance")


def most_like(work: Working, counts: Counts, target: str) -> str:
    """Steps `dot:T and A` and `cosine:T and A` for each other document, and the `nearest`."""
    x = counts[target]
    cosines = {}
    own: Number | None = None
    for name, y in counts.items():
        if name == target:
            continue
        of = f"{target} and {name}"
        dot = work.step(DOT, of=of, x=x, y=y)
        if own is None:
            own = work.step(LENGTH, of=target, x=x)
        other = work.step(LENGTH, of=name, symbols={"first": _VECTORS["second"], "x": "y_i"}, x=y)
        cosines[name] = work.step(COSINE, of=of, dot=dot, first=own, second=other)
    return work.best(
        "nearest",
        cosines,
        max,
        label=f"Most like {target}",
        because="its cosine is the largest",
        reversed_by=AS_DISTANCE,
    )


def weights(
    work: Working, counts: Mapping[str, int], holders: Mapping[str, int], documents: int
) -> str:
    """Steps `idf:WORD` and `w:WORD`, and the `heaviest` word. `holders` gives each word's df."""
    found = {
        word: work.step(
            TF_IDF, of=word, tf=count, idf=work.step(IDF, of=word, N=documents, df=holders[word])
        )
        for word, count in counts.items()
    }
    return work.best("heaviest", found, max, label="Key word", because="its weight is the largest")
