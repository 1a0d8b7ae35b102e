"""Settles which questions an exam asks: the same ones in every version."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import zip_longest

from quizsmith.exam.limits import MOST_QUESTIONS
from quizsmith.exam.spec import Entry, Spec
from quizsmith.questions.bank import Bank
from quizsmith.questions.printable import require_printable
from quizsmith.questions.question import Question
from quizsmith.questions.rewording import STEM, require_complete
from quizsmith.questions.toml.text import require_settable
from quizsmith.record.exam import Slot, Voice
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.streams import stream_key


def choose(
    spec: Spec,
    source: str,
    bank: Bank,
    seed: str,
    earlier: Sequence[Slot],
    avoided: Collection[str] = (),
) -> list[Slot]:
    """A topic's picks follow from the seed, but those of an `earlier` build come first."""
    with _at(f"{source}, not_taught"):
        taken = {entry.id for entry in spec.question if entry.id} | not_taught(spec, bank)
    kept = {slot.id for slot in earlier if slot.by_topic}
    seen: Counter[str] = Counter()
    slots: list[Slot] = []
    section = ""
    own = {question.id for question in bank.own_questions}
    with _at(f"{source}, symbols"):
        for symbol in spec.symbols.values():
            require_settable(f"${symbol}$", "")
    for number, entry in enumerate(spec.question, start=1):
        section = section if entry.section is None else entry.section
        with _at(f"{source}, question {number}"):
            ids = _ids(entry, bank, seed, taken, kept, avoided)
            voice = _voice(spec, entry, bank)
        taken.update(ids)
        for id in ids:
            slot = Slot(
                id=id,
                occurrence=seen[id],
                position=len(slots),
                section=section,
                by_topic=entry.topic is not None,
                parts=entry.part_labels,
                as_choices=entry.format == "choice",
                options=entry.options,
                points=entry.points,
                voice=replace(voice, spelling="uk") if id in own else voice,
            )
            if slot.parts or slot.options:
                with _at(f"{source}, question {number}"):
                    bank.question(id).draw(seed, options=slot.options).record(slot.parts)
            slots.append(slot)
            seen[id] += 1
    return slots


def fill_time(
    topics: Sequence[str], minutes: float, bank: Bank, seed: str, earlier: Sequence[Slot]
) -> Spec:
    """A spec that takes from each topic in turn, and comes as near to `minutes` as it can."""
    kept = {slot.id for slot in earlier}
    names = list(dict.fromkeys(bank.topic(name).name for name in topics))
    ranked = [_ranked(bank.in_topic(name), seed, kept) for name in names]
    in_turn = [question for turn in zip_longest(*ranked) for question in turn if question]

    # For each total time, the most wanted set of questions that takes it.
    sets: dict[float, tuple[int, ...]] = {0: ()}

    def merit(picks: tuple[int, ...]) -> tuple[int, int, list[int]]:
        covered = len({in_turn[index].topic for index in picks})
        return covered, sum(in_turn[index].id in kept for index in picks), [-i for i in picks]

    for index, question in enumerate(in_turn):
        for total, picks in list(sets.items()):
            if (longer := total + question.minutes) <= minutes:
                sets[longer] = max(sets.get(longer, ()), (*picks, index), key=merit)
    best = max(sets, key=lambda total: (merit(sets[total])[0], total))
    if not sets[best]:
        shortest = min(question.minutes for question in in_turn)
        raise InputError(
            f"no question fits in {minutes:g} minutes.", f"The shortest takes {shortest:g}."
        )
    picked = {in_turn[index].id for index in sets[best][:MOST_QUESTIONS]}
    ordered = [q.id for name in names for q in bank.in_topic(name) if q.id in picked]
    titles = [bank.topic(name).title for name in names]
    return Spec(
        title=f"Quiz: {', '.join(titles)}" if len(titles) <= 3 else "Quiz",
        minutes=minutes,
        question=[Entry(id=id) for id in ordered],
    )


def candidates(entry: Entry, bank: Bank) -> list[Question]:
    """Every question that the entry could stand for."""
    if entry.id:
        return [bank.question(entry.id)]
    pool = [q for q in bank.in_topic(entry.topic or "") if q.level in (entry.level or [q.level])]
    pool = [q for q in pool if entry.options.keys() <= q.options.keys()]
    full_ids = (name if "." in name else f"{entry.topic}.{name}" for name in entry.exclude)
    excluded = {bank.question(id).id for id in full_ids}
    return [question for question in pool if question.id not in excluded]


def not_taught(spec: Spec, bank: Bank) -> set[str]:
    """A question that the spec asks by its id counts as taught."""
    asked = {(entry.id or "").casefold() for entry in spec.question}
    return {bank.question(id).id for id in spec.not_taught} - asked


def exam_voice(spec: Spec) -> Voice:
    """What applies to every built-in question, and to the formula sheet."""
    return Voice(symbols=tuple(spec.symbols.items()), spelling=spec.spelling or spec.usual_spelling)


def _voice(spec: Spec, entry: Entry, bank: Bank) -> Voice:
    wording = {label.strip("()"): text.strip() for label, text in entry.wording.items()}
    wording |= {STEM: entry.prompt.strip()} if entry.prompt.strip() else {}
    for text in filter(None, (entry.before, entry.after, *wording.values())):
        require_printable(text)
        require_settable(text, "")
    if "{{ " in entry.before + entry.after:
        raise InputError("before and after take no {{ values }}.", "Put those in prompt.")
    if entry.id and wording:
        require_complete(bank.question(entry.id), entry.options, wording)
    return replace(
        exam_voice(spec),
        before=entry.before.strip(),
        after=entry.after.strip(),
        wording=tuple(sorted(wording.items())),
    )


def _ids(
    entry: Entry,
    bank: Bank,
    seed: str,
    taken: Collection[str],
    kept: Collection[str],
    avoided: Collection[str],
) -> list[str]:
    if entry.id:
        return [bank.question(entry.id).id] * entry.count
    free = [question for question in candidates(entry, bank) if question.id not in taken]
    if len(free) < entry.count:
        at_level = f" at level {' or '.join(entry.level)}" * bool(entry.level)
        at_level += f" with the option {' and '.join(entry.options)}" * bool(entry.options)
        raise InputError(
            f'count is {entry.count}, but "{entry.topic}" has {len(free)} left{at_level} that '
            "the spec neither excludes nor asks elsewhere.",
            "Lower the count, or repeat a question by its id.",
        )
    picked = _ranked(free, seed, kept, avoided)[: entry.count]
    return [question.id for question in free if question in picked]


def _ranked(
    questions: Iterable[Question], seed: str, kept: Collection[str], avoided: Collection[str] = ()
) -> list[Question]:
    return sorted(
        questions, key=lambda q: (q.id not in kept, q.id in avoided, stream_key(seed, "pick", q.id))
    )


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except InputError as fault:
        raise fault.at("", place) from None
