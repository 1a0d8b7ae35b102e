"""Which questions a student's material covers. It must not show what an exam will ask."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from quizsmith.errors import InputError
from quizsmith.questions.bank import Bank
from quizsmith.questions.options import Settings
from quizsmith.record.exam import Paper
from quizsmith.record.question import DrawnQuestion

if TYPE_CHECKING:
    from quizsmith.exam.spec import Spec


@dataclass(frozen=True)
class Exercise:
    bank: Bank
    id: str
    parts: tuple[str, ...] = ()
    as_choices: bool = False
    options: Settings = field(default_factory=dict)

    def draw(self, seed: str, number: int) -> DrawnQuestion:
        """From streams that no exam uses, whatever its seed."""
        posed = self.bank.question(self.id).sample(seed, number, options=self.options)
        return posed.record(self.parts, as_choices=self.as_choices)


@dataclass(frozen=True)
class Scope:
    bank: Bank
    title: str
    paper: Paper
    exercises: dict[str, Exercise]
    """By id, in the bank's order."""

    @property
    def topics(self) -> list[str]:
        return list(dict.fromkeys(id.partition(".")[0] for id in self.exercises))


def scope_of(
    bank: Bank, spec: "Spec | None", spec_name: str, topics: Sequence[str], *, exact: bool
) -> Scope:
    """A spec's whole topics, or `exact`ly its questions; cut down to `topics` if both are given."""
    names = list(dict.fromkeys(bank.topic(name).name for name in topics))
    if spec is None:
        titles = [bank.topic(name).title for name in names]
        title = (
            ", ".join(titles) if 0 < len(titles) <= 3 else "Data mining and statistical learning"
        )
        return Scope(bank, title, "letter", _whole(bank, names or list(bank.topics)))

    from quizsmith.exam.choosing import choose

    slots = choose(spec, spec_name, bank, "", [])
    covered = {slot.id.partition(".")[0] for slot in slots}
    if strangers := [name for name in names if name not in covered]:
        raise InputError(
            f'{spec_name} has no questions on "{strangers[0]}". Leave out one or the other.'
        )
    exercises = _whole(bank, names or list(covered))
    if exact:
        asked = _asked(spec, bank)
        exercises = {id: asked[id] for id in exercises if id in asked}
    return Scope(bank, spec.title, spec.paper, exercises)


def _whole(bank: Bank, topics: Sequence[str]) -> dict[str, Exercise]:
    return {
        q.id: Exercise(bank, q.id)
        for name in bank.topics
        if name in topics
        for q in bank.in_topic(name)
    }


def _asked(spec: "Spec", bank: Bank) -> dict[str, Exercise]:
    """A topic's picks depend on the exam's seed, so it stands for all that it could pick."""
    from quizsmith.exam.choosing import candidates

    return {
        question.id: Exercise(
            bank, question.id, entry.part_labels, entry.format == "choice", entry.options
        )
        for entry in sorted(spec.question, key=lambda entry: entry.id is not None)
        for question in candidates(entry, bank)
    }
