"""A ready-made exam as a spec to edit, with every question named."""

import json
from dataclasses import replace

from quizsmith.exam.planning import Order, minutes_needed, plan_exam, settle_seed
from quizsmith.exam.seating import Seating
from quizsmith.exam.spec import read_spec
from quizsmith.questions.bank import built_in, ready_made_exams
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.working.text import counted

_PICKING = {"id", "topic", "count", "exclude", "level"}


def editable_copy(name: str) -> str:
    """Each topic's questions are picked afresh."""
    exams, bank = ready_made_exams(), built_in()
    if not (path := exams.get(name.casefold().removesuffix(".toml"))):
        raise InputError(f'no ready-made exam "{name}".', suggestion(name, exams))
    spec = read_spec(path)
    _, (plan,) = plan_exam(Order(spec, name, bank, settle_seed(None, None, None)), Seating(1))
    lines = [
        f"# A copy of the ready-made {path.stem}. Change, move or delete any question.",
        "# `quizsmith list` shows every question, and `quizsmith show ID` a worked sample of one.",
        "",
        *_assignments(spec.model_dump(exclude_unset=True, exclude={"question"})),
    ]
    picks = [(entry, place) for entry in spec.question for place in range(entry.count)]
    for (entry, place), slot in zip(picks, plan.slots, strict=True):
        own = entry.model_dump(exclude_unset=True, exclude=_PICKING)
        section = own.pop("section", None)
        minutes = counted(minutes_needed(replace(plan, slots=(slot,))), "minutes")
        lines += [
            "",
            "[[question]]",
            *_assignments({"section": section} if section and not place else {}),
            f'id = "{slot.id}"   # {bank.question(slot.id).title}, {minutes}',
            *_assignments(own),
        ]
    return "\n".join(lines) + "\n"


def _assignments(table: dict[str, object]) -> list[str]:
    return [f"{key} = {_toml(value)}" for key, value in table.items()]


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_assignments(value))} }}"
    return f"{value:g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False)
