"""A unit as it is said of one thing: "inch", "square foot", "ms"."""

import re

_IRREGULAR = {
    "analyses": "analysis",
    "children": "child",
    "criteria": "criterion",
    "feet": "foot",
    "hypotheses": "hypothesis",
    "indices": "index",
    "matrices": "matrix",
    "men": "man",
    "mice": "mouse",
    "people": "person",
    "quizzes": "quiz",
    "teeth": "tooth",
    "vertices": "vertex",
    "women": "woman",
}
_ENDINGS = [
    (re.compile(plural), single)
    for plural, single in (
        # Symbols such as ms and Mbps, and words that only look plural.
        (r"^(.?s|.*[bf]ps|rms|.*(ss|[^n]us|sis)|series|species|gas|lens|[Ss]iemens)$", r"\1"),
        (r"^(.*calorie|movie|cookie|[ptl]ie|.*\b(head)?ache|cache|niche|tranche)s$", r"\1"),
        (r"ies$", "y"),
        (r"(ch|sh|x|ss|\bbus|bonus|campus|virus|\bgas|\blens|tato|mato)es$", r"\1"),
        (r"\b(lea|loa|hal|shel|cal)ves$", r"\1f"),
        (r"\b(li|kni)ves$", r"\1fe"),
        (r"s$", ""),
    )
]
_QUALIFIER = re.compile(r"(?:^| )(?:per|of|an?|in|on|at|for|to|from|above|below)\b| ?[/(]|$")


def singular(unit: str) -> str:
    """Only the noun that is counted changes: "sales calls per day" gives "sales call per day"."""
    head = _QUALIFIER.split(unit)[0]
    for word in reversed(list(re.finditer(r"(?<![^\s-])[^\W\d_]+(?!\S)", head))):
        if (single := _singular(word[0])) != word[0]:
            return unit[: word.start()] + single + unit[word.end() :]
    return unit


def _singular(word: str) -> str:
    changed = (ending.sub(single, word) for ending, single in _ENDINGS if ending.search(word))
    return _IRREGULAR.get(word) or next(changed, word)
