"""A solver bound to its numbers, which can be run again under any change."""

from collections.abc import Callable
from contextlib import suppress

from quizsmith.runtime.errors import suggestion
from quizsmith.working.numbers import Degenerate
from quizsmith.working.sheet import Change, Outcome, Working
from quizsmith.working.steps import Calculation, Decision, Finding, Value


class Solution:
    """The right working. `solution["s"]` is the result of the step named `s`."""

    def __init__(self, solver: Callable[[Working], object]) -> None:
        self._solver = solver
        self.work = Working()
        solver(self.work)

    def __getitem__(self, name: str) -> Value:
        step = self._step(name)
        if isinstance(step, Decision):
            raise TypeError(f'"{name}" is a decision: use .decision("{name}")')
        return step.value

    def decision(self, name: str) -> Decision:
        step = self._step(name)
        if not isinstance(step, Decision):
            raise TypeError(f'"{name}" is a number, not a decision')
        return step

    def replay(self, change: Change) -> dict[str, Outcome]:
        """Each step's result under `change`, as far as the working can then be carried."""
        return self.reworked(change).outcomes

    def reworked(self, change: Change) -> Working:
        work = Working(change, self.work)
        with suppress(Degenerate):
            self._solver(work)
        return work

    def _step(self, name: str) -> Calculation | Finding | Decision:
        if name not in self.work.named:
            raise LookupError(f'no step "{name}". {suggestion(name, self.work.named)}')
        return self.work.named[name]
