"""Which questions a student's material covers. It must not show what an exam will ask."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, get_args

from quizsmith.questions.bank import Bank
from quizsmith.questions.options import Settings
from quizsmith.record.crib import CribEntry
from quizsmith.record.exam import Paper
from quizsmith.record.question import DrawnQuestion
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.study.secrecy import clearance, kept_for_exams
from quizsmith.working.text import counted

if TYPE_CHECKING:
    from quizsmith.exam.spec import Spec


@dataclass(frozen=True)
class Exercise:
    bank: Bank
    id: str
    parts: tuple[str, ...] = ()
    as_choices: bool = False
    options: Settings = field(default_factory=dict)
    withheld: frozenset[str] = frozenset()
    """The wording of items that an exam can ask."""

    def draw(self, seed: str, number: int) -> DrawnQuestion:
        """From streams that no exam uses, whatever its seed."""
        question = self.bank.question(self.id).for_practice(self.withheld)
        posed = question.sample(seed, number, options=self.options)
        return posed.record(self.parts, as_choices=self.as_choices)


@dataclass(frozen=True)
class Scope:
    bank: Bank
    title: str
    paper: Paper
    exercises: dict[str, Exercise]
    """By id, in the bank's order."""
    secret: tuple[str, ...] = ()
    """The ids of the questions that are left out whole."""
    notes: tuple[str, ...] = ()
    """What is left out, and why."""
    crib_pages: int = 2

    @property
    def left_out(self) -> str:
        """For whoever makes the material. It must not go into it."""
        if not self.notes:
            return ""
        return "\n".join(
            [
                "Left out, to keep it for exams:",
                *(f"  {note}" for note in self.notes),
                "To let students see a question or an item, mark it practice = true in its file "
                "(in Python, practice=True).",
            ]
        )

    def require_exercises(self) -> None:
        if not self.exercises:
            remedy = f"Mark some, or add other topics.\n{self.left_out}"
            raise InputError("no question is left for students.", remedy)

    def on(self, paper: Paper | None) -> "Scope":
        """With another size of paper, if one is given."""
        if paper and paper not in get_args(Paper):
            raise InputError(f'no paper "{paper}".', suggestion(paper, get_args(Paper)))
        return replace(self, paper=paper or self.paper)

    def crib(self) -> list[CribEntry]:
        ids = {*self.exercises, *self.secret}
        topics = {id.partition(".")[0] for id in ids}
        others = (q.id for name in topics for q in self.bank.in_topic(name) if q.id not in ids)
        entries = self.bank.crib(topics, secret={*self.secret, *others})
        return [entry for entry in entries if not ids.isdisjoint(entry.questions)]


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
        return _cleared(Scope(bank, title, "letter", _whole(bank, names or list(bank.topics))))

    from quizsmith.exam.choosing import choose, not_taught

    slots = choose(spec, spec_name, bank, "", [])
    covered = {slot.id.partition(".")[0] for slot in slots}
    if strangers := [name for name in names if name not in covered]:
        raise InputError(
            f'{spec_name} has no questions on "{strangers[0]}".', "Leave out one or the other."
        )
    exercises = _whole(bank, names or list(covered))
    for id in not_taught(spec, bank):
        exercises.pop(id, None)
    if exact:
        asked = _asked(spec, bank)
        exercises = {id: asked[id] for id in exercises if id in asked}
    return _cleared(Scope(bank, spec.title, spec.paper, exercises, crib_pages=spec.crib_pages))


def _cleared(scope: Scope) -> Scope:
    """Without the questions, parts and items that an exam can ask word for word."""
    bank = scope.bank
    withheld, own = kept_for_exams(bank), {question.id for question in bank.own_questions}
    exercises, secret, notes = {}, [], []
    for id, exercise in scope.exercises.items():
        found = clearance(bank.question(id), exercise.options, withheld, is_own=id in own)
        asked = exercise.parts or found.parts
        lost = {label: found.left_out[label] for label in asked if label in found.left_out}
        kept = tuple(label for label in asked if label not in lost)
        if lost and not kept:
            secret.append(id)
            notes.append(f"{id}: {'; '.join(dict.fromkeys(lost.values()))}.")
            continue
        exercises[id] = replace(exercise, parts=kept if lost else exercise.parts, withheld=withheld)
        notes += [f"{id}, part {label}: {cause}." for label, cause in lost.items()]
        if found.shared:
            notes.append(f"{id}: {counted(found.shared, 'items')} that an exam can ask elsewhere.")
    return replace(scope, exercises=exercises, secret=tuple(secret), notes=tuple(notes))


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
