"""HTML as PDF, through WeasyPrint."""

import atexit
import io
import logging
import os
import re
import sys
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from quizsmith.errors import InputError
from quizsmith.record.exam import OUR_LOOK, Look
from quizsmith.render.shaped_text import shaping_once

_POINTS_A_PIXEL = 0.75
_SPACE_BEFORE_WORD = re.compile(r"([ \xa0])+(<b>|<i>|<small>)")
_SPACE_BEFORE_BOX = re.compile(r'[ \xa0]+<span class="(?=frac|root|fence)')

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


class _Omissions(logging.Handler):
    """WeasyPrint tells of a letter or figure that it cannot draw only in its log."""

    def __init__(self) -> None:
        super().__init__()
        self.letters: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.getMessage().startswith("Failed to render SVG") and (cause := sys.exception()):
            # It swallows even Ctrl-C there, and would print the page without its figure.
            raise cause
        if found := re.search(r"\.notdef.*\(U\+(\w+)\)", record.getMessage(), re.DOTALL):
            self.letters.add(chr(int(found[1], 16)))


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
    fonts = engine().text.fonts.FontConfiguration()
    # That deletes its copies of the fonts, and Python may exit without calling it.
    atexit.register(fonts.__del__)
    return fonts


def has_loaded_fonts() -> bool:
    return _fonts.cache_info().currsize > 0


@cache
def _fetcher(*protocols: str) -> Any:
    """Only our own stylesheets may open files. Nothing may reach the network."""
    return engine().URLFetcher(allowed_protocols={"data", *protocols})


@cache
def _own_stylesheet(css: str) -> Any:
    return engine().CSS(string=css, font_config=_fonts(), url_fetcher=_fetcher())


@cache
def _stylesheet(name: str) -> Any:
    path = Path(str(files("quizsmith.templates"))) / name
    return engine().CSS(path, encoding="utf-8", font_config=_fonts(), url_fetcher=_fetcher("file"))


@cache
def _page_setup(size: str, font_size: float) -> Any:
    return engine().CSS(string=f"@page {{ size: {size} }} html {{ font-size: {font_size}pt }}")


_IMAGES: dict[str, Any] = {}


@dataclass(frozen=True)
class Layout:
    """Pages that are set, and not yet drawn."""

    document: Any

    @property
    def pages(self) -> int:
        return len(self.document.pages)

    def depth_of(self, anchor: str) -> float:
        """How far down the last page the element of that id stands, in points."""
        return float(self.document.pages[-1].anchors[anchor][1]) * _POINTS_A_PIXEL

    def page_of(self, anchor: str) -> int:
        return next(n for n, page in enumerate(self.document.pages) if anchor in page.anchors)

    def pdf(self) -> Pdf:
        missing = _Omissions()
        log = logging.getLogger("weasyprint")
        log.addHandler(missing)
        try:
            with shaping_once():
                data = self.document.write_pdf()
        finally:
            log.removeHandler(missing)
        return Pdf(data, self.pages, frozenset(missing.letters))


def lay_out(html: str, size: str, font_size: float, *styles: str, look: Look = OUR_LOOK) -> Layout:
    """`size` is a CSS page size, such as "a4"."""
    sheets = [*map(_stylesheet, ("base.css", "maths.css", *styles)), _page_setup(size, font_size)]
    sheets += [_own_stylesheet(look.css)] if look.css else []
    source = engine().HTML(string=_without_trailing_spaces(html), url_fetcher=_fetcher())
    render = partial(source.render, font_config=_fonts(), stylesheets=sheets, cache=_IMAGES)
    if look.is_restyled:
        return Layout(render())
    # Both save time, and are safe only with markup and styles that we know.
    source._ua_stylesheets = lambda *_: [_stylesheet("defaults.css")]
    with shaping_once():
        return Layout(render())


def _without_trailing_spaces(html: str) -> str:
    """WeasyPrint breaks a run of text at its first word if only its last space overflows."""
    html = html.replace("&nbsp;", "\xa0")
    return _SPACE_BEFORE_BOX.sub('<span class="spaced ', _SPACE_BEFORE_WORD.sub(r"\2\1", html))
