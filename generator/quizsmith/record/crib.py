"""Entries of a crib sheet or formula sheet. Their text is Markdown."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from quizsmith.record.question import Step


@dataclass(frozen=True, kw_only=True)
class SheetFormula:
    title: str
    """Empty where the entry's own title says enough."""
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
        """What the formulas' symbols stand for. Those that share a meaning are listed together."""
        sharing: dict[str, list[str]] = {}
        for symbol, meaning in dict.fromkeys(pair for f in self.formulas for pair in f.where):
            sharing.setdefault(meaning, []).append(f"${symbol}$")
        return "; ".join(f"{', '.join(each)}:\u00a0{meaning}" for meaning, each in sharing.items())


def without_repeats(entries: Iterable[CribEntry]) -> list[CribEntry]:
    """A formula that several topics borrow is printed once, unless it is all an entry has."""
    seen: set[str] = set()
    kept = []
    for entry in entries:
        fresh = tuple(formula for formula in entry.formulas if formula.latex not in seen)
        kept.append(replace(entry, formulas=fresh or entry.formulas[:1]))
        seen.update(formula.latex for formula in fresh)
    return kept


def formula_sheet(entries: Iterable[CribEntry]) -> list[CribEntry]:
    """Formulas and symbols alone. The rest of a crib sheet would answer concept questions."""
    with_formulas = (entry for entry in without_repeats(entries) if entry.formulas)
    return [CribEntry(topic=e.topic, title=e.title, formulas=e.formulas) for e in with_formulas]
