"""`quizsmith export`."""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import click

from quizsmith.cli import completion
from quizsmith.cli.banks import bank_option, open_spec
from quizsmith.cli.console import force_option, progress
from quizsmith.cli.scope import seed_option
from quizsmith.output import platforms

_MOST_VARIANTS = 250
_PLATFORMS = [module.name for module in iter_modules(platforms.__path__) if module.name[0] != "_"]


@click.command("export")
@click.argument("spec_name", metavar="SPEC", shell_complete=completion.specs)
@click.option(
    "--to", "platform", required=True, type=click.Choice(_PLATFORMS, case_sensitive=False)
)
@click.option(
    "--variants",
    type=click.IntRange(1, _MOST_VARIANTS),
    default=20,
    help="Of each question. [default: 20]",
)
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), help="A .zip; for Moodle, .xml."
)
@force_option
@bank_option
@seed_option
def command(
    spec_name: str,
    platform: str,
    variants: int,
    out: Path,
    force: bool,
    folders: tuple[Path, ...],
    seed: str | None,
) -> None:
    """Write pools of questions for a learning platform.

    It draws afresh, so it never shows the numbers of a printed exam.

    \b
    Example:
      quizsmith export quiz --to moodle --variants 30 --out quiz.xml
    """
    import secrets

    from quizsmith.exam.choosing import choose
    from quizsmith.output.platforms._content import Pool
    from quizsmith.questions.marks import with_points
    from quizsmith.runtime.single_file import OutputFile
    from quizsmith.working.text import counted

    writer = import_module(f"{platforms.__name__}.{platform}")
    file = OutputFile(out, "export", writer.SUFFIX, force)
    seed = f"export {seed or secrets.token_hex()}"
    _, spec, bank = open_spec(spec_name, folders)
    slots = choose(spec, spec_name, bank, seed, [])
    pools = []
    for slot in progress(slots, len(slots)):
        posed = (
            bank.question(slot.id).sample(f"{seed} {slot.occurrence}", n, options=slot.options)
            for n in range(variants)
        )
        drawn = (one.record(slot.parts, as_choices=slot.as_choices) for one in posed)
        pools.append(
            Pool(f"{slot.position + 1:02d} {slot.id}", [with_points(q, slot.points) for q in drawn])
        )
    export = writer.write("".join(filter(str.isprintable, spec.title)), pools)
    file.write(export.data)
    click.echo(
        f"Wrote {out}: {counted(variants, 'variants')} of {counted(len(pools), 'questions')}."
    )
    for note in export.notes:
        click.echo(note)
