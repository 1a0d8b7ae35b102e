"""Markdown as HTML for a browser: MathML, and real tables for screen readers."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape, unescape
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup

from quizsmith.output.html.writer import Writer
from quizsmith.output.terminal.questions import inline as as_text
from quizsmith.output.text.markdown import NUMBER, Grid
from quizsmith.output.text.maths import BARS, mathml, with_shapes
from quizsmith.record.question import TableStep

_BREAKS = frozenset("=≈+−")
_LONGEST_RUN = 14


class ForBrowser(Writer):
    def maths(self, latex: str) -> Markup:
        return Markup(with_shapes(latex, _runs))

    def table(self, cells: Grid | TableStep) -> Markup:
        """A heading that is all maths gets a name, which a screen reader says with each cell."""
        html = str(super().table(cells))
        for cell in cells.header:
            if (shown := str(self.inline(cell))).startswith("<math") and shown.endswith("</math>"):
                named = (
                    f'<span role="math" aria-label="{escape(as_text(cell).plain)}">{shown}</span>'
                )
                html = html.replace(f">{shown}</th>", f">{named}</th>")
        return Markup(html)

    def ruled(self, rows: Sequence[Sequence[str]], *, has_footer: bool) -> str:
        header, *body = rows
        places = [max(map(_decimals, column)) for column in zip(*body, strict=True)]
        sides = [' class="figures"' * (most >= 0) for most in places]
        heads = (
            f'<th scope="col"{side}>{cell}</th>' if cell else "<td></td>"
            for side, cell in zip(sides, header, strict=True)
        )
        lines = []
        for row in body:
            cells = zip(sides, map(_padded, row, places), strict=True)
            lines.append(f"<tr>{''.join(f'<td{side}>{cell}</td>' for side, cell in cells)}</tr>")
        foot = f"<tfoot>{lines.pop()}</tfoot>" if has_footer else ""
        return (
            f'<div class="wide"><table><thead><tr>{"".join(heads)}</tr></thead>'
            f"<tbody>{''.join(lines)}</tbody>{foot}</table></div>"
        )

    def code(self, source: str) -> str:
        return f'<pre class="wide">{escape(source)}</pre>'


def _decimals(cell: str) -> int:
    """The characters from the decimal point on; −1 if it is no number."""
    found = NUMBER.fullmatch(cell)
    return len(found[2] or "") if found else -1


def _padded(cell: str, most: int) -> str:
    own = _decimals(cell)
    if own < 0 or own == most:
        return cell
    return cell + "\u2008" * (own == 0) + "\u2007" * (most - max(1, own))


@lru_cache(maxsize=8192)
def _runs(latex: str) -> str:
    """Browsers never break MathML, so a long formula becomes several that a line can wrap."""
    root = mathml(latex)
    for node in list(root.iter()):
        _bracket_matrices(node)
    for node in root.iter():
        node.text = unescape(node.text or "")
        # Browsers now take no other stretching than that of \left and \right.
        if node.text in ("|", "(", ")") and node.get("fence") != "true":
            node.attrib |= {"stretchy": "false", "lspace": "0", "rspace": "0"}
        if node.text == "∑":
            node.set("largeop", "false")
    for node in root.iter():
        _restyle(node)
    return "<wbr>".join(
        f'<math displaystyle="true">{"".join(tostring(node, "unicode") for node in run)}</math>'
        for run in _split(list(root[0]))
    )


def _bracket_matrices(row: Element) -> None:
    """Brackets grow to the height of their row, so each matrix needs a row of its own."""
    for index in reversed(range(1, len(row) - 1)):
        trio = row[index - 1 : index + 2]
        if [node.tag for node in trio] == ["mo", "mtable", "mo"] and "".join(
            unescape(node.text or "") for node in trio
        ) in ("()", "[]", "{}", "||", "‖‖"):
            for bracket, form in zip(trio[::2], ("prefix", "postfix"), strict=True):
                bracket.attrib |= {"fence": "true", "stretchy": "true", "form": form}
            group = Element("mrow")
            group.extend(trio)
            row[index - 1 : index + 2] = [group]


def _restyle(node: Element) -> None:
    """Say in CSS what Chrome does not take from MathML: long bars, bold, and columns' sides."""
    if node.tag in ("mover", "munder") and len(node) == 2 and node[1].text in BARS:
        if node[1].text != "¯" or len("".join(node[0].itertext())) > 1:
            side = "top" if node.tag == "mover" else "bottom"
            node.tag = "mrow"
            node.attrib = {"style": f"border-{side}: 0.05em solid; padding-{side}: 0.12em"}
            del node[1]
    elif node.tag == "mover" and len(node) == 2 and node[1].text in ("→", "˙", "¨", "ˇ"):
        node.set("accent", "true")
        if node[1].text == "→":
            node[1].attrib = {"stretchy": "false", "style": "font-size: 0.6em"}
    elif node.tag == "mtd" and (side := node.get("columnalign", "")) in ("left", "right"):
        room = "0.2em 0.8em 0.2em 0" if side == "left" else "0.2em 0 0.2em 0.4em"
        node.set("style", f"text-align: -webkit-{side}; padding: {room}")
        for before, sign in pairwise(node):
            if before.text == "=" and sign.text == "−":
                sign.attrib |= {"lspace": "0", "rspace": "0"}
    elif "bold" in node.get("mathvariant", ""):
        node.set("style", "font-weight: bold")


def _split(nodes: list[Element]) -> Iterator[list[Element]]:
    run: list[Element] = []
    depth = 0
    is_long = sum(1 for node in nodes for _ in node.iter()) > _LONGEST_RUN
    for node in nodes:
        follows_operand = bool(run) and (run[-1].tag != "mo" or run[-1].text in (")", "|"))
        if (
            node.text in _BREAKS
            and node.tag == "mo"
            and (follows_operand or node.text in ("=", "≈"))
        ):
            node.set("form", "infix")
            if is_long and run and not depth:
                yield run
                run = []
        elif node.text == "−":
            node.attrib |= {"lspace": "0", "rspace": "0"}
        # A closing bracket may be the base of a power.
        mark = node[0].text if node.tag == "msup" else node.text
        depth += (mark == "(") - (mark == ")")
        run.append(node)
    yield run
