"""Names a stream of random numbers."""

import hashlib
import json


def stream_key(*names: str | int) -> int:
    """A number that depends on all of `names` and tells nothing of them."""
    return int.from_bytes(hashlib.sha256(json.dumps(names).encode()).digest())
