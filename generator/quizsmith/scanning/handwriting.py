"""Lifts the handwriting out of a box, and tells its shape: signs, points, digits and strikes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from quizsmith.record.boxes import Rect
from quizsmith.scanning.aligning import Patch
from quizsmith.scanning.ink import FAINT, INK, SCALE, Floats, Mask, blots

_LEAST_WRITING = 24
"""Pixels of ink."""


@dataclass(frozen=True)
class Writing:
    dark: Floats
    """The patch, with nothing left but the handwriting."""
    extent: Rect | None
    """On the page. It is None for a blank."""
    doubt: str


@dataclass(frozen=True, eq=False)
class Glyph:
    mask: Mask
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def of(cls, mask: Mask) -> "Glyph":
        x, y = np.flatnonzero(mask.any(axis=0)), np.flatnonzero(mask.any(axis=1))
        return cls(mask, int(x[0]), int(y[0]), int(x[-1]) + 1, int(y[-1]) + 1)

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top


def lift(patch: Patch) -> Writing:
    rect = patch.pixels(patch.target.boxes[0].rect)
    left, top, right, bottom = map(round, rect)
    dark, is_number = patch.dark, patch.target.kind == "number"
    border = round((bottom - top) * 0.03) + 2 if is_number else 7
    inside, framed = np.zeros((2, *dark.shape), bool)
    inside[top + border : bottom - border, left + border : right - border] = True
    framed[top - 2 : bottom + 2, left - 2 : right + 2] = True
    ink = (dark > INK) & (inside | ~framed)
    if not is_number:
        ink &= inside & ~_rules(dark > FAINT)
    # A stroke that crosses the border is joined up again.
    bridges = _run(ndimage.maximum_filter1d(ink, 3, 1), border + 4, 0, closing=True)
    ink |= bridges & framed & ~inside & (dark > INK)
    labels, sizes = blots(ink)
    wanted = np.zeros(len(sizes), bool)
    wanted[labels[inside]] = True
    ink = (wanted & (sizes >= (3 if is_number else 12)))[labels]

    near = ndimage.maximum_filter(ink, 3)
    faint = (dark > FAINT) & ndimage.minimum_filter(inside, 5) & ~ndimage.maximum_filter(ink, 9)
    if not is_number:
        faint &= ~_rules(dark > FAINT / 2)
    doubt = "faint marks" if blots(faint)[1].max() > _LEAST_WRITING else ""
    rows = slice(top + border, bottom - border)
    beside = [dark[rows, left - 12 : left - 3], dark[rows, right + 3 : right + 12]]
    labels, _ = blots(dark > INK)
    on_border = np.unique(labels[framed & ~inside & (dark > INK)])
    beyond = np.isin(labels, on_border) & ~ndimage.maximum_filter(framed, 7)
    # A comma's tail may hang below the box.
    spills = beyond[:bottom].sum() > 12 or beyond.sum() > 0.1 * ink.sum()
    if is_number and (spills or any((side > INK).sum() > 8 for side in beside)):
        doubt = "it spills out of the box"
    if ink.sum() < _LEAST_WRITING:
        return Writing(np.zeros_like(dark), None, doubt)
    whole = Glyph.of(ink)
    edges = np.array([whole.left, whole.top, whole.right, whole.bottom]) / SCALE
    x0, y0, x1, y1 = (round(float(edge), 1) for edge in edges + np.tile(patch.origin, 2))
    return Writing(
        np.clip(dark * near / np.percentile(dark[ink], 75), 0, 1), (x0, y0, x1, y1), doubt
    )


def _run(mask: Mask, length: int, axis: int, *, closing: bool) -> Mask:
    """Closes gaps shorter than `length`, or else keeps only the runs that are as long."""
    steps = [ndimage.maximum_filter1d, ndimage.minimum_filter1d][:: 1 if closing else -1]
    return np.asarray(steps[1](steps[0](mask, length | 1, axis), length | 1, axis), bool)


def _rules(ink: Mask) -> Mask:
    """The printed lines to write on, which a black-and-white scan breaks up."""
    rows = ndimage.maximum_filter1d(ink, 3, 0).mean(axis=1) > 0.4
    thick = ndimage.maximum_filter(_run(ink, 5, 0, closing=False), 3)
    return np.asarray(ndimage.maximum_filter1d(rows, 5)[:, None] & ~thick)


def pieces_of(writing: Writing) -> list[Glyph]:
    """Its connected pieces, from the left."""
    labels, sizes = blots(writing.dark > 0.4)
    return sorted((Glyph.of(labels == n) for n in np.flatnonzero(sizes > 2)), key=lambda g: g.left)


def joined(glyphs: Sequence[Glyph]) -> Glyph:
    return Glyph.of(np.logical_or.reduce([glyph.mask for glyph in glyphs]))


def digit_height(pieces: Sequence[Glyph]) -> float:
    tallest = max(piece.height for piece in pieces)
    return float(np.median([piece.height for piece in pieces if piece.height > 0.55 * tallest]))


def is_struck(piece: Glyph, height: float, *, may_have_a_bar: bool = True) -> bool:
    """A straight line runs right through it, with ink both above and below."""
    if piece.width < 0.7 * height or piece.height < 0.6 * height:
        return False
    ink = piece.mask[piece.top : piece.bottom, piece.left : piece.right]
    wide = ndimage.maximum_filter1d(ink, 3, 0)
    ends, x = np.arange(0, piece.height, 1.5), np.arange(piece.width)
    lines = (ends[:, None, None] + (ends[:, None] - ends[:, None, None]) * x / len(x)).astype(int)
    lines = lines.reshape(-1, len(x))
    through = lines[wide[lines, x].mean(axis=1) > 0.9]
    if piece.width > 1.6 * height and len(through):
        return True
    # A 7 with a bar, or a 4, has such a line too, but far less ink.
    if may_have_a_bar and _stroke_length(ink) < 2.2 * piece.width + 1.6 * piece.height:
        return False
    rows = np.arange(piece.height)[:, None]
    return any(
        min((ink & (rows < line - 4)).sum(), (ink & (rows > line + 4)).sum()) > 0.15 * ink.sum()
        and abs(line[0] - line[-1]) < 0.6 * piece.width
        for line in through[::3]
    )


def is_defaced(glyph: Glyph, digit: str) -> bool:
    """A lone digit may show through its strike, which adds a bar, a cross or more loops."""
    _, sizes = blots(ndimage.binary_fill_holes(glyph.mask) & ~glyph.mask)
    has_extra_loops = (sizes > 2).sum() > (2 if digit in "0689" else 1)
    x = np.linspace(glyph.left + 1, glyph.right - 2, 30).astype(int)
    y = np.linspace(glyph.top + 1, glyph.bottom - 2, 30).astype(int)
    wide = ndimage.maximum_filter(glyph.mask, 3)
    has_cross = glyph.width > 0.6 * glyph.height and (wide[y, x] & wide[y[::-1], x]).mean() > 0.9
    return bool(has_extra_loops or has_cross) or is_struck(
        glyph, glyph.height, may_have_a_bar=digit in "47"
    )


def unlikely_digits(glyph: Glyph) -> str:
    """Those that its loops speak against. A missing loop says little, as many are left open."""
    ink = glyph.mask[glyph.top : glyph.bottom, glyph.left : glyph.right]
    closed = ndimage.maximum_filter(np.pad(ink, 2), 3)
    holes = ndimage.find_objects(ndimage.label(ndimage.binary_fill_holes(closed) & ~closed)[0])
    spans = [(np.array([rows.start - 3, rows.stop - 1]) / glyph.height) for rows, _ in holes]
    loops = [(top, bottom) for top, bottom in spans if bottom - top > 0.15]
    if not loops:
        return "" if spans else "8"
    if len(loops) > 1:
        return "1357"
    ((top, bottom),) = loops
    if bottom - top > 0.55:
        return "123456789"
    if top + bottom < 1:
        return "013567"
    return "13579" + "6" * bool(top < 0.45 and bottom - top > 0.4)


def _stroke_length(ink: Mask) -> float:
    """Half the length of its edge."""
    edges = sum(np.abs(np.diff(np.pad(ink, 1).astype(int), axis=axis)).sum() for axis in (0, 1))
    return float(edges * np.pi / 8)


def _is_comma(piece: Glyph, pieces: Sequence[Glyph]) -> bool:
    """One plain stroke that starts low and hangs below the digits. It may be as tall as they."""
    height = digit_height(pieces)
    others = [other for other in pieces if other is not piece and other.height > 0.45 * height]
    near = sorted(others, key=lambda g: abs(g.left + g.right - piece.left - piece.right))[:3]
    if not near or piece.width > piece.height:
        return False
    top, bottom = np.median([(g.top, g.bottom) for g in near], axis=0)
    start, end = (np.array([piece.top, piece.bottom]) - top) / (bottom - top)
    ink = piece.mask[piece.top : piece.bottom, piece.left : piece.right]
    is_plain = _stroke_length(ink) < 1.25 * np.hypot(piece.width, piece.height)
    return bool(start > 0.35 and end > 1.1 and start + end > 1.65 and is_plain)


def glyphs_of(pieces: Sequence[Glyph]) -> tuple[list[Glyph], str]:
    """The characters, and their shape, such as `-0.00`. A `?` is a mark that has no place."""
    commas = [piece for piece in pieces[1:] if _is_comma(piece, pieces)]
    rest = [piece for piece in pieces if piece not in commas]
    height = digit_height(rest)
    tall = [piece for piece in rest if piece.height > 0.55 * height]

    def level(piece: Glyph) -> float:
        """From 0 at the top of the digits beside it, to 1 at their foot."""
        near = sorted(tall, key=lambda g: abs(g.left + g.right - piece.left - piece.right))[:2]
        top, bottom = np.mean([(g.top, g.bottom) for g in near], axis=0)
        return float(((piece.top + piece.bottom) / 2 - top) / (bottom - top))

    def is_within_a_digit(piece: Glyph) -> bool:
        middle = (piece.left + piece.right) / 2
        return any(g.left + 0.2 * g.width < middle < g.right - 0.2 * g.width for g in tall)

    def kind(piece: Glyph) -> str:
        if piece in commas:
            return ","
        is_flat = piece.width > 1.4 * piece.height and piece.height < 0.45 * height
        is_first = piece.left < tall[0].left and piece.right <= tall[0].left + 0.4 * piece.width
        if is_first and is_flat and piece.width > 0.18 * height:
            return "-"
        is_small = max(piece.width, piece.height) < max(0.36 * height, 8)
        if is_small and level(piece) > (0.8 if is_within_a_digit(piece) else 0.3):
            return "."
        if piece.width < 0.55 * height and piece.height < 0.85 * height and level(piece) > 0.8:
            return ","
        return "0" if piece.height > 0.42 * height and not is_flat else "?"

    glyphs: list[Glyph] = []
    shape = ""
    for piece in pieces:
        this = kind(piece)
        if glyphs:
            last, pair = glyphs[-1], shape[-1] + this
            overlap = min(last.right, piece.right) - piece.left
            is_one = overlap > 0.6 * min(last.width, piece.width) and set(pair) <= {"0", "?"}
            is_limb = pair in ("0?", "?0", "??", "..", "--") and overlap > -0.12 * height
            if is_one or is_limb:
                glyphs[-1] = joined([last, piece])
                shape = shape[:-1] + kind(glyphs[-1])
                continue
        glyphs.append(piece)
        shape += this
    return glyphs, shape
