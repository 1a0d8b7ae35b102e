"""Reads PDFs with Poppler, which shares no code with what wrote them."""

import re
import subprocess


def _pdftotext(path, *options):
    command = ["pdftotext", *options, "-enc", "UTF-8", str(path), "-"]
    return subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout


def pages(path):
    """The text of each page, with its white space evened out."""
    return [" ".join(page.split()) for page in _pdftotext(path, "-raw").split("\f")[:-1]]


def text(path):
    return " ".join(pages(path))


def overhang(path, margin=48):
    """How far, in points, the widest word runs into the side margins."""
    boxes = _pdftotext(path, "-bbox")
    width = float(re.search(r'<page width="([\d.]+)"', boxes)[1])
    words = re.findall(r'xMin="([-\d.]+)".*?xMax="([-\d.]+)"', boxes)
    return max(max(margin - float(left), float(right) - (width - margin)) for left, right in words)


def lines(path):
    return [line.strip() for line in _pdftotext(path, "-layout").splitlines()]


def word_boxes(path):
    """Each word, with where it stands."""
    return [line for line in _pdftotext(path, "-bbox").splitlines() if "<word" in line]
