"""`quizsmith catalog`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizsmith.cli.banks import bank_option, topics_option
from quizsmith.cli.console import force_option, paper_option, save

if TYPE_CHECKING:
    from quizsmith.record.exam import Paper


@click.command("catalog")
@topics_option
@click.option(
    "--out", type=click.Path(path_type=Path), default="output/catalog.pdf", show_default=True
)
@force_option
@paper_option
@bank_option
def command(
    topics: tuple[str, ...],
    out: Path,
    force: bool,
    paper: "Paper | None",
    folders: tuple[Path, ...],
) -> None:
    """Write a PDF with a worked sample of every question.

    \b
    Example:
      quizsmith catalog --out catalog.pdf
    """
    from quizsmith.output.pdf.documents import Sample, catalog_pdf
    from quizsmith.questions.bank import with_folders
    from quizsmith.runtime.single_file import OutputFile

    file = OutputFile(out, "catalog", ".pdf", force)
    bank = with_folders(folders)
    samples = {
        topic.title: [
            Sample(q.level, q.sample("catalog").record()) for q in bank.in_topic(topic.name)
        ]
        for topic in map(bank.topic, topics or bank.topics)
    }
    document = catalog_pdf(samples, paper or "letter")
    save(file, document)
    click.echo(f"Wrote {out}: {sum(map(len, samples.values()))} questions, {document.pages} pages.")
