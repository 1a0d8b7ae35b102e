"""Joins PDFs into one file."""

from collections.abc import Iterable
from pathlib import Path

import pikepdf


def join(papers: Iterable[Path], target: Path, *, duplex: bool) -> None:
    """For `duplex`, a blank page follows a paper of odd length, so the next starts a sheet."""
    with pikepdf.new() as joined:
        for path in papers:
            with pikepdf.open(path) as paper:
                joined.pages.extend(paper.pages)
                if duplex and len(paper.pages) % 2:
                    size = pikepdf.Rectangle(paper.pages[-1].mediabox)
                    joined.add_blank_page(page_size=(size.width, size.height))
        joined.save(target, deterministic_id=True)
