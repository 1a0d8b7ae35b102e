"""`quizsmith new`."""

from pathlib import Path

import click

from quizsmith.cli import completion
from quizsmith.runtime.errors import InputError


@click.command("new")
@click.argument("id")
@click.option(
    "--kind", type=click.Choice(("formula", "concept", "python")), help="[default: formula]"
)
@click.option(
    "--from",
    "model",
    metavar="BUILTIN_ID",
    shell_complete=completion.ids,
    help="Start from a copy of this question.",
)
@click.option(
    "--bank",
    "folder",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Your folder of questions.",
)
def command(id: str, kind: str | None, model: str | None, folder: Path) -> None:
    """Write a working question to edit.

    ID is a topic, a dot and a name.

    \b
    Examples:
      quizsmith new inference.my-error --bank my-questions
      quizsmith new scaling.my-z --from scaling.z-score --bank my-questions
    """
    from quizsmith.exam.approvals import approve, becomes_own
    from quizsmith.questions.bank import ID, Bank, built_in
    from quizsmith.questions.starters import copied, starter
    from quizsmith.runtime.writing import write_file

    if not ID.fullmatch(id):
        raise InputError(
            f'"{id}" should be a topic, a dot and a name, in small letters, digits and hyphens: '
            '"finance.compound-interest".'
        )
    bank = Bank((*built_in().folders, folder))
    topic = id.partition(".")[0]
    for question in bank.in_topic(topic) if topic in bank.topics else []:
        if question.id == id:
            raise InputError(f'"{id}" is already defined, in {question.source}. Choose another id.')
    suffix, text = (
        copied(built_in().question(model), id) if model else starter(kind or "formula", id)
    )
    if model and kind and (kind == "python") != (suffix == ".py"):
        raise InputError(
            f'"{model}" is written as a {suffix} file, and so is its copy. Leave out --kind.'
        )
    path = folder / (id.replace(".", "_").replace("-", "_") + suffix)
    if path.exists():
        raise InputError(f"{path} already exists. Choose another id, or move that file.")
    is_own = becomes_own(folder, path)
    write_file(path, text.encode())
    click.echo(
        f"Wrote {path}. Edit it, and watch it with:\n  quizsmith preview {id} --bank {folder} "
        "--watch"
    )
    if is_own:
        approve([folder])
