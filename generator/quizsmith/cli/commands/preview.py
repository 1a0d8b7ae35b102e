"""`quizsmith preview`."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizsmith.cli import completion
from quizsmith.cli.banks import bank_option, practice_option, settings_option
from quizsmith.cli.console import display, force_option, save

if TYPE_CHECKING:
    from quizsmith.questions.options import Settings

_DRAWS = 3
_PAUSE = 0.3


@click.command("preview")
@click.argument("id", shell_complete=completion.ids)
@bank_option
@settings_option
@practice_option
@click.option("--watch", is_flag=True, help="Show it again whenever a file is saved.")
@click.option("--out", type=click.Path(path_type=Path), help="Also write it as this PDF.")
@force_option
def command(
    id: str,
    folders: tuple[Path, ...],
    settings: "Settings",
    practice: bool,
    watch: bool,
    out: Path | None,
    force: bool,
) -> None:
    """Show three draws of a question, with their keys.

    \b
    Example:
      quizsmith preview finance.interest --bank my-questions --watch
    """
    from quizsmith.runtime.single_file import OutputFile

    file = OutputFile(out, "preview", ".pdf", force) if out else None
    if watch:
        if not folders:
            raise click.UsageError("--watch needs --bank, the folder to watch.")
        words = [f"--bank={f}" for f in folders] + [
            f"--option={n}={v}" for n, v in settings.items()
        ]
        words += ["--practice"] * practice + ["--force"] * force
        with suppress(KeyboardInterrupt):
            _watch(folders, ["preview", *words, *([f"--out={out}"] if out else []), "--", id])
        return

    from rich.rule import Rule

    from quizsmith.output.terminal.questions import question_with_key
    from quizsmith.questions.bank import with_folders

    question = with_folders(folders).question(id)
    question = question.for_practice() if practice else question
    drawn = [question.sample(str(seed), options=settings).record() for seed in range(_DRAWS)]
    for seed, one in enumerate(drawn):
        display([Rule(f"Draw {seed + 1} of {_DRAWS}", align="left"), *question_with_key(one)])
    if file:
        from quizsmith.output.pdf.documents import Sample, catalog_pdf

        save(
            file,
            catalog_pdf(
                {question.title: [Sample(question.level, d) for d in drawn]},
                "letter",
                contents=False,
            ),
        )


def _watch(folders: tuple[Path, ...], words: list[str]) -> None:
    """Each showing is a new process, which loads Python files afresh and may fail alone."""
    shown = None
    while True:
        # An editor may replace a file just as it is being looked at.
        with suppress(FileNotFoundError):
            files = (
                p
                for folder in folders
                for p in folder.rglob("*")
                if p.suffix not in (".pdf", ".partial")
            )
            state = {p: p.stat().st_mtime_ns for p in files if p.is_file() and p.name[0] != "."}
            if state != shown:
                shown = state
                click.clear()
                # -B: no cached code, which could be stale. -P: nothing from the current folder.
                subprocess.run([sys.executable, "-B", "-P", "-m", "quizsmith", *words], check=False)
                click.echo("\nWatching for changes. Ctrl-C stops.")
        time.sleep(_PAUSE)
