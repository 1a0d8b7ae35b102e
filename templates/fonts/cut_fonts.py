"""Cut the bundled fonts from their Fontsource releases, and list their widths.

Usage: python cut_fonts.py NODE_MODULES, after
`npm install @fontsource/stix-two-text @fontsource/stix-two-math @fontsource/source-code-pro`.

A page's time follows its number of boxes. So the fonts are small and static, and gain glyphs that
let scripts, accents, roots and table rows be plain text.
"""

import json
import sys
import tempfile
import unicodedata
from pathlib import Path

from fontTools import subset
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.merge import Merger
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont

from quizsmith.figures.glyphs import LOWERED, RAISED, SPACES, italic

HERE = Path(__file__).parent
TEXT = "20-7e,a0-b1,b4-b8,ba-17f,1a0-1b0,218-21b,391-3c9,1ea0-1ef9,2010-2026,20ac,2122,2212"
MATHS = (
    "20-7e,a0-bf,d7,f7,2c6-2dc,302-304,391-3d6,3f5,2016,2026,2032-2033,210e,2113,"
    "211d,2190-2194,21d2,21d4,2200-222b,2236,223c,2248,2260-2265,226a-226b,2282-2287,22c5,22ee,"
    "22ef,2308-230b,25a1,25cb,25cf,2713,2717,27e8-27e9,1d434-1d467,1d6e2-1d71b"
)
ACCENTS = (0x302, 0x303, 0x304)
SCRIPT_SCALE, RAISE, LOWER = 0.72, 360, -170
# Its top meets the rule that maths.css draws over a radicand.
RADICAL = [(20, 290), (175, 385), (345, -40), (640, 955), (690, 955), (690, 905), (672, 905)]
RADICAL += [(345, -200), (310, -200), (112, 300), (38, 258)]


def cut(source: Path, codes: str, *, keep_math: bool = False) -> TTFont:
    font = TTFont(source)
    options = subset.Options(layout_features=["kern"], hinting=False, notdef_outline=True)
    options.drop_tables += ["STAT"] if keep_math else ["MATH", "STAT"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(codes))
    cutter.subset(font)
    font.flavor = None
    return font


def add(font: TTFont, character: str, pen: TTGlyphPen, width: float) -> None:
    name = f"added{ord(character):X}"
    glyph = font["glyf"][name] = pen.glyph()
    glyph.recalcBounds(font["glyf"])
    font.setGlyphOrder(font["glyf"].glyphOrder)
    font["hmtx"][name] = (round(width), glyph.xMin)
    for table in font["cmap"].tables:
        table.cmap[ord(character)] = name


def add_spaces(font: TTFont) -> TTFont:
    for space, ems in SPACES.items():
        add(font, space, TTGlyphPen(None), 1000 * ems)
    return font


def add_maths(font: TTFont) -> TTFont:
    names = dict(font.getBestCmap())
    for scripts, rise in ((RAISED, RAISE), (LOWERED, LOWER)):
        for plain, script in scripts.items():
            name = names[ord(italic(plain))]
            outline, pen = DecomposingRecordingPen(font.getGlyphSet()), TTGlyphPen(None)
            font.getGlyphSet()[name].draw(outline)
            outline.replay(TransformPen(pen, (SCRIPT_SCALE, 0, 0, SCRIPT_SCALE, 15, rise)))
            add(font, script, pen, SCRIPT_SCALE * font["hmtx"][name][0] + 25)
    pen = TTGlyphPen(None)
    pen.moveTo(RADICAL[0])
    for corner in RADICAL[1:]:
        pen.lineTo(corner)
    pen.closePath()
    add(font, "√", pen, 670)
    return font


def place_accents(font: TTFont) -> TTFont:
    """Anchor hats and bars above each letter."""
    glyphs, names = font["glyf"], font.getBestCmap()
    x_height = glyphs[names[ord("x")]].yMax
    rules = [f"languagesystem {script} dflt;" for script in ("DFLT", "latn", "grek")]
    for code in ACCENTS:
        mark = glyphs[names[code]]
        centre = (mark.xMin + mark.xMax) // 2
        rules.append(f"markClass \\{names[code]} <anchor {centre} {x_height}> @TOP;")
    rules.append("feature mark {")
    for code, name in names.items():
        if unicodedata.category(chr(code)) in ("Ll", "Lu"):
            letter = glyphs[name]
            top = max(letter.yMax, x_height)
            slant = top // 8 if code > 0x2100 else 0
            centre = (letter.xMin + letter.xMax) // 2 + slant
            rules.append(f"pos base \\{name} <anchor {centre} {top}> mark @TOP;")
    addOpenTypeFeaturesFromString(font, "\n".join([*rules, "} mark;"]))
    return font


def save(font: TTFont, family: str, style: str) -> dict[str, int]:
    """Gives the width of each character, in thousandths of an em."""
    # The licence asks that a changed font take a new name.
    postscript = f"{family.replace(' ', '')}-{style}"
    names = {1: family, 3: postscript, 4: f"{family} {style}", 6: postscript}
    for entry in font["name"].names:
        entry.string = names.get(entry.nameID, entry.string)
    font.save(HERE / f"{postscript}.{font.flavor or 'ttf'}")
    return {chr(code): font["hmtx"][name][0] for code, name in font.getBestCmap().items()}


def main(packages: Path) -> None:
    def source(name: str, variant: str) -> Path:
        return packages / "@fontsource" / name / "files" / f"{name}-{variant}.woff2"

    maths = place_accents(add_maths(cut(source("stix-two-math", "latin-400-normal"), MATHS)))
    # A browser needs the MATH table, to stretch roots and brackets.
    web = cut(source("stix-two-math", "latin-400-normal"), MATHS, keep_math=True)
    web.flavor = "woff2"
    save(web, "Quizsmith Math", "Web")
    widths = save(maths, "Quizsmith Math", "Regular")
    styles = {"Regular": "400-normal", "Italic": "400-italic", "Bold": "600-normal"}
    for style, variant in styles.items():
        with tempfile.TemporaryDirectory() as folder:
            pieces = []
            for script in ("latin", "latin-ext", "vietnamese", "greek"):
                pieces.append(f"{folder}/{script}.ttf")
                cut(source("stix-two-text", f"{script}-{variant}"), TEXT).save(pieces[-1])
            Merger().merge(pieces).save(f"{folder}/all.ttf")
            own = save(add_spaces(cut(Path(folder, "all.ttf"), TEXT)), "Quizsmith Text", style)
        widths |= own if style == "Regular" else {}
    save(cut(source("source-code-pro", "latin-400-normal"), TEXT), "Quizsmith Mono", "Regular")
    (HERE / "widths.json").write_text(json.dumps(widths, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
