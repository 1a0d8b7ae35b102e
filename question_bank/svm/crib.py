"""What a crib sheet says of support vector machines."""

from quizsmith import Crib, Exact, Example, Working
from quizsmith.methods import svm


def radial(work: Working) -> None:
    distance = work.step(svm.SQUARED_DISTANCE, x=[2, 3], s=[1, 1])
    work.step(svm.RADIAL, gamma=Exact("0.2"), D=distance)


MARGIN = Crib(
    "Maximal margin",
    questions=["svm.hyperplane"],
    formulas=[svm.MARGIN],
    use="the sign of $f$ to classify. Support vectors have the least $|f|$.",
    trap="$M$ is half the band's width; $|f|$ need not be 1.",
    example=Example(
        "$f(x) = -5 + 3x_1 + 4x_2$ is 10 at the support vector $(1, 3)$.",
        lambda work: work.step(svm.MARGIN, f=10, b1=3, b2=4),
    ),
    priority=1,
)
SOFT_MARGIN = Crib(
    "Soft margin",
    questions=["svm.soft-margin"],
    formulas=[svm.SLACK, svm.OBJECTIVE],
    facts=r"Support vectors have $y f \le 1$. A slack above 1 means misclassified.",
    use="if classes overlap. A larger $C$ allows less slack, and narrows the band.",
    trap="where $C$ is a budget for slack, and not a cost, it works the other way.",
    example=Example(
        "A point of class −1 has $f(x) = 0.4$.",
        lambda work: work.step(svm.SLACK, y=-1, f=Exact("0.4")),
    ),
)
KERNELS = Crib(
    "Kernels",
    questions=["svm.kernel"],
    formulas=[svm.RADIAL, svm.POLYNOMIAL],
    use=r"for curved boundaries: the sign of $b_0 + \sum \alpha_i y_i K_i$, over support "
    r"vectors with weight $\alpha_i$ and class $y_i$.",
    trap=r"take no root for $D$; keep each $y_i = \pm 1$.",
    example=Example(
        r"Radial kernel of the points $(2, 3)$ and $(1, 1)$, with $\gamma = 0.2$.", radial
    ),
)
