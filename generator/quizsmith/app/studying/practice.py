"""Makes a practice set: a PDF, or a page or site that drills."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Unpack

from quizsmith.app.destination import Destination
from quizsmith.app.opening import Folders, Names, listed
from quizsmith.app.studying.scope import open_scope, own_schedule, seed_or_fresh
from quizsmith.output.html.drill_page import drill_page, packed
from quizsmith.output.html.site import SITE_FILES, site_files, site_zip
from quizsmith.output.pdf.documents import practice_pdf
from quizsmith.output.pdf.engine import missing_letter_warnings
from quizsmith.record.exam import Paper
from quizsmith.record.storage import RECORD_NAME
from quizsmith.runtime.control import Control, Controls
from quizsmith.runtime.errors import InputError, require_within, setting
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
    site: bool = False,
    variants: int = 20,
    paper: Paper | None = None,
    seed: str | int | None = None,
    force: bool = False,
    **controls: Unpack[Controls],
) -> PracticeSet:
    """Write problems on a spec's whole topics, less what an exam can ask word for word.

    With `questions`, which are ids, it keeps to those, in that order. With `site`, `out` is a
    folder for a static host, or a .zip file of one.
    """
    require_within("count", count, 1, MOST_QUESTIONS)
    require_within("variants", variants, 1, MOST_PAGE_VARIANTS)
    control, seed = Control(**controls), seed_or_fresh(seed)
    scope = open_scope(spec, topics, exact, banks).on(paper)
    if site:
        path = Path(out or unused(Path("output", "practice-site")))
        write = _site_writer(path, scope.title, force)
    else:
        suffix = ".html" if html else ".pdf"
        path = Path(out or unused(Path("output", f"practice{suffix}"), suffix))
        write = OutputFile(path, "practice", suffix, force).write
    scope.require_exercises()
    schedule, warnings = own_schedule(weak)
    ids = schedule.order(scope.exercises, seed)
    if wanted := list(dict.fromkeys(listed(questions))):
        scope = _only(scope, wanted)
        ids = list(scope.exercises)
        lacking = (id for id in wanted if id not in (*ids, *scope.secret))
        warnings += [f"{id} is left out, since this exam or topic lacks it." for id in lacking]
    if html or site:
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
    write(data)
    return PracticeSet(path, ids, scope.left_out, warnings)


def _site_writer(path: Path, title: str, force: bool) -> Callable[[bytes], None]:
    """Checks the place at once, and gives what will write a page there as a site."""
    if path.suffix.casefold() == ".zip":
        file = OutputFile(path, "practice", ".zip", force)
        return lambda page: file.write(site_zip(title, page))
    if path.is_file() or path.suffix.casefold() in (".html", ".pdf"):
        raise InputError("a site is a folder.", "Give a folder's name, or a .zip.", file=path)
    if any(path.glob(RECORD_NAME)) or any(path.glob(f"*/{RECORD_NAME}")):
        cause = "it holds an exam and its answers, which would be posted with the site."
        raise InputError(cause, f"Choose another {setting('out')}.", file=path)
    destination = Destination("practice", path, SITE_FILES, force=True)

    def write(page: bytes) -> None:
        with destination.staging() as scratch:
            for name, data in site_files(title, page).items():
                (scratch / name).write_bytes(data)

    return write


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
    return drill_page(scope.title, topics, questions, crib, scope.crib_pages, scope.paper).encode()


def _pack(seed: str, variants: int, exercise: Exercise) -> str:
    return packed([exercise.draw(seed, number) for number in range(variants)])
