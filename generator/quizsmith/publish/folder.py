"""A folder of output, which changes only once all is ready, and loses nothing of the user's."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from quizsmith.errors import InputError
from quizsmith.exchange.responses import in_order, part_names
from quizsmith.exchange.spreadsheet import csv_writer
from quizsmith.publish.interrupts import interrupts_held
from quizsmith.publish.listing import LISTING, LOCK, digest, is_in_use, locked, read_listing
from quizsmith.record.exam import Exam, Seat
from quizsmith.record.storage import RECORD_NAME, read_record

PRINT, ANSWERS, MARKING, RESPONSES = "print.pdf", "answers.csv", "marking.pdf", "responses.csv"


def paper(seat: Seat) -> str:
    return f"papers/{seat.label}.pdf"


def key(seat: Seat) -> str:
    return f"keys/{seat.variant}.pdf"


def marking_files(seats: Sequence[Seat]) -> list[str]:
    return [*dict.fromkeys(map(key, seats)), ANSWERS, MARKING]


def printed_files(seats: Sequence[Seat]) -> list[str]:
    return [*map(paper, seats), PRINT, *marking_files(seats)]


def build_files(seats: Sequence[Seat]) -> list[str]:
    """The record comes first, so that no page is ever without it."""
    return [RECORD_NAME, *printed_files(seats), RESPONSES]


def write_blank_responses(
    path: Path, seats: Sequence[Seat], parts: Iterable[str], codes: Sequence[str]
) -> None:
    """Without `codes`, it is the table that a folder with no list was given."""
    columns = in_order(list(parts))
    with csv_writer(path, ["id", "name", "version", *columns, *["code"] * bool(codes)]) as write:
        for index, seat in enumerate(seats):
            who = (seat.student.id, seat.student.name) if seat.student else ("", "")
            write([[*who, seat.label, *[""] * len(columns), *codes[index : index + 1]]])


def earlier_build(folder: Path) -> list[str]:
    """The files that the record implies, for a folder with no list of them."""
    if not (folder / RECORD_NAME).exists():
        return []
    versions = read_record(folder).versions
    parts = {name for version in versions for name in part_names(version)}
    with tempfile.TemporaryDirectory(prefix="quizsmith-") as scratch:
        blank = Path(scratch, RESPONSES)
        for codes in ([], [version.code for version in versions]):
            write_blank_responses(blank, versions, parts, codes)
            if digest(blank) == digest(folder / RESPONSES):
                return build_files(versions)
    return [RECORD_NAME, *printed_files(versions)]


class Destination:
    """Checked on creation, so that a build which could not be saved never starts."""

    def __init__(
        self,
        folder: Path,
        files: Sequence[str],
        *,
        force: bool | None,
        is_default: bool = False,
        earlier: Callable[[Path], Sequence[str]] = earlier_build,
        carried: tuple[Path, Exam] | None = None,
        keeps_rest: bool = False,
    ) -> None:
        """`force` is None for a command that has no --force. A default folder takes a suffix.

        `earlier` names the command's own files in a folder that has no list of them. `carried` is
        the record that the new one is made from, and where it was read. With `keeps_rest`, only
        `files` are replaced.
        """
        self._wanted = folder
        self._is_default = is_default and not force
        self.folder = unused(folder) if self._is_default else folder
        self._files = files
        self._keeps_rest = keeps_rest
        self._command = "build" if RECORD_NAME in files else "reprint" if PRINT in files else "mark"
        self._ours: dict[str, str] = {}
        with as_advice(self.folder):
            if is_in_use(self.folder):
                if not force:
                    remedy = ", or add --force to replace what quizsmith wrote" * (force is False)
                    raise InputError(
                        f"{self.folder} is already in use. Choose another --out{remedy}."
                    )
                self._ours = self._written(earlier)
                self._claim_record(carried)
                self._require_clear()
            nearest = next(p for p in (self.folder, *self.folder.absolute().parents) if p.exists())
            for place in (nearest, *self.folder.glob("papers"), *self.folder.glob("keys")):
                Path(tempfile.mkdtemp(prefix=".quizsmith-", dir=place)).rmdir()

    @contextmanager
    def staging(self) -> Iterator[Path]:
        """A private folder to build in. It is moved into place if all goes well."""
        with as_advice(self.folder), tempfile.TemporaryDirectory(prefix="quizsmith-") as scratch:
            yield Path(scratch)
            self._commit(Path(scratch))

    def _written(self, earlier: Callable[[Path], Sequence[str]]) -> dict[str, str]:
        listing = read_listing(self.folder)
        if listing.is_complete or self._command in listing.written:
            return listing.written.get(self._command, {})
        return _digests(self.folder, earlier(self.folder))

    def _claim_record(self, carried: tuple[Path, Exam] | None) -> None:
        """A record may go if the new one is made from it, or else if it holds no rulings."""
        found = _digests(self.folder, [RECORD_NAME]) if RECORD_NAME in self._files else {}
        if not found or not (carried or found.items() <= self._ours.items()):
            return
        record = self.folder / RECORD_NAME
        present, (source, basis) = read_record(record), carried or (None, None)
        if present == basis:
            self._ours |= found
        elif source and source.resolve() in (record.resolve(), self.folder.resolve()):
            raise _overtaken(record)
        elif not set(present.amendments) <= set(basis.amendments if basis else ()):
            raise InputError(
                f"{record} has amendments that would be lost. Keep them with --from {record}, or "
                "choose another --out."
            )

    def _require_clear(self) -> None:
        for name in self._files:
            path = self.folder / name
            if path.exists() and digest(path) != self._ours.get(name, ""):
                cause = "is in the way, and nothing there shows that this command wrote it"
                if name == RESPONSES and RECORD_NAME in self._ours:
                    cause = "has been filled in or changed, and would be lost"
                elif name in self._ours:
                    cause = "has been changed since quizsmith wrote it, and would be lost"
                otherwise = "" if self._keeps_rest else ", or choose another --out"
                raise InputError(f"{path} {cause}. Move or rename it{otherwise}.")

    def _commit(self, scratch: Path) -> None:
        if self._is_default:
            # Another build may have taken the name meanwhile.
            self.folder = unused(self._wanted)
        is_new = not self.folder.exists()
        home = self.folder.parent if is_new else self.folder
        home.mkdir(parents=True, exist_ok=True)
        # Copied next door first, so that only renaming remains: it is quick, and can be undone.
        nearby = Path(tempfile.mkdtemp(prefix=".quizsmith-", dir=home))
        new = nearby / "new"
        try:
            for name in self._files:
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.move(scratch / name, new / name)
            written = (self._ours if self._keeps_rest else {}) | _digests(new, self._files)
            with nullcontext() if is_new else locked(self.folder), interrupts_held():
                listing = read_listing(self.folder)
                replace(listing, written=listing.written | {self._command: written}).save(new)
                if is_new:
                    (new / LOCK).touch()
                    new.rename(self.folder)
                else:
                    self._swap(nearby)
                shutil.rmtree(nearby)
        finally:
            # If even undoing failed, the earlier build's files are still in there.
            if not any(path.is_file() for path in nearby.glob("old/**/*")):
                shutil.rmtree(nearby, ignore_errors=True)

    def _swap(self, nearby: Path) -> None:
        """A file is checked once it is out of reach, so that not even a late save is lost."""
        done: list[tuple[Path, Path]] = []

        def move(source: Path, target: Path) -> None:
            if target.exists():
                raise _overtaken(target)
            target.parent.mkdir(parents=True, exist_ok=True)
            source.rename(target)
            done.append((source, target))

        stale = [] if self._keeps_rest else [n for n in self._ours if n not in self._files]
        unchanged = _digests(self.folder, stale).items() & self._ours.items()
        try:
            for name in [*sorted(name for name, _ in unchanged), *reversed(self._files), LISTING]:
                path, aside = self.folder / name, nearby / "old" / name
                if path.exists():
                    move(path, aside)
                    if name != LISTING and digest(aside) != self._ours.get(name, ""):
                        raise _overtaken(path)
            for name in [LISTING, *self._files]:
                move(nearby / "new" / name, self.folder / name)
        except (OSError, InputError):
            for source, target in reversed(done):
                target.rename(unused(source, source.suffix))
            raise


def write_file(path: Path, data: bytes) -> None:
    """Write one file, whole or not at all."""
    partial = path.with_name(f".{path.name}.partial")
    with as_advice(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            with suppress(OSError):
                partial.unlink()


def _digests(folder: Path, names: Iterable[str]) -> dict[str, str]:
    return {name: found for name in names if (found := digest(folder / name))}


def _overtaken(path: Path) -> InputError:
    return InputError(
        f"{path} was saved while this command ran, so nothing was replaced. Run the command again."
    )


def unused(path: Path, suffix: str = "") -> Path:
    """`path`, or if that is taken, `path` with a number before its `suffix`."""
    stem = path.name.removesuffix(suffix)
    names = (path.with_name(f"{stem}-{n}{suffix}") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def as_advice(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise InputError(
            f"{path}: cannot write there: {fault.strerror or fault}. Close any of its files that "
            "are open, or choose a place that you can write to."
        ) from None
