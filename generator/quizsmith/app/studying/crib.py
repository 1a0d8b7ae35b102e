"""Makes a crib sheet."""

from dataclasses import dataclass
from pathlib import Path

from quizsmith.app.opening import Folders, Names
from quizsmith.app.studying.scope import open_scope, own_schedule
from quizsmith.output.pdf.engine import missing_letter_warnings
from quizsmith.output.terminal.questions import inline
from quizsmith.record.crib import formula_sheet, without_repeats
from quizsmith.record.exam import Paper
from quizsmith.runtime.errors import InputError, require_within, setting
from quizsmith.runtime.reading import Location
from quizsmith.runtime.single_file import OutputFile
from quizsmith.runtime.writing import unused
from quizsmith.study.crib_sheet import Fitted, fit, own_mistakes
from quizsmith.study.limits import MOST_PAGES


@dataclass(frozen=True)
class CribSheet:
    path: Path
    font_size: float
    entries: int
    examples: int
    left_out: str
    """What was kept for exams, and why."""
    notes: list[str]
    warnings: list[str]
    pages: int


def crib(
    spec: Location | None = None,
    *,
    out: Location | None = None,
    topics: Names = (),
    exact: bool = False,
    banks: Folders = (),
    pages: int | None = None,
    weak: bool = False,
    no_examples: bool = False,
    space: bool = False,
    paper: Paper | None = None,
    force: bool = False,
) -> CribSheet:
    """Write a sheet of formulas and worked examples that fills exactly `pages`.

    That is the spec's `crib_pages` unless given.
    """
    require_within("pages", pages, 1, MOST_PAGES)
    scope = open_scope(spec, topics, exact, banks).on(paper)
    pages = pages or scope.crib_pages
    path = Path(out or unused(Path("output", "crib.pdf"), ".pdf"))
    file = OutputFile(path, "crib", ".pdf", force)
    schedule, warnings = own_schedule(weak)
    made = [
        (scope.bank.question(id).title, name)
        for (id, name), _ in schedule.mistakes.most_common()
        if id in scope.exercises
    ]
    found = scope.crib()
    entries = (
        formula_sheet(found) if no_examples else [*own_mistakes(made), *without_repeats(found)]
    )
    if not entries:
        scope.require_exercises()
        remedy = f"Leave out {setting('no_examples', True)}."
        raise InputError("these topics have no formulas.", remedy)
    title = f"{scope.title}: {'formula' if no_examples else 'crib'} sheet"
    weakness = {id: 2 - s.mastery for id, s in schedule.standings.items() if s.is_weak}
    fitted = fit(title, entries, pages=pages, paper=scope.paper, space=space, weakness=weakness)
    file.write(fitted.pdf.data)
    warnings += missing_letter_warnings(fitted.pdf.missing_letters)
    kept, notes = len(entries) - len(fitted.dropped), _what_is_missing(fitted)
    return CribSheet(
        path, fitted.font_size, kept, fitted.examples, scope.left_out, notes, warnings, pages
    )


def _what_is_missing(fitted: Fitted) -> list[str]:
    bare = fitted.bare if fitted.examples else []
    lists = {"these entries": fitted.dropped, "the examples for": bare}
    notes = [
        f"To fit, it left out {what}: {inline('; '.join(titles)).plain}."
        for what, titles in lists.items()
        if titles
    ]
    if fitted.bare and not fitted.examples:
        notes.append("There was no room for any example.")
    return notes + [f"Everything would fit on {fitted.pages_for_all} pages."] * bool(notes)
