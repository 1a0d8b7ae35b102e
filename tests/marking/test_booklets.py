"""Pages are gathered into booklets only where no two students can be merged."""

import pytest

from quizsmith.marking.booklets import gather
from quizsmith.record.scans import ScannedPage


def scanned(files, length):
    """A digit is a page of one paper, `-` a blank, `?` an unknown page, and `|` ends a file.

    A letter is a second scan of the sheet in that place: `a` of the first.
    """
    pages = []
    for batch, file in enumerate(files.split("|")):
        for index, sign in enumerate(file, 1):
            first = pages[ord(sign) - ord("a")] if sign.isalpha() else None
            page = ScannedPage(
                id=str(len(pages)),
                file="scan.pdf",
                batch=str(batch),
                index=index,
                time="",
                status={"-": "blank", "?": "unknown"}.get(sign, "matched"),
                label="A",
                number=first.number if first else int(sign) if sign.isdigit() else 0,
                pages=length,
                repeats=first.id if first else "",
            )
            pages.append(page)
    return pages


@pytest.mark.parametrize(
    ("files", "length", "booklets"),
    [
        ("31|2", 3, ["120"]),
        ("13", 3, ["01"]),
        ("123|b", 3, ["012"]),
        ("123123", 3, ["012", "345"]),
        ("321321", 3, ["210", "543"]),
        ("1-2-1-2-", 2, ["02", "46"]),
        ("12b3123", 3, ["013", "456"]),
        ("123123|abcdef", 3, ["012", "345"]),
        ("123|321", 3, ["012", "543"]),
        ("12313", 3, ["012"]),
        ("12|3123", 3, ["345"]),
        ("12?3123", 3, ["456"]),
        ("11|22", 2, []),
        ("21212", 2, []),
        ("12321", 3, []),
        ("11", 1, ["0", "1"]),
    ],
)
def test_photocopies_are_split_only_at_unbroken_runs(files, length, booklets):
    found = gather(scanned(files, length), ())
    assert ["".join(page.id for page in sheets) for sheets, _ in found] == booklets
