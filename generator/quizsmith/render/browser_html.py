"""Markdown as HTML for a browser: MathML, and real tables for screen readers."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup

from quizsmith.render.html import Writer
from quizsmith.render.maths import mathml, with_shapes
from quizsmith.render.tables import NUMBER

_BREAKS = frozenset("=≈+−")
_LONGEST_RUN = 14


class ForBrowser(Writer):
    def maths(self, latex: str) -> Markup:
        return Markup(with_shapes(latex, _runs))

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
    for node in root.iter():
        node.text = unescape(node.text or "")
        # Browsers now take no other stretching than that of \left and \right.
        if node.text in ("|", "(", ")") and node.get("fence") != "true":
            node.attrib |= {"stretchy": "false", "lspace": "0", "rspace": "0"}
        if node.text == "∑":
            node.set("largeop", "false")
    return "<wbr>".join(
        f'<math displaystyle="true">{"".join(tostring(node, "unicode") for node in run)}</math>'
        for run in _split(list(root[0]))
    )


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
