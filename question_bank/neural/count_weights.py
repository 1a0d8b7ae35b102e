"""How many weights and biases a fully connected network has."""

from quizsmith import ANSWER, Draw, Problem, question, stated
from quizsmith.methods.neural import count_parameters

# The owner, what is sorted, into what, and a categorical predictor.
SETTINGS = (
    ("A bank", "loan applications", "risk grades", "type of employment"),
    ("A hospital", "new patients", "levels of urgency", "main symptom"),
    ("A phone company", "customers", "likely plans", "region"),
    ("A fruit packer", "apples", "quality grades", "variety"),
    ("An insurer", "claims", "handling queues", "type of policy"),
    ("A factory", "faulty parts", "causes of failure", "production line"),
)


@question("neural.count-weights", title="Counting a network's parameters", minutes=4, level="intro")
def count_weights(draw: Draw) -> Problem:
    owner, subjects, classes, category = draw.choice(SETTINGS)
    numeric, levels, outputs = draw.integer(4, 18), draw.integer(3, 7), draw.integer(3, 5)
    first = draw.choice(units for units in range(8, 21) if units != numeric + levels)
    second = draw.integer(4, first - 2)
    problem = stated(
        f"""
        {owner} trains a network to sort {subjects} into {outputs} {classes}, with one output unit
        for each. There are {numeric} numeric predictors and one categorical predictor,
        {category}. Its {levels} levels get one input unit each.

        The first hidden layer has {first} units, and the second has {second}. Each unit is linked
        to every unit of the next layer. Every hidden and output unit has its own bias. The
        *parameters* are the weights and the biases.
        """
    )
    work = problem.solve(count_parameters, numeric, levels, (first, second, outputs))
    problem.ask("How many input units are there?", work["inputs"], points=0.5, bounds=(1, None))
    problem.ask(
        "How many parameters feed the first hidden layer, counting its biases?",
        work["P:1"],
        bounds=(1, None),
    )
    problem.ask(
        "How many parameters does the whole network have?",
        work["total"],
        points=1.5,
        bounds=(1, None),
        meaning=f"All {ANSWER} are learned from the data, so a small training set is easily "
        "overfitted.",
    )
    problem.ask(
        "How many parameters would one more unit in the first hidden layer add?",
        work["extra"],
        bounds=(1, None),
    )
    return problem
