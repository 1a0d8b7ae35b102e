"""Makes a practice set: a PDF, or a page that drills."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Unpack

from quizsmith.app.opening import Folders, Names, listed
from quizsmith.app.studying.scope import open_scope, own_schedule, seed_or_fresh
from quizsmith.output.html.drill_page import drill_page, packed
from quizsmith.output.pdf.documents import practice_pdf
from quizsmith.output.pdf.engine import missing_letter_warnings
from quizsmith.record.exam import Paper
from quizsmith.runtime.control import Control, Controls
from quizsmith.runtime.errors import InputError, require_within
from quizsmith.runtime.pool import in_parallel
from quizsmith.runtime.reading import Location
from quizsmith.runtime.single_file import OutputFile
from quizsmith.runtime.writing import unused
from quizsmith.study.limits import MOST_PAGE_VARIANTS, MOST_QUESTIONS
from quizsmith.study.schedule import USUAL_COUNT
from quizsmith.study.scope import Exercise, Scope


@dataclass(frozen=True)
class PracticeSet:
    path: Path
    questions: list[str]
    left_out: str
    """What was kept for exams, and why."""
    warnings: list[str]


def practice(
    spec: Location | None = None,
    *,
    out: Location | None = None,
    topics: Names = (),
    questions: Names = (),
    exact: bool = False,
    banks: Folders = (),
    count: int | None = None,
    weak: bool = False,
    html: bool = False,
    variants: int = 20,
    paper: Paper | None = None,
    seed: str | int | None = None,
    force: bool = False,
    **controls: Unpack[Controls],
) -> PracticeSet:
    """Write problems on a spec's whole topics, less what an exam can ask word for word.

    With `questions`, which are ids, it keeps to those, in that order.
    """
    require_within("count", count, 1, MOST_QUESTIONS)
    require_within("variants", variants, 1, MOST_PAGE_VARIANTS)
    control, seed = Control(**controls), seed_or_fresh(seed)
    scope = open_scope(spec, topics, exact, banks).on(paper)
    suffix = ".html" if html else ".pdf"
    path = Path(out or unused(Path("output", f"practice{suffix}"), suffix))
    file = OutputFile(path, "practice", suffix, force)
    scope.require_exercises()
    schedule, warnings = own_schedule(weak)
    ids = schedule.order(scope.exercises, seed)
    if wanted := list(dict.fromkeys(listed(questions))):
        scope = _only(scope, wanted)
        ids = list(scope.exercises)
        lacking = (id for id in wanted if id not in (*ids, *scope.secret))
        warnings += [f"{id} is left out, since this exam or topic lacks it." for id in lacking]
    if html:
        ids = [id for id in scope.exercises if id in ids[:count]]
        data = _page(scope, ids, variants, seed, control)
    else:
        # Two draws of each weak question come before anything else.
        ids = list(islice(cycle([*filter(schedule.is_pressing, ids), *ids]), count or USUAL_COUNT))
        picks = enumerate(control.each(ids, len(ids), "Drawing"))
        pdf = practice_pdf(
            scope.title, [scope.exercises[id].draw(seed, n) for n, id in picks], scope.paper
        )
        data = pdf.data
        warnings += missing_letter_warnings(pdf.missing_letters)
    control.check()
    file.write(data)
    return PracticeSet(path, ids, scope.left_out, warnings)


def _only(scope: Scope, ids: list[str]) -> Scope:
    exercises = {id: scope.exercises[id] for id in ids if id in scope.exercises}
    openings = tuple(id + mark for id in ids for mark in ":,")
    notes = tuple(note for note in scope.notes if note.startswith(openings))
    kept = replace(scope, exercises=exercises, notes=notes)
    if not exercises:
        raise InputError(f"none of these can be practised: {', '.join(ids)}.", kept.left_out)
    return kept


def _page(scope: Scope, ids: list[str], variants: int, seed: str, control: Control) -> bytes:
    exercises = [scope.exercises[id] for id in ids]
    with in_parallel(partial(_pack, seed, variants), exercises, control, "Drawing") as results:
        questions = dict(zip(ids, results, strict=True))
    names = dict.fromkeys(id.partition(".")[0] for id in ids)
    topics = {name: scope.bank.topic(name).title for name in names}
    crib = [entry for entry in scope.crib() if entry.topic in topics.values()]
    return drill_page(scope.title, topics, questions, crib).encode()


def _pack(seed: str, variants: int, exercise: Exercise) -> str:
    return packed([exercise.draw(seed, number) for number in range(variants)])
