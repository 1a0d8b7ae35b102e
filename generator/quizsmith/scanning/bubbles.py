"""Reads which bubbles a student chose: filled, ticked or crossed, and not cancelled."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np
from scipy import ndimage

from quizsmith.record.boxes import Box
from quizsmith.record.question import CHOICE_LETTERS
from quizsmith.record.scans import Reading
from quizsmith.scanning.aligning import Patch
from quizsmith.scanning.ink import FAINT, INK, blots

_CHOSEN = ("filled", "ticked", "crossed")
_RADIUS = 16
_Y, _X = np.mgrid[-40:41, -40:41] / _RADIUS
"""Around a bubble, in radii, so that large print is measured alike."""
_ROUND, _SQUARE = np.hypot(_X, _Y), np.maximum(abs(_X), abs(_Y))
_QUARTERS = [(_X * x > 0.25) & (_Y * y > 0.25) for x in (-1, 1) for y in (-1, 1)]


@dataclass(frozen=True)
class _Mark:
    box: Box
    style: str
    """One of `_CHOSEN`, or "empty" or "cancelled"."""
    cover: float
    darkness: float
    doubt: str


def read_bubbles(patches: Sequence[Patch]) -> list[Reading]:
    """A page's parts are read together, since a mark unlike the others may mean something else."""
    parts = [[_mark(patch, box) for box in patch.target.boxes] for patch in patches]
    chosen = [mark for marks in parts for mark in marks if mark.style in _CHOSEN]
    return [
        _reading(marks, patch.target.kind, chosen)
        for marks, patch in zip(parts, patches, strict=True)
    ]


def _mark(patch: Patch, box: Box) -> _Mark:
    left, top, right, bottom = patch.pixels(box.rect) - 0.5
    at = [(top + bottom + _Y * (bottom - top)) / 2, (left + right + _X * (right - left)) / 2]
    dark = ndimage.map_coordinates(patch.dark, np.array(at), order=1)
    distance = _ROUND if patch.target.is_round else _SQUARE
    ink, inside = dark > INK, distance < 0.7
    cover = float(ink[inside].mean())
    labels, _ = blots(ink)
    joined = np.isin(labels, labels[ink & (distance < 1)])
    if cover < 0.05:
        is_smudged = cover > 0.015 or (dark[distance < 0.6] > FAINT).mean() > 0.15
        is_ringed = ink[(distance > 1.2) & (distance < 1.5)].mean() > 0.16
        return _Mark(box, "empty", cover, 0, "a stray mark" if is_smudged or is_ringed else "")

    shade = float(np.percentile(dark[inside & ink], 75))
    doubt = "a faint mark" if shade < 0.35 else ""
    arms = sum(
        (joined & quarter & (distance > 1.35) & (_ROUND > 1.6)).any() for quarter in _QUARTERS
    )
    if cover > 0.62:
        if arms >= 3:
            between = (np.minimum(abs(_X), abs(_Y)) < 0.4) & (distance > 1.25) & (distance < 1.45)
            is_clear = arms == 4 and ink[between].mean() < 0.2
            return _Mark(box, "cancelled", cover, shade, "" if is_clear else "perhaps cancelled")
        spilt = (joined & (distance > 1.3) & (distance < 1.5)).sum()
        return _Mark(box, "filled", cover, shade, "perhaps cancelled" if spilt > 4 else doubt)

    rim = ink & (_ROUND > 0.4) & (distance < 0.75)
    style = "crossed" if all((rim & quarter).sum() > 3 for quarter in _QUARTERS) else "ticked"
    is_long = np.ptp(_X[ink & inside]) + np.ptp(_Y[ink & inside]) > 1.6
    if cover < 0.1 or not is_long:
        doubt = "a stray mark"
    elif cover > 0.52 or (joined & (_X < -1.45)).any() or (arms > 1 and style == "ticked"):
        doubt = "an unclear mark"
    elif (joined & (_SQUARE > 1.45) & (_Y > 0) & (abs(_X) > 1.1)).any():
        doubt = "perhaps cancelled"
    return _Mark(box, style, cover, shade, doubt)


def _unlike(mark: _Mark, on_page: Sequence[_Mark]) -> str:
    """A cross among ticks may mean "no", and a fill among crosses "not this one after all"."""
    if mark.darkness < 0.65 * max(other.darkness for other in on_page):
        return "perhaps rubbed out"
    alike = [other.cover for other in on_page if other.style == mark.style]
    if 2 * len(alike) <= len(on_page):
        return "marked in two ways"
    others = list(alike)
    others.remove(mark.cover)
    is_odd = others and not 0.6 < mark.cover / median(others) < 1.6
    return "an unclear mark" if is_odd else ""


def _reading(marks: Sequence[_Mark], kind: str, on_page: Sequence[_Mark]) -> Reading:
    chosen = [mark for mark in marks if mark.style in _CHOSEN]
    doubts = {
        mark: doubt
        for mark in marks
        if (doubt := mark.doubt or (mark in chosen and _unlike(mark, on_page)))
    }
    why = next(iter(doubts.values()), "")
    if not chosen and any(mark.style == "cancelled" for mark in marks):
        why = "crossed out"
    elif chosen and not _is_possible(chosen, marks, kind):
        why = "too many or too few are marked"
    suspects = [*doubts, *chosen] if why else []
    ways = [chosen, *([m for m in marks if (m in chosen) != (m is odd)] for odd in suspects)]
    possible = [way for way in ways[1:] if _is_possible(way, marks, kind)]
    text, *others = dict.fromkeys(_text(way, kind) for way in [chosen, *possible])
    return Reading(text=text, is_sure=not why, others=tuple(others[:4]), why=why)


def _is_possible(chosen: Sequence[_Mark], marks: Sequence[_Mark], kind: str) -> bool:
    if kind == "multi":
        return True
    is_one_each = sorted(m.box.item or 0 for m in chosen) == sorted(
        {m.box.item or 0 for m in marks}
    )
    return is_one_each and (kind != "order" or len({m.box.choice for m in chosen}) == len(chosen))


def _text(chosen: Sequence[_Mark], kind: str) -> str:
    picks = sorted((mark.box.item or 0, CHOICE_LETTERS[mark.box.choice or 0]) for mark in chosen)
    if kind == "match":
        return " ".join(f"{item + 1}-{letter}" for item, letter in picks)
    return ", ".join(letter for _, letter in picks)
