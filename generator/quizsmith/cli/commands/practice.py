"""`quizsmith practice`."""

from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizsmith.cli.console import force_option, jobs_option, paper_option, progress, save
from quizsmith.cli.scope import MOST_QUESTIONS, own_schedule, seed_option, with_scope

if TYPE_CHECKING:
    from quizsmith.record.exam import Paper
    from quizsmith.study.scope import Exercise, Scope

_MOST_VARIANTS = 200


@click.command("practice")
@with_scope
@click.option(
    "--count",
    type=click.IntRange(1, MOST_QUESTIONS),
    help="Questions. [default: 10; with --html, all]",
)
@click.option("--weak", is_flag=True, help="Pick what your drill history shows is weak.")
@click.option("--html", is_flag=True, help="Write a page that drills in a browser, offline.")
@click.option(
    "--variants",
    type=click.IntRange(1, _MOST_VARIANTS),
    default=20,
    help="With --html: draws of each question. [default: 20]",
)
@click.option(
    "--out", type=click.Path(path_type=Path), help="[default: output/practice.pdf or .html]"
)
@force_option
@paper_option
@seed_option
@jobs_option
def command(
    scope: "Scope",
    count: int | None,
    weak: bool,
    html: bool,
    variants: int,
    out: Path | None,
    force: bool,
    paper: "Paper | None",
    seed: str | None,
    jobs: int | None,
) -> None:
    """Make a practice set: a PDF, or a page that drills.

    A SPEC is widened to its whole topics, and what an exam can ask word for word is left out.

    \b
    Examples:
      quizsmith practice --topic scaling --count 6
      quizsmith practice midterm --html --out midterm.html
    """
    import secrets

    from quizsmith.runtime.single_file import OutputFile
    from quizsmith.runtime.writing import unused
    from quizsmith.study.schedule import USUAL_COUNT
    from quizsmith.working.text import counted

    suffix = ".html" if html else ".pdf"
    out = out or unused(Path("output", f"practice{suffix}"), suffix)
    file = OutputFile(out, "practice", suffix, force)
    scope.require_exercises()
    seed = seed or secrets.token_hex()
    schedule = own_schedule(weak)
    ids = schedule.order(scope.exercises, seed)
    if html:
        chosen = [id for id in scope.exercises if id in ids[:count]]
        page = _page(scope, chosen, variants, seed, jobs)
        file.write(page)
        click.echo(
            f"Wrote {out} ({len(page) / 10**6:.1f} MB): {counted(len(chosen), 'questions')}, "
            f"{counted(variants, 'variants')} of each."
        )
        return

    from quizsmith.output.pdf.documents import practice_pdf

    pressing = list(filter(schedule.is_pressing, ids))
    # Two draws of each weak question come before anything else.
    picks = islice(cycle([*pressing, *ids]), count or USUAL_COUNT)
    questions = [scope.exercises[id].draw(seed, number) for number, id in enumerate(picks)]
    save(file, practice_pdf(scope.title, questions, paper or scope.paper))
    click.echo(f"Wrote {out}: {counted(len(questions), 'problems')}, with answers and solutions.")


def _page(scope: "Scope", ids: list[str], variants: int, seed: str, jobs: int | None) -> bytes:
    from quizsmith.output.html.drill_page import drill_page
    from quizsmith.runtime.pool import in_parallel

    bank = scope.bank
    exercises = [scope.exercises[id] for id in ids]
    with in_parallel(partial(_pack, seed, variants), exercises, jobs) as results:
        questions = dict(zip(ids, progress(results, len(ids)), strict=True))
    names = dict.fromkeys(id.partition(".")[0] for id in ids)
    topics = {name: bank.topic(name).title for name in names}
    titles = topics.values()
    crib = [entry for entry in scope.crib() if entry.topic in titles]
    return drill_page(scope.title, topics, questions, crib).encode()


def _pack(seed: str, variants: int, exercise: "Exercise") -> str:
    from quizsmith.output.html.drill_page import packed

    return packed([exercise.draw(seed, number) for number in range(variants)])
