"""Which trees may judge a row, what they predict, and how many there usually are."""

from quizsmith import Draw, Problem, Working, question, table
from quizsmith.methods import ensembles

NAMES = "PQRSTUVW"
TREES = 6


@question("ensembles.out-of-bag", title="Out-of-bag prediction", minutes=5)
def out_of_bag(draw: Draw) -> Problem:
    story = draw.story()
    response, step = story.response, int(story.response.step)
    names = NAMES[: draw.once("rows", range(5, len(NAMES) + 1))]
    row = draw.choice(names)
    actual = draw.integer(int(response.low) + 14 * step, int(response.high) - 14 * step, step)
    left_out, side = draw.pick(range(1, TREES + 1), draw.once("out of bag", (2, 3, 4))), draw.sign()
    samples, predictions = {}, {}
    for tree in range(1, TREES + 1):
        is_out = tree in left_out
        pool = names.replace(row, "") if is_out else names
        sample = [draw.choice(pool) for _ in names]
        if not is_out and row not in sample:
            sample[0] = row
        samples[f"Tree {tree}"] = sorted(sample)
        # A tree that saw the row comes closer to it.
        miss = side * draw.integer(2, 14) if is_out else draw.integer(-3, 3)
        predictions[f"Tree {tree}"] = actual + miss * step
    draw.require(len(set(map(tuple, samples.values()))) == TREES, "no two samples are the same")
    forest = draw.integer(200, 1000, 50)
    problem = story.problem(
        f"""
        {story.owner} tries bagging on {len(names)} {story.subjects}, P to {names[-1]}, to predict
        {story.response.name} in {story.response.units}. Each regression tree is grown on
        a bootstrap sample.
        """,
        table(
            ["", "Bootstrap sample", f"Prediction for {row}"],
            [[tree, ", ".join(sample), predictions[tree]] for tree, sample in samples.items()],
        ),
    )

    def judge(work: Working) -> None:
        ensembles.out_of_bag(work, samples, predictions, row)
        ensembles.expected_out_of_bag(work, len(names), forest)

    work = problem.solve(judge)
    problem.ask_which(
        f"For which trees is {story.subject} {row} out of bag?",
        work.decision("trees"),
        shuffle=False,
    )
    problem.ask(
        f"Find the out-of-bag prediction for {story.subject} {row}.",
        work["prediction"],
        decimals=2,
        unit=response.unit,
        meaning=f"These trees never saw {row}, so they predict it as they would a new "
        f"{story.subject}.",
    )
    problem.ask(
        f"Of {forest} new trees bagged on these {len(names)} {story.subjects}, for how many would "
        f"you expect {row} to be out of bag? Use the exact probability.",
        work["E"],
        decimals=0,
        points=2,
        bounds=(0, forest),
        meaning=f"About a third of the trees can test each {story.subject}, with no separate "
        "validation set.",
    )
    return problem
