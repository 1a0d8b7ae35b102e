"""Scale a new observation with the training figures, not those of its own batch."""

from quizsmith import Draw, Problem, fixed, question, size, table
from quizsmith.methods import scaling

from ._ranges import ends, summary

MARGIN = 3


@question("scaling.new-observation", title="Scaling a new observation", minutes=4)
def new_observation(draw: Draw) -> Problem:
    story = draw.story()
    measure = draw.choice([m for m in story.measures if m.high - m.low > 15])
    low, high = ends(draw, measure, MARGIN)
    # The batch passes one end of the training range, and stops further short of the other.
    past = draw.integer(2, MARGIN)
    short = past + draw.integer(2, max(2, (high - low) // 4))
    if draw.chance():
        least, most, beyond = low + short, high + past, high + past - 1
    else:
        least, most, beyond = low - past, high - short, low - past + 1
    training = summary(draw, low, high)
    batch = summary(draw, least, most)
    x = beyond if draw.chance(0.4) else draw.integer(max(low, least) + 1, min(high, most) - 1)
    draw.require(x != training.mean and batch.mean != training.mean, "the means stand apart")
    draw.require(batch.sd != training.sd, "the standard deviations differ")
    problem = story.problem(
        f"""
        {story.owner} fitted a model to scaled training data, and now applies it to a new batch
        of {story.subjects}. The table summarises one predictor, the {measure.name}, in
        {measure.units}. One {story.subject} in the batch has the value {x}.
        """,
        table(
            ["", "Mean", "Standard deviation", "Minimum", "Maximum"],
            [
                [name, figures.mean, figures.sd, figures.low, figures.high]
                for name, figures in (("Training data", training), ("Batch", batch))
            ],
        ),
    )
    work = problem.solve(scaling.new_observation, x, training, batch)
    z = work["z"]
    wanted = f"Find this {story.subject}'s scaled value."
    problem.ask(
        f"Suppose the model uses z-scores. {wanted}",
        z,
        decimals=2,
        meaning=f"This {story.subject} lies {fixed(size(z), 2)} standard deviations "
        f"{'above' if z > 0 else 'below'} the training mean.",
    )
    problem.ask(
        f"Suppose it uses min-max scores, with no clipping. {wanted}",
        work["scaled"],
        decimals=2,
        meaning="The score is between 0 and 1, as the value is within the training range."
        if low < x < high
        else f"A score {'above 1' if x > high else 'below 0'} is no error: this {story.subject} "
        "lies outside the training range, so the model is extrapolating.",
    )
    return problem
