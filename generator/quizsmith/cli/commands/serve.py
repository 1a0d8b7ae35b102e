"""`quizsmith serve`."""

from pathlib import Path

import click

from quizsmith.cli.discovery import Command


@click.command("serve", cls=Command)
@click.argument("folder", metavar="[FOLDER]", default=".", type=click.Path(path_type=Path))
@click.option("--port", type=int, metavar="N", help="Listen here. By default, on any free port.")
@click.option("--no-browser", is_flag=True, help="Print the link, and do not open it.")
def command(folder: Path, port: int | None, no_browser: bool) -> None:
    """Write, print and mark exams in a browser.

    FOLDER holds your exams, and may be empty. Only this computer can open the link, and each
    change is saved as it is made. To read scans offline, set QUIZSMITH_MODEL to the folder that
    holds the handwriting model.

    \b
    Example:
      quizsmith serve my-course
    """
    import webbrowser
    from threading import Thread

    from quizsmith.web.server import listen

    link, serve = listen(folder, port)
    click.echo(f"Open this link, and keep it to yourself. Press Ctrl-C here to stop.\n{link}")
    if not no_browser:
        # Some browsers do not return until they are closed.
        Thread(target=webbrowser.open, args=[link], daemon=True).start()
    serve()
