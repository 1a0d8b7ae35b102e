"""Rewrites the fractions of a formula with slashes, so that it is one line high."""

import re
from functools import lru_cache

from quizsmith.working.writeup.latex import GREEK

_FRACTION = re.compile(r"\\[dt]?frac(?=\{)")
_BARRED = re.compile(r"\\?\|[^|]*\|")
_GREEK = re.compile(rf"\\({'|'.join(sorted(GREEK))})(?![A-Za-z]) ?")
_INNERMOST = re.compile(r"\{[^{}]*\}|\([^()]*\)")
_SIZES = re.compile(r"\\(left|right)\b")
_HIDDEN = "□"
_ONE_THING = re.compile(
    r"([\d.]+|(\\(text|mathrm|sqrt|bar|hat) ?)?(□|[A-Za-z]|\\[A-Za-z]+))([_^](□|\w))*"
)
_PRODUCT = re.compile(r"-?([\w\s.□^']|\\(times|cdot|partial|text|mathrm|sqrt|bar|hat|,))+")
_CLEAR_BEFORE = re.compile(r"(^|[=+\-({]|(?<!\\),|\\approx)\s*$")
_CLEAR_AFTER = re.compile(r"\s*($|[=+\-)},]|\\right\)|\\approx)")


@lru_cache(maxsize=8192)
def with_slashes(latex: str) -> str:
    """Brackets go wherever they might be needed."""
    found = _FRACTION.search(latex)
    if not found:
        return latex
    middle = _group_end(latex, found.end())
    end = _group_end(latex, middle) if latex[middle : middle + 1] == "{" else 0
    if not middle or not end:
        return latex
    before, after = latex[: found.start()], latex[end:]
    top = with_slashes(latex[found.end() + 1 : middle - 1])
    bottom = with_slashes(latex[middle + 1 : end - 1])
    top = top if _PRODUCT.fullmatch(_outline(top)) else f"({top})"
    bottom = bottom if _ONE_THING.fullmatch(_outline(bottom)) else f"({bottom})"
    is_second_sign = top.startswith("-") and before.rstrip().endswith(("+", "-"))
    is_clear = _CLEAR_BEFORE.search(before) and _CLEAR_AFTER.match(after) and not is_second_sign
    return with_slashes(before + ("{}/{}" if is_clear else "({}/{})").format(top, bottom) + after)


def _group_end(latex: str, start: int) -> int:
    """Just past the brace that closes the one at `start`, or 0."""
    depth = 0
    for brace in re.finditer(r"(?<!\\)[{}]", latex[start:]):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return start + brace.end()
    return 0


def _outline(latex: str) -> str:
    """With one sign in place of each Greek letter, and each group in brackets or bars."""
    outline, count = _SIZES.sub("", latex), 1
    while count:
        outline, count = _INNERMOST.subn(_HIDDEN, outline)
    return _BARRED.sub(_HIDDEN, _GREEK.sub(_HIDDEN, outline)).strip()
