"""Entries of a crib sheet or formula sheet. Their text is Markdown."""

from collections.abc import Iterable
from dataclasses import dataclass

from quizsmith.record.question import Step


@dataclass(frozen=True, kw_only=True)
class SheetFormula:
    title: str
    latex: str
    where: tuple[tuple[str, str], ...] = ()
    """Each symbol, as LaTeX, with what it stands for."""


@dataclass(frozen=True, kw_only=True)
class CribEntry:
    topic: str
    """The topic's title."""
    title: str
    questions: tuple[str, ...] = ()
    formulas: tuple[SheetFormula, ...] = ()
    use: str = ""
    trap: str = ""
    facts: str = ""
    given: str = ""
    """With `steps`, the worked example."""
    steps: tuple[Step, ...] = ()
    priority: int = 2

    @property
    def symbols(self) -> str:
        """What the formulas' symbols stand for, each said once."""
        meanings = dict.fromkeys(pair for formula in self.formulas for pair in formula.where)
        return "; ".join(f"${symbol}$: {meaning}" for symbol, meaning in meanings)


def formula_sheet(entries: Iterable[CribEntry]) -> list[CribEntry]:
    """Formulas and symbols alone. The rest of a crib sheet would answer concept questions."""
    with_formulas = (entry for entry in entries if entry.formulas)
    return [CribEntry(topic=e.topic, title=e.title, formulas=e.formulas) for e in with_formulas]
