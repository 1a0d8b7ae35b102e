"""One step of gradient descent, by the chain rule, through one hidden unit."""

from quizsmith import ANSWER, Draw, Exact, Problem, given, question, rounded, size
from quizsmith.methods import neural
from quizsmith.methods.neural.diagram import diagram

from ._weights import tenths

NAMES = (("x",), ("h",), ("ŷ",))


@question("neural.gradient-step", title="One step of gradient descent", minutes=6, level="hard")
def gradient_step(draw: Draw) -> Problem:
    story = draw.story()
    measure = draw.choice(story.measures)
    x = Exact(draw.sign() * draw.choice((5, 15, 20)), 10)
    w = Exact((1 if x > 0 else -1) * draw.choice((4, 6, 8, 12)), 10)
    # The prediction moves with the measure, the way that the story has it.
    v = Exact((1 if w * measure.effect > 0 else -1) * draw.choice((4, 5, 6, 7, 8, 12)), 10)
    draw.require(v != w, "the two weights differ")
    hidden, output = neural.Unit(tenths(draw, 1, 6), [w]), neural.Unit(tenths(draw, 1, 6), [v])
    h = hidden.bias + w * x
    draw.require(h >= 0.3 and h not in (1, size(x)), "the hidden unit fires, and its output shows")
    y = Exact(rounded(output.bias + v * h, 1) + tenths(draw, 5, 12))
    draw.require(0 < size(y) <= 2.5, "a plausible z-score")
    rate = Exact(draw.choice((5, 10, 20)), 100)
    draw.require(rate * (h**2 + 1 + v**2 * (x**2 + 1)) < 1.2, "the step does not overshoot far")
    problem = story.problem(
        r"""
        {{ owner }} trains this network to predict {{ response.name }} from {{ measure.name }},
        both as z-scores. Each unit adds its bias to its weighted input, to get $z$. The hidden
        unit passes on $h = \max(0, z)$, and the output unit gives its $z$ unchanged.

        One {{ subject }} has $x = {{ x }}$ and $y = {{ y }}$. The loss is
        $L = \frac{1}{2}(\hat{y} - y)^2$. Gradient descent takes one step on this {{ subject }}
        alone, with learning rate $\eta = {{ rate }}$. Find every gradient at the weights shown.
        """,
        measure=measure,
        x=x,
        y=y,
        rate=rate,
    )
    problem.figure(diagram(NAMES, [[hidden], [output]], "wv"))
    work = problem.solve(neural.gradient_step, x, y, hidden, output, rate)
    problem.ask(r"Find the prediction $\hat{y}$, before the step.", work["yhat"], decimals=2)
    problem.ask(r"Find $\partial L / \partial v$.", work["gv"], decimals=3)
    problem.ask(r"Find $\partial L / \partial w$.", work["gw"], decimals=3, points=2)
    is_high = work["yhat"] > y
    problem.ask(
        "Find $w$ after the step.",
        work["new"],
        decimals=3,
        meaning=f"The prediction was too {'high' if is_high else 'low'}, and moving $w$ from "
        f"{given(w)} to {ANSWER} {'lowers' if is_high else 'raises'} it.",
    )
    return problem
