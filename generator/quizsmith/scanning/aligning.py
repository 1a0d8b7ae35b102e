"""Lays a page's printed positions over its scan, by its codes and then by its boxes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image
from scipy import ndimage, optimize

from quizsmith.record.boxes import Box, Rect, code_places
from quizsmith.scanning.codes import FoundCode
from quizsmith.scanning.ink import FAINT, SCALE, Floats, darkness

MARGIN = 12
"""Points of paper that are kept around a part's boxes."""

_NEAR, _FAR = 3, 16
"""How far a box is sought from where it should be, in points."""
_FLAT = 2.5
"""Pixels by which the codes' corners may miss, if a scan has no perspective."""


@dataclass(frozen=True)
class Target:
    """One part's printed boxes."""

    boxes: tuple[Box, ...]
    kind: str

    @property
    def is_round(self) -> bool:
        return self.kind in ("choice", "order", "match")

    @property
    def bounds(self) -> Floats:
        rects = np.array([box.rect for box in self.boxes])
        return np.concatenate([rects[:, :2].min(axis=0), rects[:, 2:].max(axis=0)])


@dataclass(frozen=True)
class Patch:
    """The ink in and around a part's boxes."""

    target: Target
    dark: Floats
    origin: Floats
    """The point of the printed page that lies at its top left."""
    shift: Floats
    """From where the boxes were expected to where they are, in points."""
    is_found: bool
    """Every box has its border in the right place."""

    def pixels(self, rect: Rect) -> Floats:
        return np.asarray((np.array(rect) - np.tile(self.origin, 2)) * SCALE)


def align(
    image: Image.Image,
    codes: Sequence[FoundCode],
    size: tuple[float, float],
    targets: Sequence[Target],
) -> tuple[Floats, list[Patch]]:
    """The matrix that takes points to the scan's pixels, and a patch for each target."""
    printed, seen = _paired(codes[:3], size, image.size)
    matrix = _fit(printed, seen, 6 if len(codes) > 2 else 4)
    if len(codes) < 3 or np.abs(_moved(matrix, printed) - seen).max() > _FLAT * _zoom(matrix):
        seen = np.vstack([_exact_corners(image, code) for code in codes[:3]])
        matrix = _fit(printed, seen, (4, 6, 8)[len(codes[:3]) - 1])
    patches = [_patch(image, matrix, target, _NEAR) for target in targets]
    if all(patch.is_found for patch in patches):
        return matrix, patches

    # Each box that is found steadies the search for the next, so work outwards from the codes.
    def distance(target: Target) -> float:
        return float(np.hypot(*(printed - _corners(target.bounds).mean(axis=0)).T).min())

    tries, first = [(matrix, patches)], matrix
    for freedom in (8, 6):
        known, places, matrix = printed, seen, first
        for target in sorted(targets, key=distance):
            points, shifts = _landmarks(_patch(image, matrix, target, _FAR))
            if len(points):
                known = np.vstack([known, points])
                places = np.vstack([places, _moved(matrix, points + shifts)])
                spread = np.linalg.svd(known - known.mean(axis=0), compute_uv=False)[1]
                matrix = _fit(known, places, freedom if spread > 80 else 4)
        tries.append((matrix, [_followed(image, matrix, target) for target in targets]))
        if all(patch.is_found for patch in tries[-1][1]):
            break
    return max(tries, key=lambda tried: sum(patch.is_found for patch in tried[1]))


def _followed(image: Image.Image, matrix: Floats, target: Target) -> Patch:
    """Paper curls and lenses bend, so a part may lie a little askew of the page."""
    patch = _patch(image, matrix, target, 2 * _NEAR)
    points, shifts = _landmarks(patch)
    if len(points) and target.bounds[2] - target.bounds[0] > 40:
        bend = _fit(points, points + shifts, 6 if len(points) > 2 else 4)
        return _patch(image, matrix @ bend, target, _NEAR)
    return patch


