"""Holds Ctrl-C back until it is safe to act on."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def interrupts_held() -> Iterator[list[int]]:
    """Gives the signals that have come so far. It is for the caller to stop, or to finish."""
    held: list[int] = []
    kinds = [k for k in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(k) != signal.SIG_IGN]
    before = {kind: signal.signal(kind, lambda number, _: held.append(number)) for kind in kinds}
    try:
        yield held
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)
