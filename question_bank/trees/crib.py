"""What a crib sheet says of decision trees."""

from quizsmith import Crib, Exact, Example, Working
from quizsmith.methods import regression, scaling, trees
from quizsmith.methods.trees import gain


def score_split(work: Working) -> None:
    left = trees.gini(work, [3, 1], symbol="G_L")
    work.step(trees.WEIGHTED_GINI, left=4, GL=left, right=2, GR=0)


def score_gain(work: Working) -> None:
    after = work.step(gain.AFTER, size=[4, 2, 2], each=[1, 0, 0], n=8)
    work.step(gain.GAIN_RATIO, gain=work.step(gain.GAIN, H=1, after=after), S=Exact(3, 2))


IMPURITY = Crib(
    "Classification trees",
    questions=["trees.impurity", "trees.best-split"],
    formulas=[trees.GINI, trees.ENTROPY, trees.ERROR_RATE, trees.WEIGHTED_GINI],
    use=r"the split with least $\bar{G}$; the fall is $G - \bar{G}$. Pure: $G = 0$.",
    trap=r"weight the sides by size. $\log_2 p = \ln p / \ln 2$.",
    example=Example("A split sends 3 yes and 1 no left; 2 no go right (pure).", score_split),
    priority=1,
)
GAIN = Crib(
    "Information gain",
    questions=["trees.information-gain"],
    formulas=[gain.AFTER, gain.GAIN, gain.SPLIT_INFORMATION, gain.GAIN_RATIO],
    use=r"entropy $-\sum p \log_2 p$ over the classes' shares $p$; a pure branch has 0.",
    trap=r"gain favours many branches; the ratio marks them down. $\log_2 p = \ln p / \ln 2$.",
    example=Example(
        "A node of entropy 1 splits into 4 rows of entropy 1, and two pure pairs: $S = 1.5$.",
        score_gain,
    ),
)
REGRESSION = Crib(
    "Regression trees",
    questions=["trees.regression-split", "trees.read", "trees.prune"],
    formulas=[scaling.MEAN, regression.RESIDUAL, trees.NODE_RSS, trees.COST],
    use="the split with least RSS (add both sides), the subtree with least $C$.",
    trap=r"count leaves, not splits. Costs tie at $\alpha$ = RSS saved per extra leaf.",
    example=Example(
        "RSS is 90 with 2 leaves and 60 with 5. Their costs tie at:",
        lambda work: work.step(trees.BREAK_EVEN, before=90, after=60, fewer=2, more=5),
    ),
)
READING = Crib(
    "Reading a tree",
    questions=["trees.read", "trees.partition", "trees.concepts"],
    facts="""
    “Yes” goes left. A leaf gives its mean, or its majority class (shares are probabilities). The
    root's line crosses the whole plot. Trees are supervised and greedy, need no scaling, find
    interactions and are flat beyond the data. Deep trees have high variance: prune by
    cross-validation.
    """,
)
