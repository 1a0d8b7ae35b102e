"""Reads an answer that is to be accepted too, and finds what it is in each version."""

import re
import unicodedata
from collections.abc import Mapping

from quizsmith.marking.judge import read_answer
from quizsmith.output.terminal.questions import inline
from quizsmith.record.exam import ExamQuestion
from quizsmith.record.question import CHOICE_LETTERS, Answer, Part, indexes
from quizsmith.runtime.errors import InputError, setting

Asked = tuple[ExamQuestion, Part]


def accepted(typed: str, asked: Mapping[str, Asked], named: str | None) -> dict[str, Answer]:
    """By variant. `named` is the one whose letters and numbers `typed` goes by."""
    place = setting("accept", typed)
    source = named or next(iter(asked))
    part = asked[source][1]
    is_clear = named is not None or len(asked) == 1
    if part.kind in ("number", "text"):
        answer = read_answer(part, typed, place)
        if is_clear:
            return {source: answer}
        if any(translated(answer, asked[source], other) is None for other in asked.values()):
            remedy = f"Name the one that this answer is for, as in {setting('version', source)}."
            raise InputError("each version has its own numbers.", remedy, place=place)
        return dict.fromkeys(asked, answer)
    candidates = [source] if is_clear else list(asked)
    by_text = {v: found for v in candidates if (found := _by_text(typed, asked[v][1])) is not None}
    if not is_clear:
        _require_one_meaning(typed, by_text, asked)
        return by_text
    if by_text:
        answer = by_text[source]
    else:
        try:
            answer = read_answer(part, typed, place)
        except InputError as fault:
            remedy = f"{fault.remedy} Or type the text of a choice: {_listed(part)}."
            raise InputError(fault.cause, remedy, place=place) from None
    elsewhere = {v: translated(answer, asked[source], other) for v, other in asked.items()}
    return {v: found for v, found in elsewhere.items() if found is not None} | {source: answer}


def translated(answer: Answer, source: Asked, target: Asked) -> Answer | None:
    """What `answer` is on another paper; None if it means nothing there."""
    (old_question, old), (new_question, new) = source, target
    if old.kind != new.kind:
        return None
    # A number, even as a choice, answers only the question that it was worked out for.
    if old.shown and (old_question.prompt, old.prompt, old.shown) != (
        new_question.prompt,
        new.prompt,
        new.shown,
    ):
        return None
    if old.kind == "number":
        return answer
    picks = [old.choices[index] for index in indexes(answer)]
    if not set(picks) <= set(new.choices):
        return None
    places = [new.choices.index(pick) for pick in picks]
    if old.kind == "choice":
        return places[0]
    if old.kind == "match":
        pairs = dict(zip(old.items, places, strict=True))
        return tuple(pairs[item] for item in new.items) if set(new.items) == set(pairs) else None
    if set(old.choices) != set(new.choices):
        return None
    return tuple(sorted(places) if old.kind == "multi" else places)


def _require_one_meaning(
    typed: str, by_text: Mapping[str, Answer], asked: Mapping[str, Asked]
) -> None:
    first = next(iter(by_text or asked))
    part = asked[first][1]
    if not by_text:
        cause = "a letter is another choice in each version"
        several = ", with ; between them" * (part.kind != "choice")
        raise InputError(
            f"{cause if _is_letters(typed, part) else 'no choice reads so'}.",
            f"Type the text that you mean{several}, or give letters and their paper, as in "
            f"{setting('version', first)}. Version {first} has {_listed(part)}.",
            place=setting("accept", typed),
        )
    if part.kind != "choice" and any(
        translated(by_text[first], asked[first], asked[variant]) != answer
        for variant, answer in by_text.items()
    ):
        raise InputError(
            "the versions list other things here, or in another order.",
            f"Name the paper that you are reading, as in {setting('version', first)}.",
            place=setting("accept", typed),
        )


def _by_text(typed: str, part: Part) -> Answer | None:
    """Several choices have semicolons or commas between them."""
    if _is_letters(typed, part):
        return None
    if part.kind == "choice":
        return _choice(typed, part)
    for pieces in ([typed], typed.split(";"), typed.split(",")):
        found = [_choice(piece, part) for piece in pieces]
        picks = tuple(index for index in found if index is not None)
        if len(picks) < len(found):
            continue
        if part.kind == "multi":
            return tuple(sorted(set(picks)))
        if part.kind == "order" and sorted(picks) == list(range(len(part.choices))):
            return picks
        if part.kind == "match" and len(picks) == len(part.items):
            return picks
    return None


def _is_letters(typed: str, part: Part) -> bool:
    words = re.findall(r"\w+", typed.upper())
    return bool(words) and set(words) <= set(CHOICE_LETTERS[: len(part.choices)])


def _choice(typed: str, part: Part) -> int | None:
    if typed.strip() in part.choices:
        return part.choices.index(typed.strip())
    wanted = _folded(typed)
    found = [i for i, c in enumerate(part.choices) if wanted in map(_folded, (c, inline(c).plain))]
    return found[0] if len(found) == 1 else None


def _folded(text: str) -> str:
    text = unicodedata.normalize("NFKC", text).casefold().translate(str.maketrans("−’", "-'"))
    return re.sub(r"[\s$`]", "", text).removesuffix(".")


def _listed(part: Part) -> str:
    pairs = zip(CHOICE_LETTERS, part.choices, strict=False)
    return ", ".join(f'{letter} "{inline(choice).plain}"' for letter, choice in pairs)
