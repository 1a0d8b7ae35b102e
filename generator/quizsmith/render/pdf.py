"""HTML as PDF, through WeasyPrint."""

import io
import logging
import os
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from quizsmith.errors import InputError
from quizsmith.record.exam import Paper

PANGO_ADVICE = """\
PDFs need the Pango library, which could not be loaded. Install it, then try again:
  Debian, Ubuntu:  sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  macOS:           brew install pango
  Windows:         conda env create -f environment.yml, then conda activate quizsmith"""


@dataclass(frozen=True)
class Pdf:
    data: bytes
    pages: int
    missing_letters: frozenset[str]
    """Those that no font has, and that print as boxes."""


class _MissingLetters(logging.Handler):
    """WeasyPrint tells of a letter that it cannot set only in its log."""

    def __init__(self) -> None:
        super().__init__()
        self.letters: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if ".notdef" in str(record.msg) and isinstance(record.args, tuple):
            self.letters.add(str(record.args[0]))


@cache
def engine() -> Any:
    """WeasyPrint, or advice on what it lacks."""
    if sys.platform == "darwin":
        # Homebrew's libraries are off the path that Python searches on Apple silicon.
        os.environ.setdefault("DYLD_FALLBACK_LIBRARY_PATH", "/opt/homebrew/lib:/usr/local/lib")
    try:
        with redirect_stdout(io.StringIO()):
            import weasyprint
    except OSError:
        raise InputError(PANGO_ADVICE) from None
    return weasyprint


@cache
def _fonts() -> Any:
    return engine().text.fonts.FontConfiguration()


@cache
def _fetcher() -> Any:
    return engine().URLFetcher(allowed_protocols={"file", "data"})


@cache
def _stylesheet(name: str) -> Any:
    path = Path(str(files("quizsmith.templates"))) / name
    return engine().CSS(path, encoding="utf-8", font_config=_fonts(), url_fetcher=_fetcher())


@cache
def _page_setup(paper: Paper, font_size: float) -> Any:
    return engine().CSS(string=f"@page {{ size: {paper} }} html {{ font-size: {font_size}pt }}")


_IMAGES: dict[str, Any] = {}


def to_pdf(html: str, paper: Paper, font_size: float, *styles: str) -> Pdf:
    sheets = [*map(_stylesheet, ("base.css", "maths.css", *styles)), _page_setup(paper, font_size)]
    missing = _MissingLetters()
    log = logging.getLogger("weasyprint")
    log.addHandler(missing)
    try:
        source = engine().HTML(string=html, url_fetcher=_fetcher())
        document = source.render(font_config=_fonts(), stylesheets=sheets, cache=_IMAGES)
        data = document.write_pdf()
    finally:
        log.removeHandler(missing)
    return Pdf(data, len(document.pages), frozenset(missing.letters))
