"""Reads scans that arrive as streams, and says whether handwriting can be read."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Unpack

from quizsmith.app.grading.scan import Scanned, scan
from quizsmith.runtime.control import Controls
from quizsmith.runtime.errors import InputError
from quizsmith.runtime.writing import as_advice

MODEL_VARIABLE = "QUIZSMITH_MODEL"


class ReceivedScans:
    """Copies on disk, which last until they are read or this is dropped."""

    def __init__(self, files: Iterable[tuple[str, IO[bytes]]]) -> None:
        self._folder = TemporaryDirectory(prefix="quizsmith-")
        self._paths: list[Path] = []
        for number, (name, stream) in enumerate(files):
            # The name is kept only so that messages can say which file a page is in.
            plain = re.sub(r"[^\w ().-]", "_", name)[-60:].strip(". ") or "scan"
            path = Path(self._folder.name, str(number), plain)
            with as_advice(path):
                path.parent.mkdir()
                with path.open("wb") as copy:
                    shutil.copyfileobj(stream, copy)
            self._paths.append(path)

    def read_into(self, build: Path, **controls: Unpack[Controls]) -> Scanned:
        with self._folder:
            try:
                return scan(build, self._paths, model=_model_folder(), **controls)
            except InputError as fault:
                if Path(fault.file) not in self._paths:
                    raise
                name = Path(fault.file).name
                raise InputError(fault.cause, fault.remedy, file=name, place=fault.place) from None


def model_advice() -> str:
    """How to get the handwriting model, or "" if it is here."""
    from huggingface_hub import try_to_load_from_cache

    from quizsmith.scanning.model import DIGESTS, REPOSITORY, REVISION

    by_hand = (
        f"download {' and '.join(DIGESTS)} from {REPOSITORY} on the Hugging Face hub, and start "
        f"quizsmith with the environment variable {MODEL_VARIABLE} set to their folder."
    )
    if folder := _model_folder():
        is_whole = all(Path(folder, name).is_file() for name in DIGESTS)
        return "" if is_whole else f"It is not in {folder}. To read scans, {by_hand}"
    kept = (try_to_load_from_cache(REPOSITORY, name, revision=REVISION) for name in DIGESTS)
    if all(isinstance(path, str) for path in kept):
        return ""
    return (
        "It is downloaded the first time that you add scans while online. Without it, bubbles are "
        f"still read, and handwritten numbers are left for you. To stay offline, {by_hand}"
    )


def _model_folder() -> str | None:
    return os.environ.get(MODEL_VARIABLE) or None
