"""Reads LaTeX, by way of MathML, and hands its pieces to a typesetter with TeX's spacing."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from html import unescape
from typing import NamedTuple, Protocol
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from quizsmith.runtime.errors import InputError

NO_BREAK = "\u00a0"
THIN = "\u202f"

# Digits in a script stay as they are, since they may become the font's own small ones.
_NUMBER = re.compile(r"([\^_](?:\{[^{}]*\}|.)|frac *\d+|\\sqrt\[\d+\])|\d+(?:\.\d+)?")
_STAND_IN = re.compile(r"7070(\d\d\d)")
_RELATIONS = frozenset("=≈≠<>≤≥→←⇒⇔∼∈∉∝≡⊂⊆≪≫∣:")
_BINARY = frozenset("+−×·⋅±∓÷∪∩*")
_FENCES = {"(": ")", "[": "]", "{": "}", "|": "|", "‖": "‖", "⌊": "⌋", "⌈": "⌉"}
_BIG = frozenset("∑∏∫")
COMBINING = {"^": "\u0302", "~": "\u0303", "¯": "\u0304", "―": "\u0304"}
"""The accents that the fonts anchor above a letter."""
BARS = frozenset("¯―⏞⏟")
_ENVIRONMENT = re.compile(r"\\(begin|end)\s*\{(\w+)\*?\}")
# The converter knows each layout by one name, and runs the lines of the others together.
_LAYOUTS = (
    dict.fromkeys(("aligned", "align", "split", "eqnarray"), "align*")
    | dict.fromkeys(("gathered", "gather", "equation", "multline", "displaymath"), "matrix")
    | {name: name for name in ("array", "cases", "smallmatrix", "matrix")}
    | {f"{kind}matrix": f"{kind}matrix" for kind in "pbBvV"}
    | {"dcases": "cases"}
)
_SCRIPTS = frozenset(("msub", "msup", "msubsup", "munder", "munderover"))
_INCOMPLETE = "a part of it is missing. Check that its braces, \\left and \\begin are all closed"


class Piece(NamedTuple):
    text: str
    lines: int = 1
    """How many lines tall it stands."""


class Typesetter(Protocol):
    def letter(self, letter: str) -> str: ...
    def upright(self, text: str) -> str: ...
    def bold(self, text: str) -> str: ...
    def fraction(self, top: Piece, bottom: Piece, *, ruled: bool) -> Piece: ...
    def root(self, inner: Piece, degree: str) -> Piece: ...
    def scripts(self, below: str, above: str, lines: int) -> str: ...
    def joined(self, base: str, scripts: str) -> str: ...
    def fence(self, mark: str, lines: int) -> str: ...
    def matrix(self, rows: Sequence[Sequence[Piece]], sides: Sequence[str]) -> Piece: ...
    def ruled(self, inner: Piece, *, above: bool) -> Piece: ...
    def topped(self, inner: Piece, mark: str) -> Piece: ...


def with_percents(latex: str) -> str:
    """To LaTeX, the % of 5% starts a comment, and the rest of the line is lost."""
    return re.sub(r"(?<=\d)%|(?<!\\)%(?!.*\n)", r"\\%", latex)


def with_shapes(latex: str, set_shape: Callable[[str], str]) -> str:
    """Set `latex` with stand-ins for its numbers, so that a cache serves every version of it."""
    numbers: list[str] = []

    def stand_in(number: re.Match[str]) -> str:
        if number[1] or len(numbers) > 999:
            return number[0]
        numbers.append(number[0])
        return f"7070{len(numbers) - 1:03d}"

    try:
        shape = set_shape(_NUMBER.sub(stand_in, latex))
    except InputError:
        shape = set_shape(latex)  # Fails again, quoting the real numbers.
    return _STAND_IN.sub(lambda found: numbers[int(found[1])], shape)


def mathml(latex: str) -> Element:
    # The converter has no use for the characters that stand for these commands.
    source = latex.replace("−", "-").replace("×", r"\times ").replace("≈", r"\approx ")
    source = re.sub(r"\\not *=", r"\\neq ", with_percents(source))
    if "\\\\" in source and not re.search(r"\\begin|\\substack", source):
        layout = "aligned" if "&" in source else "gathered"
        source = rf"\begin{{{layout}}}{source}\end{{{layout}}}"
    for _, name in _ENVIRONMENT.findall(source):
        if name not in _LAYOUTS:
            raise _refusal(latex, f'"{name}" is not known. Use aligned, cases, array or a matrix')
    source = _ENVIRONMENT.sub(lambda found: rf"\{found[1]}{{{_LAYOUTS[found[2]]}}}", source)
    try:
        tree = convert_to_element(source)
    except Exception:  # It has a dozen exceptions, with no common base.
        raise _refusal(latex, _INCOMPLETE) from None
    # It leaves the brackets of a matrix loose among the scripts that follow it.
    for node in list(tree.iter()):
        scripts = {"msub": 1, "msup": 1, "msubsup": 2}.get(node.tag)
        if scripts and len(node) > scripts + 1:
            base = Element("mrow")
            base.extend(node[:-scripts])
            node[:-scripts] = [base]
    return tree


def _refusal(latex: str, cause: str) -> InputError:
    return InputError(f"cannot set the maths ${latex}$: {cause}.")


def typeset(latex: str, setter: Typesetter) -> Piece:
    tree = mathml(latex)
    try:
        return _Walk(setter).piece(tree)
    except ValueError as fault:
        raise _refusal(latex, str(fault)) from None


def _token(node: Element) -> str:
    return unescape(node.text or "") if not len(node) else ""


def _is_function(node: Element) -> bool:
    """ln, max and ∑ stand a little apart from what follows them."""
    base = node[0] if node.tag in _SCRIPTS and len(node) else node
    name = _token(base)
    return name in _BIG or (base.tag in ("mi", "mo") and len(name) > 1 and name.isalpha())


class _Walk:
    def __init__(self, setter: Typesetter, *, tight: bool = False) -> None:
        self._setter = setter
        self._tight = tight

    def piece(self, node: Element) -> Piece:
        setter = self._setter
        match node.tag, list(node):
            case ("mi" | "mn" | "mo" | "mtext", _):
                return Piece(self._leaf(node))
            case ("math" | "mrow" | "mstyle" | "mtd" | "mpadded", children):
                return self._row(children)
            case ("mspace", _):
                width = float(re.sub(r"[^\d.]", "", node.get("width", "")) or 0)
                return Piece(NO_BREAK * round(width * 4) if width > 0.2 else THIN * (width > 0))
            case ("mfrac", [top, bottom]):
                if self._tight:
                    return Piece("/".join(map(self._grouped, (top, bottom))))
                ruled = node.get("linethickness") != "0"
                return setter.fraction(self.piece(top), self.piece(bottom), ruled=ruled)
            case ("msqrt", children):
                return setter.root(self._row(children), "")
            case ("mroot", [inner, degree]):
                return setter.root(self.piece(inner), self._script(degree))
            case ("msup", [base, above]):
                return self._scripted(base, None, above)
            case ("munder", [base, mark]) if _token(mark) in BARS:
                return setter.ruled(self.piece(base), above=False)
            case ("msub" | "munder", [base, below]):
                return self._scripted(base, below, None)
            case ("msubsup" | "munderover", [base, below, above]):
                return self._scripted(base, below, above)
            case ("mover", [base, mark]):
                return self._accented(base, mark)
            case ("mtable", rows) if any(map(len, rows)):
                widest = max(rows, key=len)
                cells = [[*map(self.piece, r), *[Piece("")] * (len(widest) - len(r))] for r in rows]
                return setter.matrix(cells, [cell.get("columnalign", "center") for cell in widest])
            case ("menclose" | "mphantom", _):
                raise ValueError("a box, a stroke or a phantom cannot be set. Leave it out")
        raise ValueError(_INCOMPLETE)

    def _accented(self, base: Element, mark: Element) -> Piece:
        inner, accent = self.piece(base), _token(mark)
        while base.tag == "mrow" and len(base) == 1:
            base = base[0]
        # The bar of x₁ is the letter's, but that of x² is the square's.
        is_scripted = base.tag == "msub" or (base.tag in _SCRIPTS and accent not in BARS)
        name = base[0] if is_scripted else base
        word = "".join(map(_token, name.iter()))
        is_word = word.replace(NO_BREAK, "").isalnum() and inner.lines == 1
        if accent in BARS and (len(word) != 1 or accent not in COMBINING or inner.text[0] == "<"):
            return self._setter.ruled(inner, above=True)
        if accent in COMBINING and is_word and "<" not in inner.text[: len(word)]:
            middle = (len(word) + 1) // 2
            return Piece(inner.text[:middle] + COMBINING[accent] + inner.text[middle:])
        return self._setter.topped(inner, accent or self._script(mark))

    def _leaf(self, node: Element) -> str:
        text = _token(node)
        if node.tag != "mtext" and text.startswith("\\"):
            raise ValueError(f"the command {text} is not known. Check its spelling")
        if node.tag == "mtext":
            text = re.sub(r"\\([_%&#$])", r"\1", text)
        if "bold" in node.get("mathvariant", "") or "BOLD" in unicodedata.name(text[:1] or " ", ""):
            return self._setter.bold(unicodedata.normalize("NFKC", text))
        is_variable = node.tag == "mi" and len(text) == 1 and node.get("mathvariant") != "normal"
        return self._setter.letter(text) if is_variable else self._setter.upright(text)

    def _script(self, node: Element | None) -> str:
        return "" if node is None else _Walk(self._setter, tight=True).piece(node).text

    def _grouped(self, node: Element) -> str:
        text = self.piece(node).text
        return f"({text})" if any(_token(child) in _BINARY for child in node) else text

    def _scripted(self, base: Element, below: Element | None, above: Element | None) -> Piece:
        inner = self.piece(base)
        text, lowered, raised = inner.text, self._script(below), self._script(above)
        if not raised.strip("′″"):
            text, raised = text + raised, ""
        if lowered or raised:
            text = self._setter.joined(text, self._setter.scripts(lowered, raised, inner.lines))
        return Piece(text, inner.lines)

    def _row(self, nodes: Sequence[Element]) -> Piece:
        pieces = [self.piece(node) for node in nodes]
        texts = [piece.text for piece in pieces]
        open_fences: list[int] = []
        expects_operand = True
        for index, node in enumerate(nodes):
            mark = _token(node) if node.tag != "mtext" else ""
            following = _token(nodes[index + 1]) if index + 1 < len(nodes) else ""
            is_operator = mark in _RELATIONS or mark in _BINARY or mark in (",", ";")
            if open_fences and mark == _FENCES[_token(nodes[open_fences[-1]])]:
                start = open_fences.pop()
                lines = max((piece.lines for piece in pieces[start:index]), default=1)
                for end in (start, index):
                    texts[end] = self._setter.fence(texts[end], lines)
            elif mark in _FENCES:
                open_fences.append(index)
                is_operator = True
            elif _is_function(node):
                is_operator = True
                before = "" if expects_operand else THIN
                is_joined = node is nodes[-1] or (following == "(" and _token(node) not in _BIG)
                after = "" if is_joined else THIN
                texts[index] = before + texts[index] + after
            elif self._tight:
                pass
            elif mark in _RELATIONS:
                texts[index] = f"{' ' * (index > 0)}{texts[index]}{NO_BREAK}"
            elif mark in _BINARY and not expects_operand:
                texts[index] = f"{NO_BREAK}{texts[index]} "
            elif mark in (",", ";") and index + 1 < len(nodes) and nodes[index + 1].tag != "mspace":
                texts[index] += " "
            expects_operand = is_operator or (expects_operand and node.tag == "mspace")
        # The brace of `cases` has no partner.
        for start in open_fences:
            if nodes[start].get("fence") == "true":
                lines = max(piece.lines for piece in pieces[start:])
                texts[start] = self._setter.fence(texts[start], lines)
        return Piece("".join(texts), max((piece.lines for piece in pieces), default=1))
