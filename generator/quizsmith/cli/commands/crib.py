"""`quizsmith crib`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizsmith.cli.console import force_option, paper_option, save
from quizsmith.cli.scope import own_schedule, with_scope

if TYPE_CHECKING:
    from quizsmith.record.exam import Paper
    from quizsmith.study.scope import Scope


@click.command("crib")
@with_scope
@click.option("--pages", type=click.IntRange(1, 20), default=2, show_default=True)
@click.option("--weak", is_flag=True, help="Favour your own weak topics, and list your mistakes.")
@click.option("--no-examples", is_flag=True, help="Formulas alone: an exam's formula sheet.")
@click.option("--space", is_flag=True, help="Keep a quarter of the sheet for your own notes.")
@click.option("--out", type=click.Path(path_type=Path), help="[default: output/crib.pdf]")
@force_option
@paper_option
def command(
    scope: "Scope",
    pages: int,
    weak: bool,
    no_examples: bool,
    space: bool,
    out: Path | None,
    force: bool,
    paper: "Paper | None",
) -> None:
    """Make a crib sheet that fills exactly the pages allowed.

    \b
    Example:
      quizsmith crib midterm --pages 2 --paper a4
    """
    from quizsmith.output.terminal.questions import inline
    from quizsmith.record.crib import formula_sheet, without_repeats
    from quizsmith.runtime.errors import InputError
    from quizsmith.runtime.single_file import OutputFile
    from quizsmith.runtime.writing import unused
    from quizsmith.study.crib_sheet import fit, own_mistakes
    from quizsmith.working.text import counted

    out = out or unused(Path("output", "crib.pdf"), ".pdf")
    file = OutputFile(out, "crib", ".pdf", force)
    bank, schedule = scope.bank, own_schedule(weak)
    entries = scope.crib()
    made = [
        (bank.question(id).title, name)
        for (id, name), _ in schedule.mistakes.most_common()
        if id in scope.exercises
    ]
    entries = (
        formula_sheet(entries) if no_examples else [*own_mistakes(made), *without_repeats(entries)]
    )
    if not entries:
        scope.require_exercises()
        raise InputError("these topics have no formulas. Leave out --no-examples.")
    fitted = fit(
        f"{scope.title}: {'formula' if no_examples else 'crib'} sheet",
        entries,
        pages=pages,
        paper=paper or scope.paper,
        space=space,
        weakness={id: 2 - s.mastery for id, s in schedule.standings.items() if s.is_weak},
    )
    save(file, fitted.pdf)
    click.echo(
        f"Wrote {out}: {counted(pages, 'pages')} at {fitted.font_size:g} pt, with "
        f"{len(entries)} entries and {counted(fitted.examples, 'examples')}."
    )
    if fitted.left_out:
        click.echo(
            f"To fit, it left out the examples for: {inline('; '.join(fitted.left_out)).plain}."
        )
