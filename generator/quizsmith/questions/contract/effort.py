"""Whether the versions of one build are equal work."""

from collections.abc import Iterator

from quizsmith.questions.question import Question
from quizsmith.record.question import DrawnQuestion, FormulaStep

_BUILDS = 3
_VERSIONS = 6
_MOST_TIMES = 1.5
_SLIGHT = 8


def faults(question: Question) -> Iterator[str]:
    for build in range(_BUILDS) if question.form != "concept" else ():
        draws = (question.sample(f"work {build}", n, build=(build,)) for n in range(_VERSIONS))
        least, *_, most = sorted(effort(drawn.record()) for drawn in draws)
        if most > _MOST_TIMES * least and most - least > _SLIGHT:
            yield (
                f"its versions are unequal work: one key works with {least} numbers, and another "
                f"with {most}. Fix its sizes and methods, or choose them with draw.once"
            )
            return


def effort(question: DrawnQuestion) -> int:
    """How many numbers go into the formulas of the key, and come out."""
    steps = [step for step in question.steps if isinstance(step, FormulaStep)]
    inputs = (given for step in steps for given in step.inputs.values())
    return len(steps) + sum(len(given) if isinstance(given, tuple) else 1 for given in inputs)
