"""HTML as PDF, through WeasyPrint."""

import atexit
import logging
import os
import re
import sys
import threading
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from quizsmith.record.boxes import Rect
from quizsmith.record.exam import OUR_LOOK, Look
from quizsmith.runtime.errors import InputError

_POINTS_A_PIXEL = 0.75
_SPACE_BEFORE_WORD = re.compile(r"([ \xa0])+(<b>|<i>|<small>)")
_SPACE_BEFORE_BOX = re.compile(r'[ \xa0]+<span class="(?=frac|root|fence)')

# The fonts are shared, and Pango is not safe to call from two threads at once.
_one_at_a_time = threading.RLock()

PANGO_ADVICE = """\
Install it, then try again:
  Debian, Ubuntu:  sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  macOS:           brew install pango
  Windows:         conda env create -f environment.yml, then conda activate quizsmith"""


@dataclass(frozen=True)
class Pdf:
    data: bytes
    pages: int
    missing_letters: frozenset[str]
    """Those that no font has, and that print as boxes."""


def missing_letter_warnings(letters: Collection[str]) -> list[str]:
    named = ", ".join(f"{letter} (U+{ord(letter):04X})" for letter in sorted(letters)[:12])
    return [
        f"no font on this computer has {named}, so the pages show a box there. Install a font "
        "that has it (on Debian: fonts-noto-core, fonts-noto-cjk) and print again."
    ] * bool(letters)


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
        import weasyprint
    except OSError:
        raise InputError(
            "PDFs need the Pango library, which could not be loaded.", PANGO_ADVICE
        ) from None
    return weasyprint


@cache
def _fonts() -> Any:
    engine()
    from weasyprint.text.fonts import FontConfiguration

    fonts = FontConfiguration()
    # That deletes its copies of the fonts, and Python may exit without calling it.
    atexit.register(fonts.__del__)
    return fonts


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
    turned = f"@page turned {{ size: {size} landscape }}" * size.isalnum()
    return engine().CSS(
        string=f"@page {{ size: {size} }} {turned} html {{ font-size: {font_size}pt }}"
    )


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

    @property
    def sizes(self) -> list[tuple[float, float]]:
        return [(_points(page.width), _points(page.height)) for page in self.document.pages]

    def places(self) -> dict[str, tuple[int, Rect]]:
        """The page, from 1, and the rectangle of each element that has an id."""
        places: dict[str, tuple[int, Rect]] = {}
        for number, page in enumerate(self.document.pages, start=1):
            for id, (x0, y0, x1, y1) in page.anchors.items():
                places.setdefault(
                    id, (number, (_points(x0), _points(y0), _points(x1), _points(y1)))
                )
        return places

    def pdf(self, *, tagged: bool = False) -> Pdf:
        """A `tagged` one has its structure marked, for screen readers."""
        missing = _Omissions()
        log = logging.getLogger("weasyprint")
        with _one_at_a_time:
            log.addHandler(missing)
            try:
                data = self.document.write_pdf(pdf_tags=tagged)
            finally:
                log.removeHandler(missing)
        return Pdf(data, self.pages, frozenset(missing.letters))


def _points(pixels: float) -> float:
    return round(pixels * _POINTS_A_PIXEL, 2)


def lay_out(html: str, size: str, font_size: float, *styles: str, look: Look = OUR_LOOK) -> Layout:
    """`size` is a CSS page size, such as "a4"."""
    with _one_at_a_time:
        sheets = list(map(_stylesheet, ("base.css", "maths.css", *styles)))
        sheets += [_page_setup(size, font_size), *map(_own_stylesheet, filter(None, [look.css]))]
        source = engine().HTML(string=_without_trailing_spaces(html), url_fetcher=_fetcher())
        return Layout(source.render(font_config=_fonts(), stylesheets=sheets, cache=_IMAGES))


def _without_trailing_spaces(html: str) -> str:
    """WeasyPrint breaks a run of text at its first word if only its last space overflows."""
    # In Markup, Python 3.11 would escape the tags that `sub` moves.
    html = str(html).replace("&nbsp;", "\xa0")
    return _SPACE_BEFORE_BOX.sub('<span class="spaced ', _SPACE_BEFORE_WORD.sub(r"\2\1", html))
