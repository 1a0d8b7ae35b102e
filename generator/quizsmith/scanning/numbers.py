"""Reads a handwritten number. It is sure only if the model's readings and the ink all agree."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, islice

import numpy as np
from PIL import Image
from scipy import ndimage

from quizsmith.record.scans import Reading
from quizsmith.scanning.handwriting import (
    Glyph,
    Writing,
    digit_height,
    glyphs_of,
    is_defaced,
    is_struck,
    joined,
    pieces_of,
    unlikely_digits,
)
from quizsmith.scanning.ink import Floats
from quizsmith.scanning.model import ALPHABET, HEIGHT, Model

UNREAD = "?"

_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)(?:/\d+|%)?")
_SURE, _SURE_AT_ONCE = 0.2, 0.9
"""A reading's mean chance over all the pictures of a number, or over the first two."""
_LEAD = 2
"""How many times likelier than the next it must be."""
_AGAINST_THE_INK = 0.08
_WORTH_OFFERING = 0.002
_MOST_BOOST = 20
_BEAM = 24
_MOST_DIGITS = 16


def read_number(writing: Writing, model: Model | None, places: int | None = None) -> Reading:
    """`places` is how many decimal places the paper asks for. A student may write more or fewer."""
    pieces = pieces_of(writing)
    if not pieces:
        return Reading(text="", is_sure=not writing.doubt, why=writing.doubt)
    if model is None:
        return Reading(text=UNREAD, is_sure=False, why="not read, for want of the model")
    last, why = _last_try(pieces)
    if not last:
        others = _guesses(writing, pieces, model, places)[0]
        return Reading(text=UNREAD, is_sure=False, others=tuple(others[:2]), why=why)
    (text, *others), doubt = _guesses(writing, last, model, places)
    if len(last) < len(pieces) and why != "crossed out":
        others.insert(0, _guesses(writing, pieces, model, places)[0][0])
    why = why or writing.doubt or doubt
    return Reading(text=text, is_sure=not why, others=tuple(others[:4]), why=why)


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


def _guesses(
    writing: Writing, pieces: list[Glyph], model: Model, places: int | None
) -> tuple[list[str], str]:
    """The likeliest first, and any reason to doubt it."""
    glyphs, drawn = glyphs_of(pieces)
    height, shape = digit_height(pieces), drawn.replace(",", ".")
    digits = [glyph for glyph, kind in zip(glyphs, shape, strict=True) if kind == "0"]
    if not 0 < len(digits) <= _MOST_DIGITS or height < 10:
        return [UNREAD], "it does not look like a number"
    views = (_texts(model.chances(picture)) for picture in _pictures(writing, glyphs, shape))
    if places and re.fullmatch(rf"-?0+,0{{{places}}}", drawn):
        views = (_with_comma(view, len(digits) - places, places) for view in views)
    seen = [next(views)]
    as_written = max(seen[0], key=seen[0].__getitem__, default=UNREAD)
    form, doubt = _form(shape, as_written, seen[0], places)
    unlikely = [unlikely_digits(digit) for digit in digits]
    for more in (1, 6):
        seen += islice(views, more)
        chances: defaultdict[str, float] = defaultdict(float)
        for text, chance in (item for view in seen for item in view.items()):
            fitted, fit = _fitted(text, form, digits)
            chances[fitted] += fit * chance / len(seen)
        total = sum(chances.values())
        for text in chances:
            chances[text] *= _plausibility(text, unlikely, places)
        scale = total / (sum(chances.values()) or 1)
        ranked = sorted(chances, key=lambda text: -chances[text]) or [UNREAD]
        if chances[ranked[0]] * scale > _SURE_AT_ONCE:
            break
    best, runner_up = chances[ranked[0]], max(map(chances.__getitem__, ranked[1:]), default=0)
    if best * scale < _SURE or best < _LEAD * runner_up:
        doubt = "hard to read"
    elif len(re.findall(r"\d", ranked[0])) != len(digits) and ranked[0] != as_written:
        doubt = "the ink does not fit the reading"
    elif not re.fullmatch(r"-?\d*\.?\d+", ranked[0]):
        doubt = "it is not a plain number"
    elif "," in drawn and places != 3 and re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", ranked[0]):
        doubt, as_written = "a comma may mark thousands", ranked[0].replace(".", "")
    elif len(digit := ranked[0].lstrip("-")) == 1 and is_defaced(digits[0], digit):
        doubt = "perhaps crossed out"
    if places and re.fullmatch(rf"-?\d+\d{{{places}}}", ranked[0]):
        doubt, as_written = "the point is unclear", f"{ranked[0][:-places]}.{ranked[0][-places:]}"
        if re.match(r"-?0\.", as_written):
            ranked.insert(0, as_written)
    extra = [as_written] if _NUMBER.fullmatch(as_written) else []
    rest = [text for text in ranked[1:] if chances[text] > _WORTH_OFFERING * best]
    return list(dict.fromkeys([ranked[0], *rest[:1], *extra, *rest])), doubt


