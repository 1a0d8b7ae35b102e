"""Shows a question's figures in the browser."""

import os
import sys
import webbrowser
from pathlib import Path

from quizsmith.output.figures.svg import svg
from quizsmith.record.question import DrawnQuestion


def has_viewer() -> bool:
    """Without a display, Python would start a text browser, which shows no figure."""
    has_display = any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    if sys.platform not in ("darwin", "win32") and not has_display:
        return False
    try:
        webbrowser.get()
    except webbrowser.Error:
        return False
    return True


def open_figures(question: DrawnQuestion, path: Path) -> bool:
    figures = " ".join(map(svg, question.figures))
    style = "font-size:26px;text-align:center;background:#fff"
    head = '<!doctype html><meta charset="utf-8"><title>quizsmith figure</title>'
    path.write_text(f'{head}<body style="{style}">{figures}', encoding="utf-8")
    return webbrowser.open(path.as_uri())
