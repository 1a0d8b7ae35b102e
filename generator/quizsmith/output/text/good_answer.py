"""What a good written answer says, for a student who marks their own. It is Markdown."""

import re

from quizsmith.record.question import Part

_MARKS = r"(?:[\d.½]+|one|two|half an?|an?|full) (?:mark|point)s?"
_ALLOWANCE = re.compile(
    rf"^(?:(?:give|award) )?{_MARKS}(?: for|:)\s*|\s*[(\[](?:{_MARKS})[)\]]", re.IGNORECASE
)
_TO_THE_MARKER = re.compile(
    r"(?:do not |don't |also )?(?:accept|allow|award|give|deduct|penali[sz]e|ignore)\b"
    r"|no (?:marks|points|credit)\b",
    re.IGNORECASE,
)


def points_for_students(part: Part) -> list[str]:
    """The marking points, without their marks or the lines that instruct a marker."""
    points = (_ALLOWANCE.sub("", point).strip() for point in part.marking)
    return [point for point in points if point and not _TO_THE_MARKER.match(point)]
