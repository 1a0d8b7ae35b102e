"""Drop the missing values or fill them in, and see what each does to the mean and the SD."""

from quizsmith import Draw, Number, Problem, given, question, table
from quizsmith.methods import imputation

from .._words import COUNTS

KNOWN, GAPS = 5, 3
LOW, HIGH, NEITHER = "It tends to be too low", "It tends to be too high", "It leans neither way"
KEEPS_MEAN = "thought that filling with the mean cannot bias the mean"
SIDES = "mixed up the values that were lost with those that are left"
ANY_GAP = "thought that any missing values bias the mean"

# Why values go missing, the effect, the reason for it, and the mistake behind each other choice.
CAUSES = (
    (
        "the larger a value is, the likelier it is to be missing",
        LOW,
        "The known values are mostly the smaller ones, and filling with their mean keeps it low.",
        {NEITHER: KEEPS_MEAN, HIGH: SIDES},
    ),
    (
        "the smaller a value is, the likelier it is to be missing",
        HIGH,
        "The known values are mostly the larger ones, and filling with their mean keeps it high.",
        {NEITHER: KEEPS_MEAN, LOW: SIDES},
    ),
    (
        "a fault in the software wipes values purely by chance",
        NEITHER,
        "The known values are a random sample, so their mean is fair. Only the SD is too small.",
        {LOW: ANY_GAP, HIGH: ANY_GAP},
    ),
)


@question("preparation.missing", title="Dropping or filling missing values", minutes=6)
def missing(draw: Draw) -> Problem:
    story = draw.story()
    measure = draw.choice([m for m in story.measures if m.high - m.low >= 18])
    column: list[Number | None] = draw.shuffled([*draw.sample(measure, KNOWN), *[None] * GAPS])
    problem = story.problem(
        """
        {{ owner }} records the {{ measure.name }}, in {{ measure.units }}, of {{ count }}
        {{ subjects }}. NA marks a missing value.
        """,
        table(["NA" if value is None else given(value) for value in column]),
        "Use the sample standard deviation (SD), which divides by one less than the number of "
        "values.",
        measure=measure,
        count=COUNTS[KNOWN + GAPS],
    )
    work = problem.solve(imputation.drop_or_fill, column)
    draw.require(work["median"] != work["mean"], "the median is not the mean")
    problem.ask("Drop the missing values, and find the mean.", work["mean"], unit=measure.unit)
    problem.ask(
        "Drop the missing values, and find the SD.", work["s"], decimals=2, unit=measure.unit
    )
    problem.ask(
        "Fill each gap with the mean of the known values. Find the SD of all {{ count }}.",
        work["filled_sd"],
        decimals=2,
        unit=measure.unit,
        meaning="Filling with the mean keeps the mean, but makes the {{ subjects }} look more "
        "alike than the known values say they are.",
    )
    problem.ask(
        "Fill each gap with the median of the known values. Find the mean of all {{ count }}.",
        work["filled_mean"],
        decimals=2,
        unit=measure.unit,
        meaning="The mean has moved towards the median.",
    )
    cause, effect, why, mistakes = draw.choice(CAUSES)
    problem.choose(
        f"In a much larger file, {cause}. Each gap is filled with the mean of the known values. "
        "How does the mean of the filled column compare with the true mean?",
        effect,
        mistakes,
        why=why,
        order=[LOW, HIGH, NEITHER],
    )
    return problem
