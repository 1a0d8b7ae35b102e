"""Maths as lean HTML text, for WeasyPrint, which has no MathML. Only stacked things get boxes."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from html import escape

from quizsmith.errors import InputError
from quizsmith.render.maths import Piece, typeset

_NUMBER = re.compile(r"(?<![\d.])\d+(?:\.\d+)?")
_STAND_IN = re.compile(r"7070(\d\d\d)")
_LONGEST_UNBROKEN = 48


class _Html:
    def letter(self, letter: str) -> str:
        return _italic(letter)

    def upright(self, text: str) -> str:
        return escape(text)

    def fraction(self, top: Piece, bottom: Piece, *, ruled: bool) -> Piece:
        # The box rests on its denominator's baseline, so a tall one must drop further.
        depth = (
            " deep" if bottom.lines > 1 else " low" if re.search("<sup|root", bottom.text) else ""
        )
        rule = "under" if ruled else "under bare"
        html = (
            f'<span class="frac{depth}">{top.text}<span class="{rule}">{bottom.text}</span></span>'
        )
        return Piece(html, top.lines + bottom.lines)

    def root(self, inner: Piece, degree: str) -> Piece:
        index = f'<sup class="degree">{degree}</sup>' if degree else ""
        return Piece(f'{index}<span class="root">{inner.text}</span>', inner.lines)

    def scripts(self, below: str, above: str, lines: int) -> str:
        if below and above:
            return f'<span class="limits">{above}<br>{below}</span>'
        high = ' class="high"' if lines > 1 else ""
        return f"<sub>{below}</sub>" if below else f"<sup{high}>{above}</sup>"

    def fence(self, mark: str, lines: int) -> str:
        return f'<span class="fence tall{min(lines, 4)}">{mark}</span>' if lines > 1 else mark

    def matrix(self, rows: Sequence[Sequence[str]]) -> Piece:
        columns = ("<br>".join(column) for column in zip(*rows, strict=True))
        return Piece("".join(f'<span class="column">{c}</span>' for c in columns), len(rows))


def maths_html(latex: str) -> str:
    """A short formula never breaks; a long one breaks at its operators."""
    numbers: list[str] = []

    def stand_in(number: re.Match[str]) -> str:
        # Without braces, x^23 raises only the 2.
        if latex[: number.start()].endswith(("^", "_", "frac")) or len(numbers) > 999:
            return number[0]
        numbers.append(number[0])
        return f"7070{len(numbers) - 1:03d}"

    # Versions differ only in their numbers, so each shape of formula is set once.
    try:
        shape = _shape(_NUMBER.sub(stand_in, latex))
    except InputError:
        shape = _shape(latex)  # Fails again, quoting the real numbers.
    html = _STAND_IN.sub(lambda found: numbers[int(found[1])], shape)
    is_long = len(re.sub("<[^>]*>", "", html)) > _LONGEST_UNBROKEN
    return f'<span class="{"maths long" if is_long else "maths"}">{html}</span>'


@lru_cache(maxsize=8192)
def _shape(latex: str) -> str:
    return typeset(latex, _Html()).text


@cache
def _italic(letter: str) -> str:
    """The maths italic of a Latin or small Greek letter."""
    name = unicodedata.name(letter, "")
    if letter == "h":
        return "ℎ"
    if letter in "ϵϕ":
        return "𝜖" if letter == "ϵ" else "𝜙"
    if match := re.fullmatch(r"(?:LATIN (SMALL|CAPITAL)|GREEK (SMALL)) LETTER (\w+)", name):
        return unicodedata.lookup(f"MATHEMATICAL ITALIC {match[1] or match[2]} {match[3]}")
    return escape(letter)
