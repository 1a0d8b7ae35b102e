"""Tells ink from paper, whatever the light."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

Floats = NDArray[np.floating]
Mask = NDArray[np.bool_]

SCALE = 200 / 72
"""Pixels to a point, wherever ink is measured."""
INK = 0.25
FAINT = 0.12
"""Darknesses, from 0 for paper to 1 for black."""

_CELL = 8
_MARGIN = 0.05
_LEAST_MARK = 14


def darkness(image: Image.Image) -> Floats:
    """Against the paper nearby, so that a shadow is not ink."""
    cells = np.asarray(image.reduce(_CELL))
    paper = Image.fromarray(ndimage.grey_closing(cells, size=(9, 9), mode="nearest"))
    light = np.asarray(paper.resize(image.size, Image.Resampling.BILINEAR), np.float32)
    dark: Floats = np.clip(1 - np.asarray(image, np.float32) / np.maximum(light, 30), 0, 1)
    return dark


def blots(mask: Mask) -> tuple[NDArray[np.integer], NDArray[np.integer]]:
    """Numbers each connected piece of ink from 1, and counts its pixels."""
    labels, _ = ndimage.label(mask, np.ones((3, 3)))
    sizes = np.bincount(labels.ravel(), minlength=1)
    sizes[0] = 0
    return labels, sizes


def is_blank(image: Image.Image) -> bool:
    """Specks of dust aside, and the edges, where a scanner leaves shadows."""
    x, y = (round(side * _MARGIN) for side in image.size)
    middle = image.crop((x, y, image.width - x, image.height - y)).reduce(2)
    return bool(blots(darkness(middle) > 1.5 * FAINT)[1].max() < _LEAST_MARK)
