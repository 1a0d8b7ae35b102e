"""Maths as one line of Unicode, for terminals and spreadsheets."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from quizsmith.figures.glyphs import LOWERED, RAISED
from quizsmith.output.text.maths import COMBINING, NO_BREAK, THIN, Piece, typeset

_ABOVE = RAISED | {"*": "*"}
_ACCENTS = COMBINING | {"→": "\u20d7", "˙": "\u0307", "¨": "\u0308", "ˇ": "\u030c"}
# Around a fraction until its neighbours are known: 1/2 x must read (1/2) x.
_OPEN, _CLOSE = "\ue000", "\ue001"


class _Text:
    def letter(self, letter: str) -> str:
        return letter

    def upright(self, text: str) -> str:
        return text

    def bold(self, text: str) -> str:
        """A bold letter is another symbol: a vector, and not its length."""
        name = unicodedata.name(text, "") if len(text) == 1 else ""
        try:
            return unicodedata.lookup(re.sub(r"^\w+ (\w+) LETTER", r"MATHEMATICAL BOLD \1", name))
        except KeyError:
            return text

    def fraction(self, top: Piece, bottom: Piece, *, ruled: bool) -> Piece:
        if not ruled:
            return Piece(f"{top.text} choose {bottom.text}")
        above, below = _grouped(top.text.removeprefix("−")), _grouped(bottom.text)
        if top.text.startswith("−"):
            above = top.text if above == top.text[1:] else f"({top.text})"
        if re.match(r"[\d.]+[^\d.²³]", below):
            below = f"({below})"
        return Piece(f"{_OPEN}{above} / {below}{_CLOSE}")

    def root(self, inner: Piece, degree: str) -> Piece:
        sign = {"": "√", "3": "∛", "4": "∜"}.get(degree) or f"{_script(degree, _ABOVE, '^')}√"
        return Piece(sign + _grouped(inner.text))

    def scripts(self, below: str, above: str, lines: int) -> str:
        return _script(below, LOWERED, "_") + _script(above, _ABOVE, "^")

    def joined(self, base: str, scripts: str) -> str:
        return base + scripts

    def fence(self, mark: str, lines: int) -> str:
        return mark

    def matrix(self, rows: Sequence[Sequence[Piece]], sides: Sequence[str]) -> Piece:
        # The two sides of an aligned equation are one line, and not two cells.
        gap = "" if list(sides) == ["right", "left"] else "  "
        return Piece("; ".join(gap.join(cell.text for cell in row).strip() for row in rows))

    def ruled(self, inner: Piece, *, above: bool) -> Piece:
        rule = "\u0305" if above else "\u0332"
        return Piece("".join(c + rule for c in _plain(inner.text)))

    def topped(self, inner: Piece, mark: str) -> Piece:
        if mark not in _ACCENTS:
            return Piece(inner.text + _script(mark, _ABOVE, "^"))
        is_letter = len(inner.text) == 1
        return Piece((inner.text if is_letter else f"({inner.text})") + _ACCENTS[mark])


@lru_cache(maxsize=4096)
def maths_text(latex: str) -> str:
    return _plain(typeset(latex, _Text()).text)


def _plain(text: str) -> str:
    """With ordinary spaces, and brackets round the fractions that need them."""
    text = text.replace(NO_BREAK, " ").replace(THIN, " ")
    innermost = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
    while found := innermost.search(text):
        before, after = text[: found.start()], text[found.end() :]
        is_second_sign = found[1].startswith("−") and before.rstrip().endswith(("+", "−"))
        stands_alone = (
            not is_second_sign
            and re.search(r"(^|[=≈<>≤≥+−(,]) ?$", before)
            and re.match(r" ?($|[=≈<>≤≥+−),])", after)
        )
        text = before + (found[1] if stands_alone else f"({found[1]})") + after
    return text.strip()


def _grouped(text: str) -> str:
    outside = text
    while (peeled := re.sub(r"\([^()]*\)", "", outside)) != outside:
        outside = peeled
    return f"({text})" if re.search(r"[\s+−×/]", outside) else text


def _script(text: str, small: dict[str, str], mark: str) -> str:
    is_word = len(text) > 2 and text.isalpha()
    if not is_word and all(character in small for character in text):
        return "".join(small[character] for character in text)
    return mark + (text if text.isalnum() and mark == "_" else f"({text})")
