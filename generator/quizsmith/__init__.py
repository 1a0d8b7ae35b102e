"""What a question or a solver is written with. The methods are in `quizsmith.methods`."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quizsmith.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that `quizsmith --help` need not wait for it.
        if find_spec(f"quizsmith.{name}") or (name.startswith("__") and name != "__all__"):
            raise AttributeError(name)
        return getattr(import_module("quizsmith.api"), name)
