"""A folder of output, which changes only once all is ready, and loses nothing of the user's."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from pathlib import Path

from quizsmith.app.course.locking import is_locked, require_unlocked
from quizsmith.marking.placing import student_key
from quizsmith.record.decisions import decision_files, read_decisions
from quizsmith.record.exam import Exam
from quizsmith.record.scans import read_pages
from quizsmith.record.storage import RECORD_NAME, read_record
from quizsmith.runtime.errors import InputError, setting
from quizsmith.runtime.listing import LISTING, LOCK, digest, is_in_use, locked, read_listing
from quizsmith.runtime.writing import as_advice, unused

EARLIER_RECORDS = ".earlier-records"


class Destination:
    """Checked on creation, so that a build which could not be saved never starts."""

    def __init__(
        self,
        command: str,
        folder: Path,
        files: Sequence[str],
        *,
        force: bool | None,
        is_default: bool = False,
        earlier: Callable[[Path], Sequence[str]] = lambda _: (),
        carried: tuple[Path, Exam] | None = None,
        keeps_rest: bool = False,
        spared: Sequence[str] = (),
    ) -> None:
        """`force` is None for a command that has none. A default folder takes a suffix.

        `earlier` names the command's own files in a folder that has no list of them. `carried` is
        the record that the new one is made from, and where it was read. With `keeps_rest`, only
        `files` are replaced. The `spared` files stay, even if this command wrote them.
        """
        self._wanted = folder
        self._is_default = is_default and not force
        self.folder = unused(folder) if self._is_default else folder
        self._files = list(files)
        self._keeps_rest = keeps_rest
        self._command = command
        self._ours: dict[str, str] = {}
        self.kept_record: Path | None = None
        """Where a record goes that the new one is not made from. Its papers may have been sat."""
        with as_advice(self.folder):
            if is_in_use(self.folder):
                if not force:
                    forcing = f", or add {setting('force', True)} to replace what quizsmith wrote"
                    remedy = f"Choose another {setting('out')}{forcing * (force is False)}."
                    raise InputError("it is already in use.", remedy, file=self.folder)
                self._ours = {n: d for n, d in self._written(earlier).items() if n not in spared}
                self._claim_record(carried)
                self._require_clear()
            nearest = next(p for p in (self.folder, *self.folder.absolute().parents) if p.exists())
            for place in (nearest, *self.folder.glob("papers"), *self.folder.glob("keys")):
                Path(tempfile.mkdtemp(prefix=".quizsmith-", dir=place)).rmdir()

    def add(self, files: Sequence[str]) -> None:
        """Files whose names were not known at the start."""
        self._files += files
        if not self._is_default:
            self._require_clear()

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
                "it has amendments that would be lost.",
                f"Keep them with {setting('earlier', record)}, or choose another {setting('out')}.",
                file=record,
            )
        else:
            self.kept_record = self.folder / EARLIER_RECORDS / f"{found[RECORD_NAME][:8]}.json"

    def _require_clear(self) -> None:
        for name in self._files:
            path = self.folder / name
            if path.exists() and digest(path) != self._ours.get(name, ""):
                cause = "is in the way, and nothing there shows that this command wrote it"
                if name == "responses.csv" and RECORD_NAME in self._ours:
                    cause = "has been filled in or changed, and would be lost"
                elif name in self._ours:
                    cause = "has been changed since quizsmith wrote it, and would be lost"
                otherwise = "" if self._keeps_rest else f", or choose another {setting('out')}"
                raise InputError(f"it {cause}.", f"Move or rename it{otherwise}.", file=path)

    def _commit(self, scratch: Path) -> None:
        if self._is_default:
            # Another build may have taken the name meanwhile.
            self.folder = unused(self._wanted)
        is_new = not self.folder.exists()
        if RECORD_NAME in self._files and not self._keeps_rest:
            _require_marked_papers_kept(self.folder, scratch)
            _require_handed_out_papers_kept(self.folder, scratch)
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
            with nullcontext() if is_new else locked(self.folder):
                listing = read_listing(self.folder)
                replace(listing, written=listing.written | {self._command: written}).save(new)
                if is_new:
                    (new / LOCK).touch()
                    new.rename(self.folder)
                else:
                    self._swap(nearby)
                    self._keep_record(nearby / "old" / RECORD_NAME)
                    self._remove_emptied_folders()
                shutil.rmtree(nearby)
        finally:
            # If even undoing failed, the earlier build's files are still in there.
            if not any(path.is_file() for path in nearby.glob("old/**/*")):
                shutil.rmtree(nearby, ignore_errors=True)

    def _remove_emptied_folders(self) -> None:
        folders = {folder for name in self._ours for folder in Path(name).parents[:-1]}
        for folder in sorted(folders, reverse=True):
            with suppress(OSError):  # It still holds something.
                (self.folder / folder).rmdir()

    def _keep_record(self, replaced: Path) -> None:
        if self.kept_record and digest(replaced) not in (None, digest(self.folder / RECORD_NAME)):
            self.kept_record.parent.mkdir(exist_ok=True)
            replaced.replace(self.kept_record)
        else:
            self.kept_record = None

    def _swap(self, nearby: Path) -> None:
        """A file is checked once it is out of reach, so that not even a late save is lost."""
        done: list[tuple[Path, Path]] = []

        def move(source: Path, target: Path) -> None:
            if target.exists():
                raise _overtaken(target)
            target.parent.mkdir(parents=True, exist_ok=True)
            done.append((source, target))
            source.rename(target)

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
        except BaseException:
            for source, target in reversed(done):
                if target.exists():
                    target.rename(unused(source, source.suffix))
            raise


def _require_marked_papers_kept(folder: Path, new: Path) -> None:
    """Scans and decisions mean nothing without the papers that they are of."""
    marked = {(page.label, page.code) for page in read_pages(folder) if page.status == "matched"}
    for path in decision_files(folder):
        marked |= {paper for one in read_decisions(path)[0] for paper in one.papers.items()}
    if not marked:
        return
    after = {(v.label, v.code): v.student for v in read_record(new).versions}
    changed = marked - after.keys()
    if (folder / RECORD_NAME).is_file():
        before = {(v.label, v.code): v.student for v in read_record(folder).versions}
        changed &= before.keys()
        for paper in marked & before.keys() & after.keys():
            was, will_be = before[paper], after[paper]
            if was and not (will_be and student_key(was) == student_key(will_be)):
                changed.add(paper)
    if changed:
        labels = sorted({label for label, _ in changed}, key=lambda label: (len(label), label))
        listed = ", ".join(labels[:10]) + ", …" * (len(labels) > 10)
        raise InputError(
            f"this build would change papers that have been scanned or marked: {listed}.",
            f"Choose another {setting('out')}.",
            file=folder,
        )


def _require_handed_out_papers_kept(folder: Path, new: Path) -> None:
    if is_locked(folder) and (folder / RECORD_NAME).is_file():
        before, after = read_record(folder), read_record(new)
        papers = {version.label: version for version in after.versions}
        if before.heading != after.heading or any(
            papers.get(v.label) != v for v in before.versions
        ):
            require_unlocked(folder)


def _digests(folder: Path, names: Iterable[str]) -> dict[str, str]:
    return {name: found for name in names if (found := digest(folder / name))}


def _overtaken(path: Path) -> InputError:
    return InputError(
        "it was saved while this command ran, so nothing was replaced.", "Run it again.", file=path
    )
