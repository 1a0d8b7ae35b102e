"""Score forecasts of very different sizes by their mean error and their MAPE."""

from quizsmith import ANSWER, Draw, Problem, question, size, stated, table
from quizsmith.methods import percentage_errors

# Who forecasts what, its unit, and the five cases.
SETTINGS = (
    (
        "A bakery",
        "one day's sales of five breads",
        "loaves",
        ("White", "Rye", "Spelt", "Seeded", "Brown"),
    ),
    (
        "A hospital",
        "one week's visits to five clinics",
        "visits",
        ("Eye", "Skin", "Heart", "Chest", "Dental"),
    ),
    (
        "A sports centre",
        "one month's bookings for five sports",
        "bookings",
        ("Squash", "Tennis", "Judo", "Netball", "Rowing"),
    ),
    (
        "A letting agency",
        "one month's enquiries at five branches",
        "enquiries",
        ("North", "South", "East", "West", "Central"),
    ),
    (
        "A cinema",
        "one weekend's sales for five films",
        "tickets",
        ("Comedy", "Thriller", "Musical", "Western", "Cartoon"),
    ),
)


@question("assessment.percentage-error", title="Mean error and MAPE", minutes=5)
def percentage_error(draw: Draw) -> Problem:
    owner, what, unit, labels = draw.choice(SETTINGS)
    # Multiples of 20 and of 5%, or of 50 and of 2%, make every miss and percentage whole.
    actual = draw.pick((40, 50, 60, 80, 100, 120, 150, 160, 200, 240, 250, 300, 350, 400), 5)
    percents = [draw.integer(5, 30, 5) if y % 50 else draw.integer(4, 24, 2) for y in actual]
    signs = draw.shuffled([1, 1, -1, -1, draw.sign()])
    errors = [s * y * p // 100 for s, y, p in zip(signs, actual, percents, strict=True)]
    forecast = [y - e for y, e in zip(actual, errors, strict=True)]
    worst = percents.index(max(percents))
    draw.require(abs(errors[worst]) < max(map(abs, errors)), "the largest miss is elsewhere")
    problem = stated(
        f"{owner} forecast {what}. An error is the actual value minus the forecast.",
        table([unit.capitalize(), *labels], [["Actual", *actual], ["Forecast", *forecast]]),
    )
    work = problem.solve(percentage_errors.score_forecasts, actual, forecast, labels)
    draw.require(size(work["ME"]) >= 2, "the forecasts lean clearly to one side")
    problem.ask(
        "Find the mean error.",
        work["ME"],
        decimals=1,
        unit=unit,
        meaning="Misses in opposite directions cancel, so this shows a lean, and not accuracy.",
    )
    problem.ask_which(
        "By the mean error, which way do the forecasts lean?",
        work.decision("direction"),
        shuffle=False,
    )
    problem.ask(
        "Find the mean absolute percentage error (MAPE), taking each error as a percentage of "
        "the actual value.",
        work["MAPE"],
        decimals=1,
        points=2,
        unit="%",
        bounds=(0, None),
        meaning=f"On average, a forecast misses by {ANSWER}% of the actual value.",
    )
    problem.ask_which(
        "Which forecast adds most to the MAPE?",
        work.decision("most"),
        shuffle=False,
        meaning="The MAPE weighs a miss more heavily where the actual value is small.",
    )
    return problem
