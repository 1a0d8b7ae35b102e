"""Tells which choices name other choices, so that shuffling would change what they say."""

import re
from collections.abc import Sequence

from quizsmith.record.question import CHOICE_LETTERS

_OPTION = r"(?:options?|choices?|answers?|responses?|alternatives?)"
_VERDICT = r"(?:is|are|correct|incorrect|true|false|right|wrong|valid|apply|applies|holds?)"
_LINK = (
    rf"(?i:(?:both|neither|either|only|just|all|none|of|and|or|nor|but|not|except|alone|the|same"
    rf"|as|in|to|through|together|statements?|{_OPTION}|{_VERDICT})\b|[\s,;.:&/+()\[\]–-])"
)
_LABEL = r"\b[A-Za-z]\b"
_ONLY_LETTERS = re.compile(rf"(?:{_LINK}|{_LABEL})+")
_OPENS_WITH_LETTERS = re.compile(rf"{_LINK}*(?:(?:\b[A-Z]\b|\b[a-z]\)){_LINK}*)+")
_BY_LABEL = re.compile(
    rf"(?i:\b{_OPTION}) \(?(?:[A-L]|[b-l]|a(?! \w{{4}})|(?<=s )[1-9]|(?<!answer )[1-9])\b(?![.,]\d)"
    rf"|(?i:\b(?:first|second|third|last|previous|next)(?: two| three)? (?:option|choice)s?\b)"
)
_MAYBE_BY_PLACE = re.compile(
    rf"(?i)\b(?:above|below|former|latter|preceding|foregoing|following)(?: {_VERDICT})*\W*$"
    rf"|\b(?:above|preceding|previous) (?:{_OPTION}|statements?|two|three)\b"
    r"|\b(?:first|last) (?:two|three)\b|\bfirst and (?:the )?(?:second|third|last)\b"
    rf"|^(?=.*\b(?:both|neither|only|statements?)\b|.*\(\d\))(?:{_LINK}|\b[1-9]\b)+$"
)
_ALL_THE_REST = re.compile(
    r"(?i)(?:(?:all|both|neither|either|none(?= )|any(?= ))"
    r"(?: (?:of|the|these|those|them|one|two|three|four|above|others?|listed|given|preceding"
    rf"|previous|foregoing|statements?|{_OPTION}|{_VERDICT}))*"
    r"|(?:all|both|neither|either|none|any|one|two|some) of the (?:\w+ )?above\b.*)\W*"
)


def rank(choice: str) -> int:
    """0 for most choices; 1 for "All of the above", which follows them; 2 for "None of these"."""
    words = _words(choice)
    if not _ALL_THE_REST.fullmatch(words):
        return 0
    return 2 if words.casefold().startswith("n") else 1


def keeps_order(choices: Sequence[str], wording: str) -> bool:
    """Whether any choice may name others. Keeping an order does no harm, so a doubt is enough."""
    lettered = _lettered(choices)
    names = _names(choices, wording)
    return (
        naming_others(choices, wording) is not None
        or any(rank(choice) or _MAYBE_BY_PLACE.search(_words(choice)) for choice in choices)
        or any(
            CHOICE_LETTERS[index] not in letters or not letters <= names
            for index, letters in lettered.items()
        )
    )


def naming_others(choices: Sequence[str], wording: str) -> str | None:
    """A choice that names others by letter or place. Letters that `wording` uses name things."""
    names = _names(choices, wording)
    by_letter = (choices[i] for i, letters in _lettered(choices).items() if not letters <= names)
    by_label = (
        choice
        for choice in choices
        if (found := _BY_LABEL.search(_words(choice)))
        and found[0].casefold() not in wording.casefold()
        and not all(_BY_LABEL.search(other) or rank(other) for other in choices)
    )
    return next(by_letter, None) or next(by_label, None)


def _lettered(choices: Sequence[str]) -> dict[int, set[str]]:
    """The letters in each choice such as "A and C only", if there are choices for them to name."""
    labels = set(CHOICE_LETTERS[: len(choices)])
    letters = dict(enumerate(map(_letters, choices)))
    found = {index: own for index, own in letters.items() if own and own <= labels}
    plain = sum(i not in found and c not in labels and not rank(c) for i, c in enumerate(choices))
    has_enough = plain >= min(2, max(map(len, found.values()), default=0))
    return found if has_enough and len(choices) == len(labels) else {}


def _letters(choice: str) -> set[str]:
    words = _words(choice)
    if _ONLY_LETTERS.fullmatch(words):
        # "B" alone is a name, and "a + b" is a sum.
        is_phrase = re.search(r"[A-Za-z]{2}|[,&]|^\(\w\)|[A-Z] ?[+/] ?[A-Z]", words)
        return set(re.findall(_LABEL, words.upper())) if is_phrase else set()
    opening = _OPENS_WITH_LETTERS.match(words)
    letters = set(re.findall(_LABEL, opening[0].upper())) if opening else set()
    return letters if len(letters) > 1 or re.match(r"(?i)(the )?same as", words) else set()


def _names(choices: Sequence[str], wording: str) -> set[str]:
    """The letters that stand for points, models and the like."""
    text = " . ".join([wording, *(choice for choice in choices if not _letters(choice))])
    letters = set(re.findall(r"\b[A-Z]\b", text))
    # Without a B, "A sample" starts with an article.
    if "B" not in letters and not re.search(r"[\w,] \$?A\b", text):
        letters.discard("A")
    for first, last in re.findall(r"\b([A-Z])(?: to |[–-])([A-Z])\b", text):
        letters.update(map(chr, range(ord(first), ord(last) + 1)))
    return letters


def _words(choice: str) -> str:
    return " ".join(re.sub("[*_\"'“”‘’]", "", choice).split())
