"""Has WeasyPrint shape each run of text once a process, since versions repeat two runs in three.

It has no hook for this, so two of its functions are wrapped while a page is set or drawn. The
tests hold the PDF to the same bytes, and `TEXT_PROPERTIES` to all that shaping reads.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

TEXT_PROPERTIES = (
    "direction", "font_family", "font_feature_settings", "font_kerning", "font_language_override",
    "font_size", "font_stretch", "font_style", "font_variant_alternates", "font_variant_caps",
    "font_variant_east_asian", "font_variant_ligatures", "font_variant_numeric",
    "font_variant_position", "font_variation_settings", "font_weight", "hyphenate_character",
    "hyphenate_limit_chars", "hyphens", "lang", "letter_spacing", "overflow_wrap",
    "tab_size", "text_decoration_line", "white_space", "word_break", "word_spacing",
)  # fmt: skip

Line = tuple[Any, int, int | None, float, float, float]
"""Its Pango layout, length, where the next line starts, width, height and baseline."""

_MOST_KEPT = 5000
_lines: dict[object, Line] = {}


@contextmanager
def shaping_once() -> Iterator[None]:
    """Not for a page with `text-overflow`, which changes a line as it is drawn."""
    from weasyprint.layout import inline, preferred
    from weasyprint.text import line_break

    split, strut = line_break.split_first_line, inline.strut

    def install(split: object, strut: object) -> None:
        line_break.split_first_line = inline.split_first_line = preferred.split_first_line = split
        inline.strut = strut

    try:
        install(partial(_first_line, split), partial(_strut, strut))
        yield
    finally:
        install(split, strut)


def _first_line(
    split: Callable[..., Line],
    text: str,
    style: Any,
    context: object,
    room: float | None,
    spacing: float,
    **how: bool,
) -> Line:
    # A run that fitted whole is the same wherever it has room to spare.
    whole = (text, _lettering(style), spacing)
    if (line := _lines.get(whole)) and (room is None or line[3] + 1 <= room):
        return line
    broken = (whole, room, *how.items())
    if line := _lines.get(broken):
        return line
    if len(_lines) >= _MOST_KEPT:
        _lines.clear()
    line = split(text, style, context, room, spacing, **how)
    _lines[whole if line[2] is None and (room is None or line[3] <= room) else broken] = line
    _keep_once_drawn(line[0])
    return line


def _keep_once_drawn(layout: Any) -> None:
    """Otherwise a line is shaped afresh each time it is drawn."""

    def reactivate(style: object) -> None:
        type(layout).reactivate(layout, style)
        layout.reactivate = layout.deactivate = lambda *_: None

    layout.reactivate = reactivate


def _strut(strut: Callable[[Any], object], style: Any) -> object:
    if "strut" not in vars(style):
        style.strut = strut(style)
    return style.strut


def _lettering(style: Any) -> str:
    if "lettering" not in vars(style):
        style.lettering = repr([style[name] for name in TEXT_PROPERTIES])
    return str(style.lettering)
