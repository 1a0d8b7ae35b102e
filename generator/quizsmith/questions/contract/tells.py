"""Wording that tells a student the answer: hedges and absolutes, and items that echo a choice."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from quizsmith.questions.contract.spread import CAN_BE_GUESSED
from quizsmith.record.question import DrawnQuestion, Part, indexes

HEDGE_RULE = '"hedged statements are true, absolute ones false"'
MOST_OVER_A_BANK = 0.55
_ENOUGH_FOR_A_BANK = 100
_MOST_IN_A_QUESTION = 0.75
_ENOUGH_FOR_A_QUESTION = 4
_MOST_ECHOES_RIGHT = 0.5
_ENOUGH_ECHOES = 2

_HEDGE = re.compile(
    r"\b(can|could|may|might|often|usually|sometimes|typically|generally|tends?|likely|need not"
    r"|not always|not necessarily)\b",
    re.IGNORECASE,
)
_ABSOLUTE = re.compile(
    r"(?<!not )\b(always|never|only|every|all|any|none|must|cannot|exactly|guarantee[sd]?"
    r"|necessarily|impossible|whatever|proves?)\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"[a-z]{3,}")
_STEM_LENGTH = 5
_SMALL_WORDS = _WORD.findall(
    "all and any are but can does each for from had has have how into its may more most much not "
    "one only other same than that the their them then there these they this two was were what "
    "when which will with would"
)


@dataclass(frozen=True)
class Tally:
    """How many statements a way of guessing applies to, and for how many it is right."""

    right: int = 0
    of: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.right + other.right, self.of + other.of)

    @property
    def share(self) -> float:
        return self.right / self.of if self.of else 0

    @property
    def is_too_good_for_a_bank(self) -> bool:
        return self.of >= _ENOUGH_FOR_A_BANK and self.share >= MOST_OVER_A_BANK


class Tells:
    """Each statement or item counts once, however often it is drawn."""

    def __init__(self) -> None:
        self._hedge_wins: dict[str, bool] = {}
        self._echoes: dict[str, dict[str, tuple[bool, str]]] = {}

    def add(self, drawn: DrawnQuestion) -> None:
        for part in drawn.parts:
            for text, is_true in _statements(part):
                is_hedged = bool(_HEDGE.search(text))
                if is_hedged != bool(_ABSOLUTE.search(text)):
                    self._hedge_wins[_without_numbers(text)] = is_hedged == is_true
            # Working names its choices, as in "Which is nearer, Ann or Ben?".
            for text, right in () if part.step else _items(part):
                if echo := _echo(text, part.choices):
                    found = self._echoes.setdefault(part.label, {})
                    found[_without_numbers(text)] = (echo[0] == right, echo[1])

    @property
    def hedges(self) -> Tally:
        return Tally(sum(self._hedge_wins.values()), len(self._hedge_wins))

    def faults(self) -> Iterator[str]:
        hedges = self.hedges
        if hedges.of >= _ENOUGH_FOR_A_QUESTION and hedges.share > _MOST_IN_A_QUESTION:
            yield (
                f"it {CAN_BE_GUESSED}: {HEDGE_RULE} is right for {hedges.right} of {hedges.of} "
                'statements. Write some false ones with "can" or "often", and some true ones '
                'with "always" or "only"'
            )
        for label, found in self._echoes.items():
            words = [word for is_right, word in found.values() if is_right]
            if len(words) >= _ENOUGH_ECHOES and len(words) > _MOST_ECHOES_RIGHT * len(found):
                quoted = ", ".join(f'"{word}"' for word in sorted(set(words)))
                yield (
                    f"part {label} {CAN_BE_GUESSED}: {len(words)} items echo a word of their "
                    f"answer ({quoted}). Reword them"
                )


def _without_numbers(text: str) -> str:
    return re.sub(r"[\d.,−-]+", "", text)


def _statements(part: Part) -> Iterator[tuple[str, bool]]:
    if part.kind == "multi":
        right = indexes(part.answer)
        yield from ((text, place in right) for place, text in enumerate(part.choices))
    elif sorted(choice.casefold() for choice in part.choices) == ["false", "true"]:
        yield from ((text, part.choices[at].casefold() == "true") for text, at in _items(part))


def _items(part: Part) -> list[tuple[str, int]]:
    """Each text for which a student picks one choice, with the right one."""
    if part.kind not in ("choice", "match"):
        return []
    return list(zip(part.items or [part.prompt], indexes(part.answer), strict=True))


def _echo(text: str, choices: Sequence[str]) -> tuple[int, str] | None:
    """The choice that shares most words of its own with the text, and one of those words."""
    said, stems = _stems(text), [_stems(choice) for choice in choices]
    shared = [
        [said[stem] for stem in own if stem in said and sum(stem in each for each in stems) == 1]
        for own in stems
    ]
    most = max(map(len, shared))
    best = [place for place, words in enumerate(shared) if len(words) == most]
    return (best[0], shared[best[0]][0]) if most and len(best) == 1 else None


def _stems(text: str) -> dict[str, str]:
    prose = re.sub(r"\$[^$]*\$|`[^`]*`", " ", text).casefold()
    words = (word for word in _WORD.findall(prose) if word not in _SMALL_WORDS)
    return {word.removesuffix("s")[:_STEM_LENGTH]: word for word in words}
