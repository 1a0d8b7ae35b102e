"""Shares out the stories among a paper's questions, so that none comes more than twice."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from quizsmith.exam.edits import Identity
from quizsmith.runtime.streams import stream_key

MOST_TELLINGS = 2


def cast(
    offers: Mapping[Identity, Sequence[str]], told: Iterable[str], *stream: str
) -> dict[Identity, str]:
    """A story for each question, from those that it offers. The paper has some `told` already.

    Each question has favourites of its own, and gives one up only when too many want it. So the
    order of the questions counts for nothing, and one more question seldom moves another.
    """
    used = Counter(told)
    chosen: dict[Identity, str] = {}
    ranked = {
        identity: sorted(stories, key=lambda story: stream_key(*stream, *identity, story))
        for identity, stories in offers.items()
        if stories
    }

    def give(identity: Identity, story: str) -> bool:
        if identity in chosen:
            used[chosen[identity]] -= 1
        chosen[identity] = story
        used[story] += 1
        return True

    def place(identity: Identity, tried: set[str]) -> bool:
        stories = [story for story in ranked[identity] if story not in tried]
        if free := [story for story in stories if used[story] < MOST_TELLINGS]:
            return give(identity, free[0])
        tried.update(stories)
        for story in stories:
            if any(place(rival, tried) for rival in list(chosen) if chosen[rival] == story):
                return give(identity, story)
        return False

    for identity in sorted(ranked, key=lambda one: (len(ranked[one]), stream_key(*stream, *one))):
        if not place(identity, set()):
            give(identity, min(ranked[identity], key=used.__getitem__))
    return chosen
