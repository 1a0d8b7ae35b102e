"""A reading is sure only when the ink leaves no doubt."""

import numpy as np
import pytest
from PIL import Image, ImageDraw

from quizsmith.record.boxes import Box, code_places
from quizsmith.scanning.aligning import Target, align
from quizsmith.scanning.bubbles import read_bubbles
from quizsmith.scanning.codes import FoundCode
from quizsmith.scanning.handwriting import lift, pieces_of, unlikely_digits
from quizsmith.scanning.ink import SCALE
from quizsmith.scanning.model import open_model
from quizsmith.scanning.numbers import read_number
from quizsmith.scanning.practice_pen import Pen

SIZE = (300, 200)
BOX = (60, 80, 214, 108.6)
CROSS = [[(-1, -1), (1, 1)], [(-1, 1), (1, -1)]]
FILL = [[(r * np.cos(45 * r), r * np.sin(45 * r)) for r in np.linspace(0, 0.9, 120)]]
STROKES = {
    " ": [],
    "f": FILL,
    "p": FILL,
    "x": CROSS,
    "t": [[(-0.7, 0), (-0.1, 0.7), (1.3, -1.2)]],
    "c": FILL + (1.7 * np.array(CROSS)).tolist(),
    "X": (1.8 * np.array(CROSS)).tolist(),
    "-": [*FILL, [(-1.6, 0), (1.6, 0)]],
    ".": [[(0, 0), (0.25, 0.1)]],
    "/": [[(-2, 1.6), (2, -1.6)]],
    "o": [[(1.35 * np.cos(a), 1.35 * np.sin(a)) for a in np.linspace(0, 6.3, 30)]],
}
"""In radii: filled, pale, crossed, ticked, cancelled, a large cross, struck, a dot, and so on."""


def sheet(target):
    page = Image.new("L", [round(side * SCALE) for side in SIZE], 255)
    draw = ImageDraw.Draw(page)
    for box in target.boxes:
        outline = draw.ellipse if target.is_round else draw.rectangle
        outline([edge * SCALE for edge in box.rect], outline=0, width=2)
    return page


def patches(page, target):
    codes = [
        FoundCode(None, np.array([(a, b), (c, b), (c, d), (a, d)]) * SCALE, None)
        for a, b, c, d in code_places(*SIZE)
    ]
    return align(page, codes, SIZE, [target])[1]


@pytest.mark.parametrize(
    ("kind", "rows", "text"),
    [
        ("choice", " f  ", "B"),
        ("choice", "  t ", "C"),
        ("choice", "x   ", "A"),
        ("choice", "c  f", "D"),
        ("choice", "ct  ", "B"),
        ("choice", "    ", ""),
        ("multi", "fcf ", "A, C"),
        ("multi", "t tt", "A, C, D"),
        ("match", " t |tc | t ", "1-B 2-A 3-B"),
        ("order", "  x|x  | x ", "C, A, B"),
        ("choice", "ff  ", None),
        ("choice", "c   ", None),
        ("choice", " .  ", None),
        ("choice", " o  ", None),
        ("choice", "/   ", None),
        ("choice", "p   ", None),
        ("multi", "fp  ", None),
        ("multi", "f-  ", None),
        ("multi", "xX  ", None),
        ("multi", "xxf ", None),
        ("multi", "ttx ", None),
        ("multi", "ffx ", None),
        ("match", "f  |   ", None),
        ("order", "f |f ", None),
    ],
)
def test_bubbles_are_sure_only_when_they_are_clear(kind, rows, text):
    marks = {
        Box(
            part="1a",
            page=1,
            rect=(80 + 23 * choice, 80 + 18 * item, 92 + 23 * choice, 92 + 18 * item),
            choice=choice,
            item=item if "|" in rows else None,
        ): mark
        for item, row in enumerate(rows.split("|"))
        for choice, mark in enumerate(row)
    }
    page = sheet(target := Target(tuple(marks), kind))
    for box, mark in marks.items():
        for stroke in STROKES[mark]:
            points = (np.array(stroke) * 6 + 6 + box.rect[:2]) * SCALE
            ImageDraw.Draw(page).line(points.ravel().tolist(), 185 if mark == "p" else 40, 3)
    (reading,) = read_bubbles(patches(page, target))
    assert (reading.text if reading.is_sure else None) == text


