"""Single brackets, double brackets and the dollar sign."""

from collections.abc import Mapping
from dataclasses import dataclass

from quizsmith import Draw, Mistake, Problem, Statement, Working, listed, question

from ._tracing import FROM_ZERO, evaluate, printed, vector, whole_values

Records = Mapping[str, list[int]]


@dataclass(frozen=True)
class Asked:
    element: int
    position: int
    summed: str
    dropped: int
    measured: str
    double: bool

    @property
    def expressions(self) -> tuple[str, str, str]:
        index = f'["{self.measured}"]'
        return (
            f"notes[[{self.element}]][{self.position}]",
            f"sum(notes${self.summed}[-{self.dropped}])",
            f"length(notes[{index}])" if self.double else f"length(notes{index})",
        )


def solve(work: Working, records: Records, asked: Asked) -> None:
    names, vectors = list(records), list(records.values())
    i, j = asked.element - 1, asked.position - 1
    evaluate(
        work,
        "value",
        vectors[i][j],
        f"`[[{asked.element}]]` takes out `{names[i]}`, which is {printed(vectors[i])}. Its value "
        f"in position {asked.position}",
        {
            FROM_ZERO: vectors[i + 1][j + 1],
            Mistake("read the two indexes in the wrong order"): vectors[j][i],
        },
    )
    values, k = records[asked.summed], asked.dropped
    rest = values[: k - 1] + values[k:]
    evaluate(
        work,
        "total",
        sum(rest),
        f"The minus sign drops position {k}, which holds {values[k - 1]}. The sum of "
        f"{listed(rest)}",
        {
            Mistake("took a negative index to count from the end"): values[-k],
            FROM_ZERO: sum(values) - values[k],
        },
    )
    inside = len(records[asked.measured])
    evaluate(
        work,
        "length",
        inside if asked.double else 1,
        "Double brackets give the vector itself. Its length"
        if asked.double
        else "Single brackets give a list that holds just that vector. The list's length",
        {Mistake("mixed up `[` and `[[`"): 1 if asked.double else inside},
    )


def forms(draw: Draw, names: list[str], *, wants_list: bool) -> list[Statement]:
    """Ways to index the list, each true if it gives the kind of result that is wanted."""
    name, (i, j) = draw.choice(names), sorted(draw.integers(2, 1, 3, distinct=True))
    lists = {
        f"notes[{i}]": "Single brackets keep the list, even for one element.",
        f"notes[c({i}, {j})]": "It is a list of two of the elements.",
        f"notes[-{j}]": "It is the list without one of its elements.",
        f"notes[{j}][1]": "Single brackets keep the list, however often they are used.",
    }
    vectors = {
        f"notes${name}": "The dollar sign takes an element out of the list.",
        f"notes[[{j}]]": "Double brackets take an element out of the list.",
        f"notes${name}[{i}:{j}]": "It is part of a vector of numbers.",
        f"notes[{i}][[1]]": "The double brackets take the vector out of a one-element list.",
    }
    count = draw.integer(1, 3)
    return [
        Statement(f"`{form}`", (kind is lists) == wants_list, kind[form])
        for kind, n in ((lists, count), (vectors, 4 - count))
        for form in draw.pick(kind, n)
    ]


@question("r.lists", title="Lists in R", minutes=4, level="core")
def lists(draw: Draw) -> Problem:
    story = draw.story()
    measures = draw.pick(story.measures, 3)
    records = {
        measure.column: whole_values(draw, measure, n)
        for measure, n in zip(measures, draw.shuffled([4, 5, 6]), strict=True)
    }
    names = list(records)
    element = draw.integer(1, 2)
    position = draw.choice(p for p in (1, 2, 3) if p != element)
    summed, measured = draw.pick(names, 2)
    asked = Asked(element, position, summed, draw.integer(1, 3), measured, draw.chance(0.6))
    lines = ",\n".join(f"  {name} = {vector(values)}" for name, values in records.items())
    problem = Problem(
        """
        {{ story.owner }} has noted the {{ measures }} of some {{ story.subjects }} in an R list.

        {{ source | code }}
        """,
        story=story,
        measures=listed(measure.name for measure in measures),
        source=f"notes <- list(\n{lines}\n)",
    )
    work = problem.solve(solve, records, asked)
    value, total, length = asked.expressions
    noted = measures[element - 1]
    problem.ask(
        f"What is `{value}`?",
        work["value"],
        meaning=f"It is the {('first', 'second', 'third')[position - 1]} {noted.name} noted, in "
        f"{noted.units}.",
    )
    problem.ask(f"What is `{total}`?", work["total"])
    problem.ask(f"What is `{length}`?", work["length"])
    wants_list = draw.chance()
    wanted = "a list, and not just numbers" if wants_list else "just numbers, and not a list"
    problem.select(f"Which of these give {wanted}?", forms(draw, names, wants_list=wants_list))
    return problem
