"""A question as a platform takes it: plain HTML, LaTeX for its own maths, and PNG figures."""

import hashlib
import io
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from xml.etree import ElementTree

from markupsafe import Markup

from quizsmith.output.figures.picture import png
from quizsmith.output.html.templates import environment
from quizsmith.output.html.writer import Writer
from quizsmith.record.figure import Figure
from quizsmith.record.question import DrawnQuestion, Part

Element = ElementTree.Element


@dataclass(frozen=True)
class Pool:
    name: str
    variants: Sequence[DrawnQuestion]


@dataclass(frozen=True)
class Export:
    data: bytes
    notes: list[str]
    """What was left out or changed."""


class Content(Writer):
    """`maths_form` and `image_address` have a `{}` for the LaTeX and for the image's name."""

    def __init__(self, maths_form: str, image_address: str) -> None:
        super().__init__()
        self._maths_form = maths_form
        self._image_address = image_address
        self.images: dict[str, bytes] = {}
        self._used: list[str] = []
        pages = environment(self)
        pages.filters["svg"] = self._image
        self._macros = pages.get_template("solution.html").module

    def maths(self, latex: str) -> Markup:
        return Markup(escape(self._maths_form.format(" ".join(latex.split())), quote=False))

    def ruled(self, rows: Sequence[Sequence[str]], *, has_footer: bool) -> str:
        lines = (
            "".join(f"<{tag}>{cell}</{tag}>" for cell in row)
            for tag, row in zip(["th", *["td"] * len(rows)], rows, strict=False)
        )
        body = "".join(f"<tr>{line}</tr>" for line in lines)
        return f'<table border="1" cellpadding="4"><tbody>{body}</tbody></table>'

    def code(self, source: str) -> str:
        # Blackboard Ultra collapses the spaces of a <pre>.
        lines = escape(source, quote=False).replace(" ", "\u00a0").replace("\n", "<br>")
        return f"<pre><code>{lines}</code></pre>"

    def stem(self, question: DrawnQuestion) -> str:
        return str(self.block(question.prompt) + self._macros.figures(question.figures))  # type: ignore[attr-defined]

    def option(self, markdown: str) -> str:
        return str(self.block(markdown) if "\n" in markdown else self.inline(markdown))

    def solution(self, question: DrawnQuestion, part: Part) -> str:
        return str(self._macros.solution(question, part, marker=False))  # type: ignore[attr-defined]

    def working_before(self, question: DrawnQuestion, part: Part) -> str:
        """What the key prints under earlier parts, which a part that stands alone needs too."""
        steps = [step for step in question.steps if step.part < part.label and part.step]
        return str(self._macros.working(steps))  # type: ignore[attr-defined]

    def take_images(self) -> list[str]:
        """The names of those that were written since this was last called."""
        used, self._used = self._used, []
        return list(dict.fromkeys(used))

    def _image(self, figure: Figure) -> Markup:
        # Named by what it shows, so that no two figures can swap.
        name = str(int(hashlib.sha256(repr(figure).encode()).hexdigest()[:12], 16))
        if name not in self.images:
            self.images[name] = png(figure)
        self._used.append(name)
        width = int.from_bytes(self.images[name][16:20]) // 2
        tag = Markup('<img src="{}" alt="{}" width="{}">')
        return tag.format(self._image_address.format(name), figure.description, width)


def add(parent: Element, path: str, text: object = None, /, **attributes: str) -> Element:
    """Add nested elements, as in "material/mattext". The innermost gets the text and attributes."""
    for tag in path.split("/"):
        parent = ElementTree.SubElement(parent, tag)
    parent.attrib = {name.rstrip("_"): value for name, value in attributes.items()}
    parent.text = None if text is None else str(text)
    return parent


def xml(root: Element) -> bytes:
    return bytes(ElementTree.tostring(root, "utf-8", xml_declaration=True))


def zipped(files: Mapping[str, bytes]) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return output.getvalue()


def written_parts(pools: Iterable[Pool]) -> list[str]:
    return [
        f"Left out {pool.name} ({part.label}): a written answer cannot be marked by the platform."
        for pool in pools
        for part in pool.variants[0].parts
        if part.kind == "text"
    ]
