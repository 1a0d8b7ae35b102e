"""What the R questions share: R's way of writing values, and steps that trace an expression."""

from collections.abc import Iterable, Mapping

from quizsmith import Draw, Measure, Mistake, Number, Working, given

FROM_ZERO = Mistake("counted positions from 0")
STOPS_SHORT = Mistake("left out the end of the range")
OR_EQUAL = Mistake("read `>` as “at least”")


def whole_values(draw: Draw, measure: Measure, n: int) -> list[int]:
    return draw.integers(n, int(measure.low), int(measure.high), distinct=True)


def words(values: Iterable[Number | None]) -> list[str]:
    return ["NA" if value is None else given(value) for value in values]


def vector(values: Iterable[Number | None]) -> str:
    """As it is typed: c(4, NA, 9)."""
    return f"c({', '.join(words(values))})"


def printed(values: Iterable[Number | None]) -> str:
    """As the console shows it, without the leading [1]."""
    return f"`{' '.join(words(values))}`"


def evaluate(
    work: Working,
    name: str,
    value: Number,
    how: str,
    mistakes: Mapping[Mistake, Number],
) -> None:
    """Step `name`. `how` ends in a phrase that names the value."""
    work.find(name, value, label="Trace", how=how, mistakes=mistakes)


def select_output(
    work: Working,
    name: str,
    outputs: Mapping[tuple[bool, bool], str],
    right: tuple[bool, bool],
    errors: tuple[str, str],
    because: str,
) -> None:
    """Decision `name`, among four outputs that differ in two respects.

    `errors` names the mistake about each. Any one of the four may be right, so none stands out.
    """
    mistakes = {}
    for traits, output in outputs.items():
        made = [error for error, a, b in zip(errors, traits, right, strict=True) if a != b]
        if made:
            mistakes[Mistake(", and ".join(made))] = output
    work.decide(
        name,
        outputs[right],
        among=outputs.values(),
        label="Trace",
        because=because,
        mistakes=mistakes,
    )
