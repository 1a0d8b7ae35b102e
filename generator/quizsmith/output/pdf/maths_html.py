"""Maths as lean HTML, for WeasyPrint, which has no MathML. Only stacked things get boxes."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from html import escape, unescape

from quizsmith.figures import glyphs
from quizsmith.output.text.maths import NO_BREAK, Piece, typeset, with_shapes

_LONGEST_UNBROKEN = 24
_JOINER = "\u2060"
_SLASH = re.compile(r"(?<!<)/(?![0-9])")
"""One after which a line could break."""
_CODE = re.compile("<code>([^<]*)</code>")
_CODE_LETTER = 0.6 * 0.86
"""In ems: a monospace letter, at the size that base.css gives to code in a line."""
_ACCENTS = {"^": "ˆ", "~": "˜"}
_SPACING = frozenset("ˆ˜˙¨ˇ˘˚´`")
_SHORT = frozenset("acegmnopqrsuvwxyzαγεηικμνπρστυφχω")
_RAISED = {glyphs.italic(plain): small for plain, small in glyphs.RAISED.items()}
_LOWERED = {glyphs.italic(plain): small for plain, small in glyphs.LOWERED.items()}


class _Html:
    def letter(self, letter: str) -> str:
        return escape(glyphs.italic(letter))

    def upright(self, text: str) -> str:
        return escape(text)

    def bold(self, text: str) -> str:
        return f"<b>{escape(text)}</b>"

    def fraction(self, top: Piece, bottom: Piece, *, ruled: bool) -> Piece:
        # The box rests on its denominator's baseline, so a tall one must drop further.
        depth = " deep" if bottom.lines > 1 else " low" if "√" in bottom.text else ""
        under = f'<span class="{"under" if ruled else "under bare"}">{bottom.text}</span>'
        return Piece(
            f'<span class="frac{depth}">{top.text}{under}</span>', top.lines + bottom.lines
        )

    def root(self, inner: Piece, degree: str) -> Piece:
        index = f'<sup class="degree">{degree}</sup>' if degree else ""
        sign = '√<span class="over">' if inner.lines == 1 else '<span class="root">'
        return Piece(f"{index}{sign}{inner.text}</span>", inner.lines)

    def scripts(self, below: str, above: str, lines: int) -> str:
        if below and above:
            return f'<span class="limits">{above}<br>{below}</span>'
        small = _LOWERED if below else _RAISED
        if lines == 1 and all(character in small for character in below + above):
            return "".join(small[character] for character in below + above)
        high = ' class="high"' if lines > 1 else ""
        return f"<sub>{below}</sub>" if below else f"<sup{high}>{above}</sup>"

    def joined(self, base: str, scripts: str) -> str:
        # A line may break after a box, which would strand the 1 of an arrowed F₁.
        is_box = base.startswith(('<span class="topped"', '<span class="overline"'))
        return f'<span class="unbroken">{base}{scripts}</span>' if is_box else base + scripts

    def fence(self, mark: str, lines: int) -> str:
        if lines > 4:
            stretch = f"transform: scale(1.3, {1.25 * lines})"
            return f'<span class="fence" style="{stretch}">{mark}</span>'
        return f'<span class="fence tall{lines}">{mark}</span>' if lines > 1 else mark

    def matrix(self, rows: Sequence[Sequence[Piece]], sides: Sequence[str]) -> Piece:
        lines = sum(max(cell.lines for cell in row) for row in rows)
        if lines == len(rows) and set(sides) == {"center"}:
            columns = ("<br>".join(c.text for c in column) for column in zip(*rows, strict=True))
            return Piece("".join(f'<span class="column">{c}</span>' for c in columns), lines)
        cells = (
            (f'<span class="to-{s}">{c.text}</span>' for c, s in zip(row, sides, strict=True))
            for row in rows
        )
        body = "".join(f"<span>{''.join(row)}</span>" for row in cells)
        return Piece(f'<span class="array">{body}</span>', lines)

    def ruled(self, inner: Piece, *, above: bool) -> Piece:
        side = "overline" if above else "underline"
        return Piece(f'<span class="{side}">{inner.text}</span>', inner.lines)

    def topped(self, inner: Piece, mark: str) -> Piece:
        accent = _ACCENTS.get(mark, mark)
        kind = "accent" if accent in _SPACING else "arrow" if mark == "→" else "note"
        is_short = unicodedata.normalize("NFKC", re.sub("<[^>]*>", "", inner.text)) in _SHORT
        above = f'<span class="{kind}{" on-short" * is_short}">{accent}</span>'
        return Piece(f'<span class="topped">{above}{inner.text}</span>', inner.lines)


def maths_html(latex: str, room: float) -> str:
    """A formula that is short beside `room`, in ems, never breaks; others break at operators."""
    html = _SLASH.sub(f"/{_JOINER}", with_shapes(latex, _shape))
    if printed_width(html) > min(_LONGEST_UNBROKEN, 0.7 * room):
        return html
    # A line may break after |, but not after the relation that looks like it.
    return re.sub(r" (?![^<>]*>)", NO_BREAK, html).replace("|", "∣")


def printed_width(html: str) -> float:
    """In ems: exact for plain text and code, and rough where there are other tags."""
    code = unescape("".join(_CODE.findall(html)))
    rest = unescape(re.sub("<[^>]*>", "", _CODE.sub("", html))).replace(_JOINER, "")
    return _CODE_LETTER * len(code) + glyphs.width(rest)


@lru_cache(maxsize=8192)
def _shape(latex: str) -> str:
    return typeset(latex, _Html()).text
