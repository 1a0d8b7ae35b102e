"""The folder of a build, which changes only once the whole build is ready."""

import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from quizsmith.errors import InputError
from quizsmith.exchange.sheet import read_sheet
from quizsmith.publish.interrupts import interrupts_held
from quizsmith.record.exam import Seat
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


def earlier_build(folder: Path) -> list[str]:
    """The files that a build wrote there, which another may replace."""
    record = folder / RECORD_NAME
    ours = build_files(read_record(record).versions) if record.exists() else []
    if ours and _has_entries(folder / RESPONSES):
        raise InputError(
            f"{folder / RESPONSES} has been filled in, and would be lost. Move it, or choose "
            "another --out."
        )
    return ours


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
    ) -> None:
        """`force` is None for a command that has no --force. A default folder takes a suffix."""
        self._wanted = folder
        self._is_default = is_default and not force
        self.folder = unused(folder) if self._is_default else folder
        self._files = files
        self._replaced: list[str] = []
        with _as_advice(self.folder):
            if self.folder.exists() and any(self.folder.iterdir()):
                self._replaced = self._replaceable(force, earlier)
            nearest = next(p for p in (self.folder, *self.folder.absolute().parents) if p.exists())
            for place in (nearest, *self.folder.glob("papers"), *self.folder.glob("keys")):
                Path(tempfile.mkdtemp(dir=place)).rmdir()

    @classmethod
    def within(cls, folder: Path, files: Sequence[str]) -> "Destination":
        """To replace some files of a build, and leave the rest."""
        return cls(folder, files, force=True, earlier=lambda _: files)

    @contextmanager
    def staging(self) -> Iterator[Path]:
        """A private folder to build in. It is moved into place if all goes well."""
        with _as_advice(self.folder), tempfile.TemporaryDirectory(prefix="quizsmith-") as scratch:
            yield Path(scratch)
            self._commit(Path(scratch))

    def _replaceable(
        self, force: bool | None, earlier: Callable[[Path], Sequence[str]]
    ) -> list[str]:
        if not force:
            remedy = "" if force is None else ", or add --force to replace what quizsmith wrote"
            raise InputError(f"{self.folder} is already in use. Choose another --out{remedy}.")
        ours = list(earlier(self.folder))
        for name in sorted(set(self._files) - set(ours)):
            if (self.folder / name).exists():
                raise InputError(
                    f"{self.folder / name} is in the way, and nothing there shows that quizsmith "
                    "wrote it. Move it, or choose another --out."
                )
        return ours

    def _commit(self, scratch: Path) -> None:
        if self._is_default:
            # Another build may have taken the name meanwhile.
            self.folder = unused(self._wanted)
        is_new = not self.folder.exists()
        home = self.folder.parent if is_new else self.folder
        home.mkdir(parents=True, exist_ok=True)
        # Copied next door first, so that only renaming remains: it is quick, and can be undone.
        nearby = Path(tempfile.mkdtemp(prefix=".quizsmith-", dir=home))
        try:
            for name in self._files:
                (nearby / "new" / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.move(scratch / name, nearby / "new" / name)
            with interrupts_held():
                if is_new:
                    (nearby / "new").rename(self.folder)
                else:
                    self._swap(nearby)
                shutil.rmtree(nearby)
        finally:
            # If even undoing failed, the earlier build's files are still in there.
            if not any(path.is_file() for path in nearby.glob("old/**/*")):
                shutil.rmtree(nearby, ignore_errors=True)

    def _swap(self, nearby: Path) -> None:
        present = [name for name in reversed(self._replaced) if (self.folder / name).exists()]
        moves = [(self.folder / name, nearby / "old" / name) for name in present]
        moves += [(nearby / "new" / name, self.folder / name) for name in self._files]
        done: list[tuple[Path, Path]] = []
        try:
            for source, target in moves:
                if target.exists():
                    raise FileExistsError(0, f"{target} appeared during the build")
                target.parent.mkdir(parents=True, exist_ok=True)
                source.rename(target)
                done.append((source, target))
        except OSError:
            for source, target in reversed(done):
                target.rename(source)
            raise


def write_file(path: Path, data: bytes) -> None:
    """Write one file, whole or not at all."""
    partial = path.with_name(f".{path.name}.partial")
    with _as_advice(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.write_bytes(data)
            partial.replace(path)
        finally:
            with suppress(OSError):
                partial.unlink()


def _has_entries(responses: Path) -> bool:
    """Whether anything has been typed beyond the id, name and version that a build writes."""
    return responses.exists() and any(
        any(row.cells[3:]) for row in read_sheet(str(responses)).rows[1:]
    )


def unused(path: Path, suffix: str = "") -> Path:
    """`path`, or if that is taken, `path` with a number before its `suffix`."""
    stem = path.name.removesuffix(suffix)
    names = (path.with_name(f"{stem}-{n}{suffix}") if n > 1 else path for n in count(1))
    return next(name for name in names if not name.exists())


@contextmanager
def _as_advice(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise InputError(
            f"{path}: cannot write there: {fault.strerror or fault}. Close any of its files that "
            "are open, or choose a place that you can write to."
        ) from None
