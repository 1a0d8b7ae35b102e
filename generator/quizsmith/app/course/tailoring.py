"""What can be set about one question of an exam, and what a person's choices change in its spec."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizsmith.app.course.exam_draft import Draft
from quizsmith.app.course.spec_text import Changes
from quizsmith.exam.spec import Entry
from quizsmith.questions.question import Question
from quizsmith.questions.rewording import STEM, Wording, samples_of
from quizsmith.record.question import Part
from quizsmith.runtime.errors import InputError


@dataclass(frozen=True)
class Tailoring:
    entry: Entry
    question: Question
    parts: tuple[Part, ...]
    """All of them, asked or not."""
    usual: Wording

    def wording(self, label: str) -> str:
        own = {key.strip("()"): text for key, text in self.entry.wording.items()}
        return (self.entry.prompt if label == STEM else own.get(label)) or self.usual.texts[label]

    def option(self, name: str) -> str:
        own = {key.casefold(): value for key, value in self.entry.options.items()}
        return str(own.get(name.casefold(), "")).casefold()

    def with_parts(self, labels: Sequence[str]) -> Changes:
        if not labels:
            raise InputError("no part is ticked.", "Tick one, or remove the question.")
        return {"parts": None if len(labels) == len(self.parts) else list(labels)}

    def with_options(self, typed: Mapping[str, str]) -> Changes:
        """An empty one goes back to its default."""
        chosen = {
            name: next((value for value in option.values if str(value) == typed[name]), None)
            for name, option in self.question.options.items()
            if name in typed
        }
        return {"options": chosen}

    def with_wording(self, typed: Mapping[str, str]) -> Changes:
        """Only what differs from the usual wording is kept."""
        own = {
            label: typed[label] if typed[label] not in ("", usual.strip()) else None
            for label, usual in self.usual.texts.items()
            if label in typed
        }
        return ({STEM: own.pop(STEM)} if STEM in own else {}) | {"wording": own}


def tailoring(draft: Draft, index: int) -> Tailoring | None:
    """None for questions that are picked from a topic."""
    entry = draft.rows[index].entry
    if not entry.id:
        return None
    question = draft.bank.question(entry.id)
    parts = question.sample("parts", options=entry.options).record().parts
    return Tailoring(entry, question, parts, samples_of(question, entry.options)[0])