def straightened(image: Image.Image, matrix: Floats, rect: Floats, scale: float) -> Image.Image:
    """The part of the printed page within `rect`, at `scale` pixels to a point."""
    to_scan = matrix @ np.array([[1 / scale, 0, rect[0]], [0, 1 / scale, rect[1]], [0, 0, 1]])
    terms = (to_scan / to_scan[2, 2]).ravel()[:8].tolist()
    is_flat = not any(terms[6:])
    return image.transform(
        (round((rect[2] - rect[0]) * scale), round((rect[3] - rect[1]) * scale)),
        Image.Transform.AFFINE if is_flat else Image.Transform.PERSPECTIVE,
        terms[:6] if is_flat else terms,
        Image.Resampling.BILINEAR,
        fillcolor=255,
    )


def _paired(
    codes: Sequence[FoundCode], size: tuple[float, float], frame: tuple[int, int]
) -> tuple[Floats, Floats]:
    """The codes are alike, so each is put in the corner that best fits the page to the scan."""
    seen = np.vstack([code.corners for code in codes])

    def misfit(printed: Floats) -> float:
        matrix = _fit(printed, seen, 4)
        middle = _moved(matrix, np.array([size]) / 2) - np.array(frame) / 2
        sides = np.diff(_moved(matrix, printed[:2]) - seen[:2], axis=0)
        missed = np.abs(_moved(matrix, printed) - seen).mean() + np.abs(sides).sum()
        return float(10 * missed + np.abs(middle).sum())

    ways = permutations([_corners(np.array(rect)) for rect in code_places(*size)], len(codes))
    return min((np.vstack(way) for way in ways), key=misfit), seen


def _exact_corners(image: Image.Image, code: FoundCode) -> Floats:
    """To a fraction of a pixel, by fitting all its modules, since the page's tilt hangs on them."""
    origin = code.corners.min(axis=0).astype(int) - 20
    dark = darkness(image.crop((*origin, *(code.corners.max(axis=0).astype(int) + 20))))
    dark = ndimage.gaussian_filter(dark, 1)
    model = ndimage.gaussian_filter(np.kron(np.pad(code.squares, 1), np.ones((3, 3))), 0.8)
    side, unit = 3 * len(code.squares), _corners(np.array([0.0, 0, 1, 1]))
    points = (np.indices(model.shape)[::-1].reshape(2, -1).T - 2.5) / side

    def misfit(corners: Floats) -> Floats:
        at = _moved(_fit(unit, corners.reshape(4, 2), 8), points) - 0.5
        found = ndimage.map_coordinates(dark, at.T[::-1], float, order=1)
        return np.asarray((found - found.mean()) / (found.std() + 1e-6) - expected)

    expected = ((model - model.mean()) / model.std()).ravel()
    fitted = optimize.least_squares(misfit, (code.corners - origin).ravel(), max_nfev=12, ftol=1e-4)
    return np.asarray(fitted.x.reshape(4, 2) + origin)


def _fit(printed: Floats, seen: Floats, freedom: int) -> Floats:
    """With 4 degrees of freedom it turns and scales; 6 can stretch, and 8 add perspective."""
    (x, y), (u, v) = printed.T, seen.T
    one, nil = np.ones_like(x), np.zeros_like(x)
    if freedom == 4:
        rows = np.hstack([[x, -y, one, nil], [y, x, nil, one]])
        a, b, c, d = np.linalg.lstsq(rows.T, np.hstack([u, v]))[0]
        return np.array([[a, -b, c], [b, a, d], [0, 0, 1]])
    rows = np.hstack(
        [[x, y, one, nil, nil, nil, -u * x, -u * y], [nil, nil, nil, x, y, one, -v * x, -v * y]]
    )
    terms = np.linalg.lstsq(rows[:freedom].T, np.hstack([u, v]))[0]
    return np.hstack([terms, np.zeros(8 - freedom), 1]).reshape(3, 3)


