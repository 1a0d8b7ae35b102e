"""Opens what a student's material covers, and the history that steers it."""

import secrets
from datetime import UTC, datetime

from quizsmith.app.opening import Folders, Names, listed, open_bank, open_spec
from quizsmith.runtime.errors import InputError, setting
from quizsmith.runtime.reading import Location
from quizsmith.study.history import History
from quizsmith.study.schedule import Schedule
from quizsmith.study.scope import Scope, scope_of


def open_scope(spec: Location | None, topics: Names, exact: bool, banks: Folders) -> Scope:
    if exact and not spec:
        raise InputError(f"{setting('exact', True)} needs a SPEC.")
    _, read, bank = open_spec(spec, banks) if spec else (None, None, open_bank(banks))
    return scope_of(bank, read, str(spec or ""), listed(topics), exact=exact)


def own_schedule(weak: bool) -> tuple[Schedule, list[str]]:
    """From the student's history if `weak`, and otherwise from none; with any warning."""
    answers = History().answers() if weak else []
    lack = f"there is no history yet for {setting('weak', True)} to use: a drill makes one."
    return Schedule(answers, datetime.now(UTC)), [lack] if weak and not answers else []


def seed_or_fresh(seed: str | int | None) -> str:
    return secrets.token_hex() if seed in (None, "") else str(seed)