def _with_comma(texts: Mapping[str, float], before: int, after: int) -> dict[str, float]:
    """The model takes a long comma for a 1 or a slash, or for one of those beside a point."""
    mistaken = re.compile(rf"^(-?\d{{{before}}})\.?[1/]\.?(\d{{{after}}})$")
    mended: defaultdict[str, float] = defaultdict(float)
    for text, chance in texts.items():
        mended[mistaken.sub(r"\1.\2", text)] += chance
    return mended


def _form(
    shape: str, as_written: str, texts: Mapping[str, float], asked: int | None
) -> tuple[str, str]:
    """Where the sign and point go. The ink shows them best, unless one has run into a digit."""
    form, read = shape.replace("?", ""), re.sub(r"[\d/%]", "0", as_written)
    doubt = "a stray mark" if "?" in shape else ""
    total = sum(texts.values()) or 1
    signed = sum(chance for text, chance in texts.items() if text.startswith("-")) / total
    pointed = sum(chance for text, chance in texts.items() if "." in text) / total
    if form.count(".") > 1:
        form, doubt = re.sub(r"^\.", "-", form).rstrip("."), "a stray mark"
    if form.count(".") > 1 or ("." not in form and pointed > 0.2):
        whole = form.replace(".", "")
        places = len(read.rpartition(".")[2]) if "." in read else 0
        places *= places < whole.count("0")
        is_borne_out = places and places == asked and pointed > 0.8 and "." not in form
        if not (is_borne_out and read.count("0") == whole.count("0")):
            doubt = "the point is unclear"
        form = f"{whole[:-places]}.{whole[-places:]}" if places else whole
    if signed > 0.1 and not form.startswith("-"):
        return "-" * (signed > 0.6) + form.lstrip("." * (signed > 0.6)), "the sign is unclear"
    return form, "the sign is unclear" if form.startswith("-") and signed < 0.02 else doubt


def _fitted(text: str, form: str, digits: Sequence[Glyph]) -> tuple[str, float]:
    """A reading's digits in the ink's form, and how well they fit it, from 0 to 1."""
    found = re.sub(r"[-.]", "", text)
    if not re.fullmatch(r"\d+/\d+|\d+%", found):
        found = found.replace("/", "1").replace("%", "")
    if len(found) < len(digits):
        return text, 0.1 if _NUMBER.fullmatch(text) else 0.01
    # Digits that touch make one glyph, which must be wide enough to hold them.
    counts, fit = [1] * len(digits), 1.0
    for _ in found[len(digits) :]:
        room = [g.width / g.height / (n + 1) for g, n in zip(digits, counts, strict=True)]
        counts[room.index(max(room))] += 1
        fit *= 0.9 if max(room) > 0.42 else 0.15
    runs = [found[end - count : end] for count, end in zip(counts, accumulate(counts), strict=True)]
    fitted = form.replace("0", "{}").format(*runs)
    return fitted, fit * (0.3 if re.match(r"-?0\d", fitted) and "." in fitted else 1)


