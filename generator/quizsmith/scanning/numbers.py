"""Reads a handwritten number. It is sure only if the model's readings and the ink all agree."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np
from PIL import Image
from scipy import ndimage

from quizsmith.record.scans import Reading
from quizsmith.scanning.handwriting import (
    Glyph,
    Writing,
    digit_height,
    glyphs_of,
    is_struck,
    joined,
    pieces_of,
)
from quizsmith.scanning.ink import Floats
from quizsmith.scanning.model import ALPHABET, HEIGHT, Model

UNREAD = "?"

_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:/\d+|%)?")
_SURE = 0.8
_BEAM = 8
_UNSEEN = 1e-3
"""The chance that is allowed to a text which one view did not suggest."""
_MOST_GLYPHS = 20


def read_number(writing: Writing, model: Model | None) -> Reading:
    pieces = pieces_of(writing)
    if not pieces:
        return Reading(text="", is_sure=not writing.doubt, why=writing.doubt)
    if model is None:
        return Reading(text=UNREAD, is_sure=False, why="not read, for want of the model")
    last, why = _last_try(pieces)
    if not last:
        others = _guesses(writing, pieces, model)[0]
        return Reading(text=UNREAD, is_sure=False, others=tuple(others[:2]), why=why)
    (text, *others), doubt = _guesses(writing, last, model)
    if len(last) < len(pieces) and why != "crossed out":
        others.insert(0, _guesses(writing, pieces, model)[0][0])
    why = why or writing.doubt or doubt
    return Reading(text=text, is_sure=not why, others=tuple(others[:4] if why else ()), why=why)


def _last_try(pieces: list[Glyph]) -> tuple[list[Glyph], str]:
    """What stands beside anything that is struck out."""
    height = digit_height(pieces)
    if struck := [piece for piece in pieces if is_struck(piece, height)]:
        first = struck[0]
        after = [piece for piece in pieces if piece.left > first.right - 2]
        before = [piece for piece in pieces if piece.right < first.left + 2]
        sides = [s for s in (after, before) if any(p.height > 0.4 * height for p in s)]
        is_apart = after and not before and after[0].left - first.right > 0.6 * height
        if first.width > 1.6 * height or is_apart:
            return sides[0] if sides else [], "crossed out"
        return pieces, "perhaps crossed out"
    for index in range(len(pieces) - 1, 0, -1):
        first, rest = joined(pieces[:index]), joined(pieces[index:])
        if rest.left - first.right > 1.3 * height and min(first.height, rest.height) > 0.5 * height:
            return pieces[index:], "two things are written"
    return pieces, ""


def _guesses(writing: Writing, pieces: list[Glyph], model: Model) -> tuple[list[str], str]:
    """The likeliest first, and any reason to doubt it."""
    glyphs, drawn = glyphs_of(pieces)
    height, shape = digit_height(pieces), drawn.replace(",", ".")
    if len(glyphs) > _MOST_GLYPHS or height < 10:
        return [UNREAD], "it does not look like a number"
    views: list[dict[str, float]] = []
    pictures = _pictures(writing, glyphs, height)
    for count in (2, 3):
        views += [_texts(model.chances(picture), shape) for picture in islice(pictures, count)]
        scores = {
            text: np.mean([np.log(view.get(text, 0) + _UNSEEN) for view in views])
            + _fit(text, shape)
            for view in views
            for text in view
        }
        ranked = sorted(scores, key=lambda text: -scores[text]) or [UNREAD]
        chances = [view.get(ranked[0], 0) for view in views]
        is_agreed = min(chances) > _SURE or (
            count > 2 and min(chances) > 0.5 and np.mean(chances) > _SURE
        )
        if is_agreed and _shape(ranked[0]) == shape:
            break
    else:
        return ranked, "the ink does not fit the reading" if is_agreed else "hard to read"
    if "," in drawn and re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", ranked[0]):
        return [ranked[0], ranked[0].replace(".", "")], "a comma may mark thousands"
    is_plain = re.fullmatch(r"-?\d*\.?\d+", ranked[0])
    return ranked, "" if is_plain else "it is not a plain number"


def _shape(text: str) -> str:
    return re.sub(r"[\d/%]", "0", text)


def _fit(text: str, shape: str) -> float:
    """How much the ink favours a text, as a logarithm."""
    own = _shape(text)
    return (
        2.0 * (own == shape.replace("?", ""))
        + 2.5 * (own.startswith("-") == shape.startswith("-"))
        + 1.5 * (("." in own) == ("." in shape))
        + 6.0 * bool(_NUMBER.fullmatch(text))
        - 3.0 * ("/" in text)
        - 2.0 * bool(re.match(r"-?0\d|.*\.$", text))
    )


def _pictures(writing: Writing, glyphs: Sequence[Glyph], height: float) -> Iterator[Floats]:
    """The same writing in several proportions, since the model seldom errs alike in each."""

    def alone(glyph: Glyph) -> Floats:
        dark = writing.dark * ndimage.maximum_filter(glyph.mask, 3)
        return dark[
            max(whole.top - 1, 0) : whole.bottom + 1, max(glyph.left - 1, 0) : glyph.right + 1
        ]

    whole = joined(glyphs)
    plain = alone(whole)
    gap = np.zeros((len(plain), round(0.18 * height)))
    spaced = np.hstack([part for glyph in glyphs for part in (gap, alone(glyph))][1:])
    yield _framed(plain, 36, 1)
    yield _framed(spaced, 32, 1.35)
    yield _framed(spaced, 40, 0.8)
    yield _framed(plain, 26, 1.5)
    yield _framed(ndimage.grey_dilation(spaced, (2, 2)), 30, 1)


def _framed(dark: Floats, height: int, stretch: float) -> Floats:
    width = min(max(round(dark.shape[1] * height / len(dark) * stretch), 2), 640)
    image = Image.fromarray(dark.astype(np.float32))
    sized = np.asarray(image.resize((width, height), Image.Resampling.BILINEAR))
    return np.pad(sized, [((HEIGHT - height) // 2,) * 2, (8, 8 + -width % 8)])


def _texts(chances: Floats, shape: str) -> dict[str, float]:
    """A beam search over the steps, which may each repeat the last character or hold none."""
    beam = {("", 0): 1.0}
    for step in chances:
        grown: defaultdict[tuple[str, int], float] = defaultdict(float)
        for index in {0, *np.flatnonzero(step > 1e-4).tolist()}:
            for (text, last), chance in beam.items():
                added = ALPHABET[index - 1] if index not in (0, last) else ""
                grown[text + added, index] += chance * float(step[index])
        beam = dict(sorted(grown.items(), key=lambda item: -item[1])[: 3 * _BEAM])
    texts: defaultdict[str, float] = defaultdict(float)
    for (text, _), chance in beam.items():
        texts[text] += chance
    # The ink shows a sign or a point better than the model does. A text so mended is never sure.
    for text, chance in list(texts.items()):
        digits = re.sub(r"[-.]", "", text).replace("/", "1")
        if len(digits) == shape.count("0"):
            mended = shape.replace("?", "").replace("0", "{}").format(*digits)
            texts[mended] = max(texts[mended], 0.4 * chance)
    texts.pop("", None)
    return texts
