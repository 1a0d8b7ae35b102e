"""A user's folder as it was when it was opened, from which its Python is imported."""

import hashlib
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType

from quizsmith.runtime.tomlfile import LARGEST

_imported: dict[str, "Snapshot"] = {}


@dataclass(frozen=True)
class Snapshot:
    package: str
    """Named after what the folder holds, so that an edit makes a new package beside the old."""
    root: Path
    sources: dict[Path, bytes] = field(compare=False, repr=False)

    def module(self, names: Iterable[str]) -> ModuleType:
        _imported.setdefault(self.package, self)
        return import_module(".".join([self.package, *names]))


def snapshot_of(root: Path, paths: Iterable[Path]) -> Snapshot:
    """Other files count by their date, since a module may read them as it loads."""
    sources, dates = {}, []
    for path in map(Path.absolute, paths):
        with suppress(OSError):  # It is reported if the file is needed.
            status = path.stat()
            dates.append((path, status.st_mtime_ns))
            if path.suffix in (".py", ".toml") and path.is_file() and status.st_size <= LARGEST:
                sources[path] = path.read_bytes()
    digest = hashlib.sha256(ascii((dates, sources)).encode()).hexdigest()
    return Snapshot(f"quizsmith_bank_{digest[:16]}", root.absolute(), sources)


class _Loader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        """Never through bytecode, which is matched to its source by the second and the size."""
        source = _imported[fullname.partition(".")[0]].sources.get(Path(self.path))
        source = self.get_data(self.path) if source is None else source
        return compile(source, self.path, "exec", dont_inherit=True)


class _Finder:
    """Answers only for the packages of snapshots."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, *names = name.split(".")
        if not (snapshot := _imported.get(package)):
            return None
        place = snapshot.root.joinpath(*names)
        for file in (place / "__init__.py", Path(f"{place}.py")) if names else ():
            if file in snapshot.sources or file.is_file():
                return spec_from_file_location(name, file, loader=_Loader(name, str(file)))
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(place)]
        return spec if place.is_dir() else None


sys.meta_path.insert(0, _Finder())
