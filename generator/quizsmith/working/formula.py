"""A named formula, and the named mistakes that students make."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property

from quizsmith.working.expression import Tree, parse


@dataclass(frozen=True)
class Mistake:
    """Something that students do, named as a marker would say it: "divided by n, not n − 1".

    `instead` is the arithmetic that they do in place of a formula. Mistakes of one name are
    one mistake, made at every step that lists it.
    """

    name: str
    instead: str | None = None


@dataclass(frozen=True, eq=False)
class Formula:
    """An equation such as `s = sqrt(SS / (n - 1))`, which both computes a step and prints it.

    `symbols` gives LaTeX for names that should not print as they are typed. `where` says what
    the names stand for; a formula that has it appears on formula sheets.
    """

    title: str
    equation: str
    _: KW_ONLY
    symbols: Mapping[str, str] = field(default_factory=dict)
    where: Mapping[str, str] = field(default_factory=dict)
    mistakes: Sequence[Mistake] = ()

    @cached_property
    def result(self) -> str:
        """The name on the left of the equation."""
        return self.equation.partition("=")[0].strip()

    @cached_property
    def tree(self) -> Tree:
        return parse(self.equation.partition("=")[2])
