"""Finds a LaTeX command whose backslash was read as an escape, as the \\b of "\\beta" is."""

import re

_LETTERS = {
    "\a": "a",
    "\b": "b",
    "\t": "t",
    "\n": "n",
    "\v": "v",
    "\f": "f",
    "\r": "r",
    "\x1b": "e",
}
_ANYWHERE = re.compile(
    r"[\a\b\v\f\x1b]|\r(?!\n)|\t(?=imes|heta|ilde|frac|ext(bf|it|rm)?\b|au\b)|\n(?=(abla|eq|otin)\b)"
)
_MATHS = re.compile(r"\$\$.+?\$\$|(?<![\w\\])\$[^$]*[^$ ]\$(?!\d)|\\\(.+?\\\)", re.DOTALL)
# A tab or a new line may be meant, so what follows it must finish a command.
_IN_MATHS = re.compile(
    r"\t(?=(o|op|anh?|riangle|herefore|binom)(?![a-z]))"
    r"|(?<!\\\\)(?<!\\\\ )\n(?=(u|e(?![\^_])|ot|eg|mid|leq|geq)(?![a-z]))"
)


def swallowed(text: str) -> str | None:
    """The first such command, as its author typed it."""
    if text.isprintable():
        return None
    found = _ANYWHERE.search(text)
    for maths in _MATHS.findall(text):
        # Displayed maths may be laid out in lines, and one may start with u.
        found = found or _IN_MATHS.search(
            re.sub(r"(?<![ {(_^])\n", " ", maths) if re.search(r"\n\s*\$\$$", maths) else maths
        )
    if not found:
        return None
    rest = re.split("[^A-Za-z]", found.string[found.end() :])[0]
    return f"\\{_LETTERS[found[0]]}{rest}"
