"""Cut the bundled fonts from their Fontsource releases.

Usage: python cut_fonts.py NODE_MODULES, after
`npm install @fontsource/stix-two-text @fontsource/stix-two-math @fontsource/source-code-pro`.
Small static fonts are what keep a page quick to set.
"""

import sys
import tempfile
from pathlib import Path

from fontTools import subset
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.merge import Merger
from fontTools.ttLib import TTFont

TEXT = "20-7e,a0-17f,1a0-1b0,218-21b,391-3c9,1ea0-1ef9,2010-2026,2032,20ac,2122,2212"
ACCENTS = (0x302, 0x303, 0x304)
MATHS = (
    "20-7e,a0-bf,d7,f7,2c6-2dc,302-304,391-3d6,3f5,2009,2016,2026,202f,2032-2033,2070-209c,210e,2113,"
    "211d,2190-2194,21d2,21d4,2200-222b,2236,223c,2248,2260-2265,226a-226b,2282-2287,22c5,22ee,"
    "22ef,2308-230b,25a1,25cb,25cf,2713,2717,27e8-27e9,1d434-1d467,1d6e2-1d71b"
)


def cut(source: Path, codes: str) -> TTFont:
    font = TTFont(source)
    options = subset.Options(layout_features=["kern"], hinting=False, notdef_outline=True)
    options.drop_tables += ["MATH", "STAT"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(codes))
    cutter.subset(font)
    font.flavor = None
    return font


def place_accents(font: TTFont) -> TTFont:
    """Anchor hats and bars above each letter, so that x̄ and β̂ are plain text."""
    glyphs, names = font["glyf"], font.getBestCmap()
    x_height = glyphs[names[ord("x")]].yMax
    rules = []
    for code in ACCENTS:
        mark = glyphs[names[code]]
        centre = (mark.xMin + mark.xMax) // 2
        rules.append(f"markClass \\{names[code]} <anchor {centre} {x_height}> @TOP;")
    rules.append("feature mark {")
    for code, name in names.items():
        if chr(code).isalpha() and glyphs[name].numberOfContours:
            letter = glyphs[name]
            top = max(letter.yMax, x_height)
            slant = top // 8 if code > 0x2100 else 0
            centre = (letter.xMin + letter.xMax) // 2 + slant
            rules.append(f"pos base \\{name} <anchor {centre} {top}> mark @TOP;")
    scripts = "".join(f"languagesystem {tag} dflt;" for tag in ("DFLT", "latn", "grek"))
    addOpenTypeFeaturesFromString(font, scripts + "\n".join(rules) + "} mark;")
    return font


def save(font: TTFont, family: str, style: str) -> None:
    # The licence asks that a changed font take a new name.
    postscript = f"{family.replace(' ', '')}-{style}"
    names = {1: family, 3: postscript, 4: f"{family} {style}", 6: postscript}
    for entry in font["name"].names:
        entry.string = names.get(entry.nameID, entry.string)
    font.save(Path(__file__).with_name(f"{postscript}.ttf"))


def main(packages: Path) -> None:
    def source(name: str, variant: str) -> Path:
        return packages / "@fontsource" / name / "files" / f"{name}-{variant}.woff2"

    styles = {"Regular": "400-normal", "Italic": "400-italic", "Bold": "600-normal"}
    for style, variant in styles.items():
        with tempfile.TemporaryDirectory() as folder:
            pieces = []
            for script in ("latin", "latin-ext", "vietnamese", "greek"):
                pieces.append(f"{folder}/{script}.ttf")
                cut(source("stix-two-text", f"{script}-{variant}"), TEXT).save(pieces[-1])
            Merger().merge(pieces).save(f"{folder}/all.ttf")
            save(cut(Path(folder, "all.ttf"), TEXT), "Quizsmith Text", style)
    maths = cut(source("stix-two-math", "latin-400-normal"), MATHS)
    save(place_accents(maths), "Quizsmith Math", "Regular")
    save(cut(source("source-code-pro", "latin-400-normal"), TEXT), "Quizsmith Mono", "Regular")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
