"""A paper, key or set of solutions as a Word file, made by pandoc."""

import base64
import io
import re
import shutil
import subprocess
import zipfile
from collections.abc import Sequence
from functools import cache, partial
from html import escape

from jinja2 import Environment
from markupsafe import Markup

from quizsmith.output.figures.picture import png
from quizsmith.output.figures.svg import svg_size
from quizsmith.output.html.exam_page import LANGUAGES, Document
from quizsmith.output.html.templates import environment
from quizsmith.output.html.writer import Writer
from quizsmith.output.pdf.room import lines_to_write_on, room
from quizsmith.output.text.markdown import NUMBER
from quizsmith.record.exam import Heading, Spelling, Version
from quizsmith.record.figure import Figure
from quizsmith.runtime.errors import InputError

_SHEETS = {"letter": (12240, 15840), "a4": (11906, 16838)}
"""In twentieths of a point."""
_WIDEST_FIGURE = 470
"""In points."""
_OPEN_XML = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_FOOTER = f'<Relationship Id="footer" Type="{_OPEN_XML}/footer" Target="footer1.xml"/>'
_FOOTER_TYPE = (
    '<Override PartName="/word/footer1.xml" ContentType='
    '"application/vnd.openxmlformats-officedocument.wordprocessingml.footer+xml"/>'
)


class _ForWord(Writer):
    """The HTML that pandoc reads."""

    def maths(self, latex: str) -> Markup:
        # LibreOffice shows an error mark in an equation that opens with a relation.
        for command, sign in (("=", "="), (r"\approx", "≈")):
            if latex.startswith(command):
                return Markup("{}&nbsp;{}").format(sign, self.maths(latex.removeprefix(command)))
        # It also draws pandoc's short bar as an acute accent.
        latex = re.sub(r"\\bar(?![A-Za-z])", r"\\overline", latex)
        return Markup(f'<script type="math/tex">{latex.replace("<", "< ")}</script>')

    def ruled(self, rows: Sequence[Sequence[str]], *, has_footer: bool) -> str:
        columns = zip(*rows[1:], strict=True)
        sides = ["right" if any(map(NUMBER.fullmatch, cells)) else "left" for cells in columns]

        def line(row: Sequence[str], tag: str) -> str:
            cells = zip(sides, row, strict=True)
            return f"<tr>{''.join(f'<{tag} align={side}>{c}</{tag}>' for side, c in cells)}</tr>"

        body = "".join(line(row, "td") for row in rows[1:])
        return f"<table><thead>{line(rows[0], 'th')}</thead><tbody>{body}</tbody></table>"

    def code(self, source: str) -> str:
        return f"<pre><code>{escape(source)}</code></pre>"


def find_pandoc() -> str:
    if found := shutil.which("pandoc"):
        return found
    raise InputError(
        "Word files need the free program pandoc, which is not installed.",
        "Get it from https://pandoc.org/installing.html, and open a new terminal.",
    )


def word_file(document: Document, heading: Heading, version: Version, font_size: float) -> bytes:
    made = _environment(heading.spelling, font_size)
    values: dict[str, object] = {
        "document": document,
        "heading": heading,
        "version": version,
        "size": font_size,
    }
    values["language"] = LANGUAGES[heading.spelling]
    html = made.get_template("word/exam.html").render(values)
    # The page's styles would break these lines.
    html = re.sub(r'(?s)<p class="wrong">.*?</p>', lambda p: p[0].replace("\n", "<br>"), html)
    command = [
        find_pandoc(),
        "--from=html",
        "--to=docx",
        "--shift-heading-level-by=-1",
        "--output=-",
    ]
    done = subprocess.run(command, input=html.encode(), capture_output=True, check=False)
    complaint = done.stderr.decode(errors="replace").strip()
    if done.returncode or "Could not convert TeX math" in complaint:
        raise InputError(f"pandoc could not set version {version.label}: {complaint}")
    styles, section, footer = (
        made.get_template(f"word/{name}.xml").render(values, sheet=_SHEETS[heading.paper])
        for name in ("styles", "section", "footer")
    )
    return _dressed(done.stdout, styles, section, footer)


def _dressed(docx: bytes, styles: str, section: str, footer: str) -> bytes:
    """With our styles, sheet and footer, for which pandoc has no options."""
    with zipfile.ZipFile(io.BytesIO(docx)) as plain:
        parts = {name: plain.read(name) for name in plain.namelist()}
    parts |= {"word/styles.xml": styles.encode(), "word/footer1.xml": footer.encode()}
    for name, old, new in (
        ("word/document.xml", r"(?s)(<w:sectPr\b.*)?</w:body>", f"{section}</w:body>"),
        ("word/_rels/document.xml.rels", "(?=</Relationships>)", _FOOTER),
        ("[Content_Types].xml", "(?=</Types>)", _FOOTER_TYPE),
    ):
        parts[name] = re.sub(old, new, parts[name].decode()).encode()
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as dressed:
        for name, data in parts.items():
            dressed.writestr(name, data)
    return output.getvalue()


def _picture(figure: Figure, font_size: float) -> Markup:
    inches = min(_WIDEST_FIGURE, svg_size(figure)[0] * font_size) / 72
    tag = Markup('<img alt="{}" width="{:.2f}in" src="data:image/png;base64,{}">')
    return tag.format(figure.description, inches, base64.b64encode(png(figure)).decode())


@cache
def _environment(spelling: Spelling, font_size: float) -> Environment:
    made = environment(_ForWord(), spelling=spelling)
    made.filters["svg"] = partial(_picture, font_size=font_size)
    made.globals.update(room=room, lines_to_write_on=lines_to_write_on)
    return made
