"""Single brackets, double brackets and the dollar sign."""

from collections.abc import Mapping

from quizsmith import Draw, Mistake, Problem, Statement, Working, code, listed, question

from ._tracing import FROM_ZERO, evaluate, printed, vector, whole_values


def trace_element(
    work: Working, notes: Mapping[str, list[int]], element: int, position: int
) -> None:
    names, vectors = list(notes), list(notes.values())
    i, j = element - 1, position - 1
    how = (
        "Double brackets take a vector out of the list, and single ones then pick from it. "
        f"`[[{element}]]` takes out `{names[i]}`, which is {printed(vectors[i])}. Its value in "
        f"position {position}"
    )
    mistakes = {
        FROM_ZERO: vectors[i + 1][j + 1],
        Mistake("read the two indexes in the wrong order"): vectors[j][i],
    }
    evaluate(work, "value", vectors[i][j], how, mistakes)


def trace_minus(work: Working, values: list[int], k: int) -> None:
    rest = values[: k - 1] + values[k:]
    how = (
        "A negative index drops that position, and keeps the rest. "
        f"Position {k} holds {values[k - 1]}. The sum of "
    )
    mistakes = {
        Mistake("took a negative index to count from the end"): values[-k],
        FROM_ZERO: sum(values) - values[k],
    }
    evaluate(work, "total", sum(rest), how + listed(rest), mistakes)


def trace_length(work: Working, values: list[int], *, double: bool) -> None:
    right, wrong = (len(values), 1) if double else (1, len(values))
    how = (
        "Double brackets give the vector itself. Its length"
        if double
        else "Single brackets give a list that holds just that vector. The list's length"
    )
    evaluate(work, "length", right, how, {Mistake("mixed up `[` and `[[`"): wrong})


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


@question("r.lists", title="Lists in R", minutes=4)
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
    dropped, double = draw.integer(1, 3), draw.chance(0.6)
    lines = ",\n".join(f"  {name} = {vector(values)}" for name, values in records.items())
    problem = story.problem(
        """
        {{ owner }} has noted the {{ measures }} of some {{ subjects }} in an R list.
        """,
        code(f"notes <- list(\n{lines}\n)"),
        measures=listed(measure.name for measure in measures),
    )

    def trace(work: Working) -> None:
        trace_element(work, records, element, position)
        trace_minus(work, records[summed], dropped)
        trace_length(work, records[measured], double=double)

    work = problem.solve(trace)
    noted = measures[element - 1]
    problem.ask(
        f"What is `notes[[{element}]][{position}]`?",
        work["value"],
        meaning=f"It is the {('first', 'second', 'third')[position - 1]} {noted.name} noted, in "
        f"{noted.units}.",
    )
    problem.ask(f"What is `sum(notes${summed}[-{dropped}])`?", work["total"])
    index = f'[["{measured}"]]' if double else f'["{measured}"]'
    problem.ask(f"What is `length(notes{index})`?", work["length"])
    wants_list = draw.chance()
    wanted = "a list, and not just numbers" if wants_list else "just numbers, and not a list"
    problem.select(f"Which of these give {wanted}?", forms(draw, names, wants_list=wants_list))
    return problem