def _moved(matrix: Floats, points: Floats) -> Floats:
    moved = np.column_stack([points, np.ones(len(points))]) @ matrix.T
    return np.asarray(moved[:, :2] / moved[:, 2:])


def _zoom(matrix: Floats) -> float:
    return max(1, float(np.hypot(*matrix[0, :2])) / SCALE)


def _corners(rect: Floats) -> Floats:
    return np.take(rect, [[0, 1], [2, 1], [2, 3], [0, 3]])


def _landmarks(patch: Patch) -> tuple[Floats, Floats]:
    """Each end or corner of a part's boxes and its shift, or none if any is not found."""
    on, off = _outlines(patch)
    is_left, is_upper = (on < on.mean(axis=0)).T
    ends = [is_left, ~is_left]
    if np.ptp(on[:, 1]) > 22 * SCALE:
        ends = [end & half for end in ends for half in (is_upper, ~is_upper)]
    points, shifts = [], []
    for end in filter(np.any, ends):
        shift, score = _best_shift(patch.dark, on[end], off[end], 2 * _NEAR)
        if score < FAINT:
            return np.empty((0, 2)), np.empty((0, 2))
        points.append(on[end].mean(axis=0) / SCALE + patch.origin)
        shifts.append(patch.shift + shift)
    return np.array(points), np.array(shifts)


def _outlines(patch: Patch) -> tuple[Floats, Floats]:
    """Pixels on the borders, and beside each, one on the paper just outside."""
    on, off = ([_outline(patch, box, out) for box in patch.target.boxes] for out in (0, 4))
    return np.reshape(on, (-1, 2)), np.reshape(off, (-1, 2))


def _patch(image: Image.Image, matrix: Floats, target: Target, reach: int) -> Patch:
    rect = target.bounds + np.array([-1, -1, 1, 1]) * (MARGIN + reach)
    dark = darkness(straightened(image, matrix, rect, SCALE))
    expected = Patch(target, dark, rect[:2], np.zeros(2), False)
    shift, _ = _best_shift(dark, *_outlines(expected), reach)
    found = Patch(target, dark, rect[:2] - shift, shift, False)
    wide = ndimage.maximum_filter(dark, 3) > FAINT
    x, y = np.array([_outline(found, box, 0) for box in target.boxes], int).T
    has_borders = wide[y, x].mean(axis=0).min() > 0.7
    return replace(found, is_found=bool(has_borders and wide.mean() < 0.7))


def _outline(patch: Patch, box: Box, outside: float) -> Floats:
    """Pixels along the middle of a border, or `outside` it, in four sides."""
    grown = patch.pixels(box.rect) + np.array([-1, -1, 1, 1]) * (outside - 1.1)
    steps = np.linspace(0, 1, 8 if box.choice is not None else 24, endpoint=False)
    if patch.target.is_round:
        turns = np.exp((np.arange(4)[:, None] + steps) * np.pi / 2 * 1j)
        ring = np.stack([turns.real, turns.imag], axis=-1) * (grown[2:] - grown[:2]) / 2
        return np.asarray(ring + (grown[:2] + grown[2:]) / 2)
    corners = _corners(grown)
    sides = np.roll(corners, -1, axis=0) - corners
    return np.asarray(corners[:, None] + sides[:, None] * steps[:, None])


def _best_shift(dark: Floats, on: Floats, off: Floats, reach: int) -> tuple[Floats, float]:
    """Where the outline is darkest, compared with the paper just outside it."""
    span = round(reach * SCALE)
    windows = sliding_window_view(dark, (2 * span + 1,) * 2)

    def mean(points: Floats) -> Floats:
        x, y = np.clip(points.astype(int) - span, 0, np.array(windows.shape[1::-1]) - 1).T
        return np.asarray(windows[y, x].mean(axis=0))

    scores = mean(on) - mean(off)
    y, x = np.unravel_index(scores.argmax(), scores.shape)
    return (np.array([x, y]) - span) / SCALE, float(scores.max())
