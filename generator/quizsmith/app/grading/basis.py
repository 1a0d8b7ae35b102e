"""Tells whether written results still follow from a build's record, scans and decisions."""

import hashlib
import json
from pathlib import Path

from quizsmith.app.opening import folder_of
from quizsmith.record.decisions import decision_files
from quizsmith.record.scans import SCANNED
from quizsmith.record.storage import RECORD_NAME
from quizsmith.runtime.listing import digest
from quizsmith.runtime.reading import Location

BASIS = "marked-from.json"
FORMAT = 1


def sources_of(record: Location) -> list[Path]:
    """The files that a build's marks come from."""
    build = folder_of(record)
    own = build / RECORD_NAME if Path(record).is_dir() else Path(record)
    return [own, *sorted(decision_files(build)), *sorted((build / SCANNED).glob("*.json"))]


def basis_of(record: Location) -> bytes:
    """What `BASIS` holds in results that are made now."""
    digests = " ".join(str(digest(path)) for path in sources_of(record))
    whole = hashlib.sha256(digests.encode()).hexdigest()
    return json.dumps({"format": FORMAT, "digest": whole}).encode()


def is_current(results: Path, build: Path) -> bool:
    return (results / BASIS).is_file() and (results / BASIS).read_bytes() == basis_of(build)
