"""What a student has answered, in SQLite. Only answers are stored; all else is worked from them."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import astuple, dataclass, replace

from quizsmith.runtime.errors import InputError
from quizsmith.runtime.home import home

SCHEMA = 1

_APPLICATION = int.from_bytes(b"qzsm")
_TABLE = """
    CREATE TABLE answers (
        attempt TEXT NOT NULL, part TEXT NOT NULL, question TEXT NOT NULL, time REAL NOT NULL,
        outcome TEXT NOT NULL, mistake TEXT, tries INTEGER NOT NULL, hints INTEGER NOT NULL,
        PRIMARY KEY (attempt, part)
    ) STRICT
"""
# A table of its own, which a history of this schema may lack.
_LENGTHS = "CREATE TABLE IF NOT EXISTS lengths (attempt TEXT PRIMARY KEY, parts INTEGER) STRICT"


@dataclass(frozen=True)
class Answered:
    """One part of one attempt at a question, as it stood after the latest try."""

    attempt: str
    part: str
    question: str
    time: float
    """Seconds since 1970."""
    outcome: str
    mistake: str | None
    """The first that was named, even if a second try put it right."""
    tries: int
    hints: int
    parts: int = 0
    """How many parts the question had, answered or not; 0 if that is not known."""


class History:
    def __init__(self) -> None:
        self.path = home() / "history.sqlite"

    def answers(self) -> list[Answered]:
        """The oldest first."""
        if not self.path.exists():
            return []
        with self._opened() as database:
            if self._is_new(database):
                return []
            if database.execute("PRAGMA quick_check").fetchone()[0] != "ok":
                raise sqlite3.DatabaseError("its pages are corrupt")
            rows = database.execute("SELECT * FROM answers ORDER BY time").fetchall()
            has_lengths = database.execute("PRAGMA table_info(lengths)").fetchall()
            lengths = dict(database.execute("SELECT * FROM lengths")) if has_lengths else {}
            return [replace(Answered(*row), parts=lengths.get(row[0], 0)) for row in rows]

    def prepare(self) -> None:
        """Make the file if need be, so that an unwritable place fails before any work is done."""
        with self._opened() as database:
            database.execute("BEGIN IMMEDIATE")
            if self._is_new(database):
                database.execute(_TABLE)
                database.execute(f"PRAGMA application_id = {_APPLICATION}")
                database.execute(f"PRAGMA user_version = {SCHEMA}")
            database.execute(_LENGTHS)
            database.execute("COMMIT")

    def save(self, answered: Answered) -> None:
        *row, parts = astuple(answered)
        with self._opened() as database:
            database.execute("BEGIN IMMEDIATE")
            database.execute("REPLACE INTO answers VALUES (?,?,?,?,?,?,?,?)", row)
            database.execute("REPLACE INTO lengths VALUES (?,?)", (answered.attempt, parts))
            database.execute("COMMIT")

    def _is_new(self, database: sqlite3.Connection) -> bool:
        """Raises if the file is anything but empty or ours."""
        application, schema, tables = database.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_schema) "
            "FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if application == _APPLICATION and schema > SCHEMA:
            raise InputError(
                f"a newer quizsmith wrote this history (schema {schema}; this one reads up to "
                f"{SCHEMA}). It is left as it is.",
                "Upgrade quizsmith to use it.",
                file=self.path,
            )
        is_new = (application, schema, tables) == (0, 0, 0)
        if not is_new and (application, schema) != (_APPLICATION, SCHEMA):
            raise sqlite3.DatabaseError("it is not a quizsmith history")
        return is_new

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as database:
                yield database
        except (OSError, sqlite3.Error) as fault:
            is_damaged = type(fault) is sqlite3.DatabaseError or "no such" in str(fault)
            raise InputError(
                f"the history {'is damaged' if is_damaged else 'cannot be used'}: {fault}. "
                "It is left as it is.",
                "To start afresh, move it aside, or set QUIZSMITH_HOME to another folder.",
                file=self.path,
            ) from None
