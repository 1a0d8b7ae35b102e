"""One row through a network with a ReLU hidden layer and a sigmoid output."""

from quizsmith import ANSWER, Draw, Exact, Problem, question, size
from quizsmith.methods.neural import Unit, forward
from quizsmith.methods.neural.diagram import diagram

from ._weights import tenths

NAMES = (("x₁", "x₂"), ("h₁", "h₂", "h₃"), ("p",))


def hidden_unit(draw: Draw, x: list[Exact], *, fires: bool) -> Unit:
    """Its weighted sum is clearly positive if it `fires`, and clearly negative if not."""
    while True:
        unit = Unit(tenths(draw, 1, 9), [tenths(draw, 2, 12, 2) for _ in x])
        z = unit.bias + sum(w * value for w, value in zip(unit.weights, x, strict=True))
        if 0.3 <= (z if fires else -z) <= 2.5:
            return unit


@question("neural.forward-pass", title="A forward pass", minutes=7)
def forward_pass(draw: Draw) -> Problem:
    story = draw.story()
    first, second = draw.pick(story.measures, 2)
    x = [tenths(draw, 5, 20, 5) for _ in range(2)]
    draw.require(size(x[0]) != size(x[1]), "the inputs differ in size")
    hidden = [hidden_unit(draw, x, fires=fires) for fires in draw.shuffled([True, True, False])]
    output = Unit(tenths(draw, 2, 9), [tenths(draw, 3, 14) for _ in hidden])
    problem = story.problem(
        """
        {{ owner }} uses this network to find the probability $p$ that a {{ subject }}
        {{ outcome.levels[0] }}. The inputs are the z-scores of {{ first.name }} and
        {{ second.name }}. For one {{ subject }}, $x_1 = {{ x[0] }}$ and $x_2 = {{ x[1] }}$.

        Each unit adds its bias to its weighted inputs, to get a sum $z$. A hidden unit passes on
        $\\max(0, z)$, the ReLU. The output unit gives $1 / (1 + e^{-z})$, the sigmoid.
        """,
        first=first,
        second=second,
        x=x,
    )
    problem.figure(diagram(NAMES, [hidden, [output]]))
    work = problem.solve(forward, x, hidden, output)
    draw.require(0.2 <= size(work["z"]) <= 2.5, "the probability is clear of 0, 0.5 and 1")
    problem.ask(
        "Find the sum $z$ at $h_1$, before the ReLU.", work["z:1"], decimals=1, bounds=(-4, 4)
    )
    problem.ask(
        "Find the sum $z$ at the output unit, before the sigmoid.",
        work["z"],
        decimals=2,
        points=2,
        bounds=(-5, 5),
    )
    problem.ask(
        "Find $p$.",
        work["p"],
        decimals=3,
        bounds=(0, 1),
        meaning=f"As {ANSWER} is {'above' if work['z'] > 0 else 'below'} 0.5, the network leans "
        f"to “{story.outcome.levels[work['z'] < 0]}” for this {story.subject}.",
    )
    problem.explain(
        "Suppose that the hidden units passed on $z$ unchanged. What shape would the boundary "
        "between the two classes have, in a plot of $x_2$ against $x_1$? Explain why.",
        "A straight line. A weighted sum of weighted sums is itself a weighted sum of the inputs, "
        "so the network would be no more than a logistic regression.",
        marking=[
            "Says a straight line, or linear.",
            "Says that linear layers combine into one linear function (a logistic regression).",
        ],
        points=2,
    )
    return problem