@pytest.fixture(scope="module")
def read(model):
    opened = open_model(model)

    def reading(write, places=None):
        page = sheet(target := Target((Box(part="1a", page=1, rect=BOX),), "number"))
        write(page, Pen("Ann", SCALE))
        return read_number(lift(patches(page, target)[0]), opened, places)

    return reading


@pytest.mark.parametrize("text", ["", "7", "-4", "100", "0.08", "-26.1", "2.61", "1359"])
def test_a_clear_number_is_sure(read, text):
    reading = read(lambda page, pen: text and pen.write(page, text, BOX))
    assert (reading.text, reading.is_sure) == (text, True)


@pytest.mark.parametrize(
    ("text", "places", "is_sure"),
    [
        ("2.61", 2, True),
        ("26.1", 2, True),
        ("-2.610", 1, True),
        ("7", 2, True),
        ("261", None, True),
        ("261", 2, False),
    ],
)
def test_the_places_asked_for_never_move_a_point(read, text, places, is_sure):
    reading = read(lambda page, pen: pen.write(page, text, BOX), places)
    assert (reading.text, reading.is_sure) == (text, is_sure)


def test_a_point_that_may_be_lost_is_offered_and_never_sure(read):
    assert "2.61" in read(lambda page, pen: pen.write(page, "261", BOX), 2).others
    reading = read(lambda page, pen: pen.write(page, "025", BOX), 2)
    assert (reading.text, reading.is_sure) == ("0.25", False)


@pytest.mark.parametrize(("places", "why"), [(3, ""), (1, "a comma may mark thousands")])
def test_a_comma_before_three_digits_is_a_point_if_three_places_are_asked_for(read, places, why):
    def with_comma(page, pen):
        *_, x, y = pen.write(page, "2", BOX)
        tail = np.array([x + 3, y - 3, x, y + 4]) * SCALE
        ImageDraw.Draw(page).line(tail.tolist(), 30, 3)
        pen.write(page, "375", (x + 2, *BOX[1:]))

    reading = read(with_comma, places)
    assert (reading.text, reading.why) == ("2.375", why)


@pytest.mark.parametrize(("digit", "rival"), ["06", "09", "95", "65", "83", "38"])
def test_a_digits_loops_speak_against_its_lookalike(digit, rival):
    page = sheet(target := Target((Box(part="1a", page=1, rect=BOX),), "number"))
    Pen("Ann", SCALE).write(page, digit, BOX)
    unlikely = unlikely_digits(*pieces_of(lift(patches(page, target)[0])))
    assert (digit in unlikely, rival in unlikely) == (False, True)


def line_through(page, rect):
    left, top, right, bottom = (edge * SCALE for edge in rect)
    ImageDraw.Draw(page).line([left - 4, (top + bottom) / 2 + 3, right, top + 14], 30, 3)


@pytest.mark.parametrize("first", ["8", "52", "3.75"])
@pytest.mark.parametrize("strike", [line_through, Pen("Ann", SCALE).cross_out])
def test_what_is_crossed_out_is_never_sure_and_a_second_try_is_read(read, first, strike):
    def twice(page, pen):
        strike(page, pen.write(page, first, BOX))
        pen.write(page, "2.5", (140, *BOX[1:]))

    assert not read(lambda page, pen: strike(page, pen.write(page, first, BOX))).is_sure
    assert ((reading := read(twice)).text, reading.is_sure) == ("2.5", False)


@pytest.mark.parametrize(
    ("text", "left", "top"), [("-25", 44, 80), ("250", 183, 80), ("25", 90, 93)]
)
def test_a_number_that_spills_out_of_its_box_is_not_sure(read, text, left, top):
    reading = read(lambda page, pen: pen.write(page, text, (left, top, left + 99, top + 28)))
    assert reading.why == "it spills out of the box"
