"""Tell underfitting from overfitting, in three polynomial fits to the same points."""

from quizsmith import Draw, Pairing, Plot, Problem, axis_around, fixed, polynomial_fits, question

VERDICTS = (
    "It underfits, so a more flexible fit should predict better",
    "It is about right, so neither of the others should predict better",
    "It overfits, so a less flexible fit should predict better",
)
BACKWARDS = {
    "It underfits, so a less flexible fit should predict better": (
        "blamed underfitting on too much flexibility"
    ),
    "It overfits, so a more flexible fit should predict better": (
        "blamed overfitting on too little flexibility"
    ),
}
SEEN = (
    "The {} misses the pattern in the points.",
    "The {} follows the trend, and ignores the scatter about it.",
    "The {} chases single points, whose noise will not recur.",
)
MISREAD = (
    "took the fit to be too stiff for the trend",
    "took the fit to follow just the trend",
    "took the fit to be following noise",
)
SCORED = (
    "The {} lies furthest from the training points.",
    "The {} is not the closest in training, but does best on new points.",
    "The {} lies closest to the training points, but does much worse on new ones.",
)
# By degree. A straight line is too stiff for a trend that bends, and right for one that does not.
LOOKS = {0: "flat line", 1: "sloping line", 3: "smooth curve", 10: "wavy curve"}
DEGREES = ((1, 3, 10), (0, 1, 10))
# Each asks for the stiffest fit, 0, or the most flexible, 2.
EXTREMES = (
    ("Which fit comes from the method with the highest bias?", 0),
    ("Which fit would still miss the pattern, however many points it was given?", 0),
    ("Which fit comes from the method with the lowest variance?", 0),
    ("Which fit would change least if it were refitted to a fresh sample?", 0),
    ("Which fit makes the strongest assumption about the true shape?", 0),
    ("Which fit has the fewest coefficients?", 0),
    ("Which fit comes from the method with the highest variance?", 2),
    ("Which fit would change most if it were refitted to a fresh sample?", 2),
    ("Which fit has the most coefficients?", 2),
    ("Which fit would gain most from ten times as many training points?", 2),
    ("Which fit is likely to go furthest astray beyond the range of the points?", 2),
    ("Which fit would gain most from a penalty on the size of its coefficients?", 2),
)


@question("assessment.fit-curves", title="Underfitting and overfitting", minutes=3)
def fit_curves(draw: Draw) -> Problem:
    story, degrees = draw.story(), draw.choice(DEGREES)
    response, looks = story.response, [LOOKS[degree] for degree in degrees]
    measure = draw.choice(m for m in story.measures if m.high - m.low >= 30)
    points, fits = polynomial_fits(
        draw, measure, response, degrees=degrees, n=12, is_straight=degrees[1] == 1
    )
    stiff, smooth, wavy = fits
    draw.require(
        stiff.training > 1.8 * smooth.training > 3.6 * wavy.training > 0,
        "the fits differ plainly on the training points",
    )
    draw.require(min(stiff.test, wavy.test) > 1.3 * smooth.test, "the smooth fit predicts best")
    draw.require(wavy.turns >= 5, "the wavy fit looks wavy")
    draw.require(
        all(response.low <= y <= response.high for _, y in wavy.curve),
        "the wavy fit stays among plausible values",
    )
    names = draw.shuffled(["Fit 1", "Fit 2", "Fit 3"])
    problem = story.problem(f"""
        {story.owner} predicts the {story.response.name} of {story.subjects} ($y$, in
        {story.response.units}) from the {measure.name} ($x$, in {measure.units}). It fits
        three polynomials to the same twelve training points.
        """)
    across = axis_around("x", [x for x, _ in points])
    up = axis_around("y", [y for fit in fits for _, y in (*points, *fit.curve)])
    plotted = ", ".join(f"({x:.0f}, {y:.0f})" for x, y in points)
    shapes = f"a {looks[0]}", f"a {looks[1]}", f"a curve that turns {wavy.turns} times"
    for name, shape, fit in sorted(zip(names, shapes, fits, strict=True)):
        description = f"{name}: {shape}, among the points {plotted}."
        plot = Plot(description, across, up, width=9.5, height=8, title=name)
        problem.figure(plot.line(fit.curve).points(points, "speck"))
    judged = draw.integer(0, 2)
    wrong = {VERDICTS[k]: MISREAD[k] for k in range(3) if k != judged}
    problem.choose(
        f"Which best describes {names[judged].replace('Fit', 'fit')}?",
        VERDICTS[judged],
        wrong | BACKWARDS,
        why=SEEN[judged].format(looks[judged]),
    )
    prompt, extreme = draw.choice(pair for pair in EXTREMES if pair[1] != judged)
    problem.choose(
        prompt,
        names[extreme],
        {
            names[2 - extreme]: "reversed the effect of flexibility",
            names[1]: "picked the best fit, which lies between the extremes",
        },
        why=f"{names[extreme]} is the {'most' if extreme else 'least'} flexible. More coefficients "
        "let a fit follow the trend, which lowers bias, but also the noise, which raises variance.",
        order=sorted(names),
    )
    scores = [
        Pairing(f"Training MSE {fixed(fit.training, 1)}, test MSE {fixed(fit.test, 1)}", name, why)
        for fit, name, why in zip(fits, names, map(str.format, SCORED, looks), strict=True)
    ]
    problem.match(
        "Match each pair of mean squared errors (MSE) with its fit. The test set is large.",
        draw.shuffled(scores),
        choices=sorted(names),
        points=1.5,
        shuffle=False,
    )
    return problem
