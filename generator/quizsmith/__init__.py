"""Quizzes and exams with worked keys: what to do with them, and what questions are written with.

The statistical methods are in `quizsmith.methods`.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from quizsmith.api import *  # noqa: F403
    from quizsmith.app.api import *  # noqa: F403
else:
    # Loaded on first use, so that `quizsmith --help` need not wait for them, nor a question for
    # the use cases.
    _PUBLIC = ("quizsmith.api", "quizsmith.app.api")

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return [one for module in _PUBLIC for one in import_module(module).__all__]
        if name.isidentifier() and not name.startswith("_") and not find_spec(f"quizsmith.{name}"):
            for module in map(import_module, _PUBLIC):
                if name in module.__all__:
                    return globals().setdefault(name, getattr(module, name))
        raise AttributeError(f"module 'quizsmith' has no attribute '{name}'")

    def __dir__() -> list[str]:
        return __getattr__("__all__")