def _plausibility(text: str, unlikely: Sequence[str], places: int | None) -> float:
    """Weighs a reading by the loops in the ink, and by what people tend to write."""
    found, weight = re.findall(r"\d", text), 1.0
    if len(found) == len(unlikely):
        weight = _AGAINST_THE_INK ** sum(d in u for d, u in zip(found, unlikely, strict=True))
    if places and len(text.partition(".")[2]) != places:
        weight *= 0.3
    # Far more numbers start with "0." than with "6." or any other one digit.
    return weight * (3 if re.match(r"-?0\.", text) else 1)


def _pictures(writing: Writing, glyphs: Sequence[Glyph], shape: str) -> Iterator[Floats]:
    """As written, and then redrawn in several ways, since the model seldom errs alike."""

    def alone(glyph: Glyph, line: Glyph) -> Floats:
        dark = writing.dark * ndimage.maximum_filter(glyph.mask, 3)
        return dark[
            max(line.top - 1, 0) : line.bottom + 1, max(glyph.left - 1, 0) : glyph.right + 1
        ]

    def row(parts: Sequence[Floats]) -> Floats:
        return np.hstack([np.pad(part, [(0, 0), (len(part) // 14,) * 2]) for part in parts])

    whole = joined(glyphs)
    digits = [glyph for glyph, kind in zip(glyphs, shape, strict=True) if kind == "0"]
    levelled = row([_sized(alone(digit, digit), 40, 1) for digit in digits])
    written = alone(whole, whole)
    spaced = row([alone(digit, joined(digits)) for digit in digits])
    yield _framed(written, 30, 1.25)
    yield _paler(_framed(levelled, 34, 1))
    yield _paler(_framed(written, 36, 1.1))
    yield _framed(spaced, 44, 0.8)
    yield _framed(ndimage.grey_erosion(_sized(written, 96, 1), (3, 3)), 38, 1.1)
    rows = (len(written) - 1) * np.linspace(0, 1, len(written)) ** 0.8
    grid = np.meshgrid(rows, np.arange(written.shape[1]), indexing="ij")
    yield _framed(ndimage.map_coordinates(written, grid, order=1), 36, 1.1)
    slanted = np.pad(spaced, [(0, 0), (9, 9)])
    shear, middle = np.array([[1, 0], [0.2, 1]]), (0, -0.1 * len(spaced))
    yield _framed(ndimage.affine_transform(slanted, shear, middle, order=1), 40, 1)
    yield _paler(_framed(levelled, 26, 1.2))


def _paler(dark: Floats) -> Floats:
    """Grey on grey, which the model reads better than black on white."""
    return 0.15 + 0.5 * dark


def _sized(dark: Floats, height: int, stretch: float) -> Floats:
    width = min(max(round(dark.shape[1] * height / len(dark) * stretch), 2), 640)
    image = Image.fromarray(dark.astype(np.float32))
    return np.asarray(image.resize((width, height), Image.Resampling.BILINEAR))


def _framed(dark: Floats, height: int, stretch: float) -> Floats:
    sized = _sized(dark, height, stretch)
    return np.pad(sized, [((HEIGHT - height) // 2,) * 2, (8, 8 + -sized.shape[1] % 8)])


def _texts(chances: Floats) -> dict[str, float]:
    """A beam search over the steps, which may each repeat the last character or hold none."""
    beam = {("", 0): 1.0}
    for step in chances:
        # The box is for a number, so most of what the model gives to letters goes to digits.
        blank, marks = step[0], step[1:]
        shares = [blank, *marks * min((1 - blank) / (marks.sum() + 1e-9), _MOST_BOOST)]
        grown: defaultdict[tuple[str, int], float] = defaultdict(float)
        for index in {0, *np.flatnonzero(np.array(shares) > 1e-4).tolist()}:
            for (text, last), chance in beam.items():
                added = ALPHABET[index - 1] if index not in (0, last) else ""
                grown[text + added, index] += chance * float(shares[index])
        beam = dict(sorted(grown.items(), key=lambda item: -item[1])[:_BEAM])
    texts: defaultdict[str, float] = defaultdict(float)
    for (text, _), chance in beam.items():
        texts[text] += chance
    return {text: chance for text, chance in texts.items() if text}
