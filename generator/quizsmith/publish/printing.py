"""Joins papers into one file for the printer."""

from collections.abc import Iterable
from pathlib import Path

import pikepdf


def join_for_duplex(papers: Iterable[Path], target: Path) -> None:
    """A blank page follows a paper of odd length, so that the next starts a new sheet."""
    with pikepdf.new() as joined:
        for path in papers:
            with pikepdf.open(path) as paper:
                joined.pages.extend(paper.pages)
                if len(paper.pages) % 2:
                    size = pikepdf.Rectangle(paper.pages[-1].mediabox)
                    joined.add_blank_page(page_size=(size.width, size.height))
        joined.save(target, deterministic_id=True)
