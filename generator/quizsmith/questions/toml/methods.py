"""Runs the `method` of a TOML question: a short one on its values, or any of `solve` on a table."""

import inspect
from collections.abc import Collection, Mapping
from typing import Any

from quizsmith.methods.solving.entry import Results, entry_modules, find_entry
from quizsmith.questions.toml.formulas import Values
from quizsmith.questions.toml.heading import in_toml
from quizsmith.questions.toml.sample import Sample, Word
from quizsmith.questions.toml.text import filled
from quizsmith.questions.toml.values import sample_named
from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.working.numbers import MINUS, Degenerate
from quizsmith.working.sheet import LONGEST_COLUMN, Working
from quizsmith.working.steps import Decision, Table
from quizsmith.working.text import plain

_OF_THE_FILE = {"sheet": None, "decimal": ".", "drop_missing": False}
_MOST_PAIRED_ROWS = 500
_PAIRS_ROWS = 10_000
"""A method that takes no more rows than this works on every pair of them."""
_LONGEST_TABLE_KEPT = 12


class ShortMethod:
    def __init__(self, name: str, known: Collection[str]) -> None:
        from quizsmith.questions.toml.short_methods import METHODS

        if name not in METHODS:
            if name in entry_modules():
                raise InputError(
                    f'"{name}" takes settings.', f'Write method = {{ name = "{name}", … }}.'
                )
            raise InputError(f'no method "{name}".', suggestion(name, [*METHODS, *entry_modules()]))
        self._name, self._run = name, METHODS[name]
        self._inputs = list(inspect.signature(self._run).parameters)[1:]
        if any(needed not in known for needed in self._inputs):
            raise InputError(
                f'"{name}" needs values named {", ".join(self._inputs)}.', "Put them under [draw]."
            )

    def run(self, work: Working, drawn: Values, _kept: Values) -> Values:
        inputs = {name: drawn[name] for name in self._inputs}
        if any(isinstance(one, list) and len(one) > LONGEST_COLUMN for one in inputs.values()):
            raise InputError(
                f'"{self._name}" is worked by hand, on up to {LONGEST_COLUMN} values.',
                "For more, write formulas, or use a method of solve.",
            )
        try:
            self._run(work, **inputs)
        except (TypeError, ValueError, AttributeError):
            raise InputError(
                f'the values do not suit "{self._name}".',
                f"Check which of {', '.join(inputs)} must be lists of numbers, and that the lists "
                "are of one length.",
            ) from None
        return _steps(work)


class TableMethod:
    """Its settings are the options of its entry in `solve`, so a new entry needs nothing here."""

    def __init__(self, written: Mapping[str, Any]) -> None:
        settings = {key.replace("-", "_"): value for key, value in written.items()}
        if not isinstance(name := settings.pop("name", None), str):
            raise InputError('"name" is missing.', suggestion("", entry_modules()))
        self._name, self._entry = name, find_entry(name)
        source = "data" if self._entry.rows else "expression"
        self._source = str(settings.pop(source, ""))
        options = [option.name for option in self._entry.options if option.name not in _OF_THE_FILE]
        for key in sorted(settings.keys() - options):
            raise InputError(f'{name} takes no "{key}".', suggestion(key, [*options, source]))
        self._settings = settings

    def run(self, work: Working, drawn: Values, kept: Values) -> Values:
        """`kept` lasts for one draw. A long table is worked just once, and off the key."""
        sample = sample_named(self._source, drawn) if self._entry.rows else None
        if sample is None or sample.rows <= LONGEST_COLUMN:
            return _with_results(work, self._results(work, sample, drawn))
        if not kept:
            aside = Working()
            kept |= {"results": _with_results(aside, self._results(aside, sample, drawn))}
            kept |= {"steps": aside.steps}
        tables = (s for s in kept["steps"] if isinstance(s, Table))
        work.steps += [table for table in tables if len(table.rows) <= _LONGEST_TABLE_KEPT][-2:]
        return dict(kept["results"])

    def _results(self, work: Working, sample: Sample | None, drawn: Values) -> Results:
        entry = self._entry
        settings = {key: _filled_in(value, drawn) for key, value in self._settings.items()}
        try:
            given = {o.name: o.read((_OF_THE_FILE | settings).get(o.name)) for o in entry.options}
        except InputError as fault:
            raise in_toml(fault) from None
        pairs_rows = entry.rows and entry.rows[1] <= _PAIRS_ROWS
        if sample and pairs_rows and sample.rows > _MOST_PAIRED_ROWS:
            cause = f"in a question, {self._name} takes up to {_MOST_PAIRED_ROWS} rows."
            raise InputError(cause, "Draw fewer.")
        try:
            if sample is None or entry.rows is None:
                return entry.run(work, _filled_in(self._source, drawn), **given)
            del given["drop_missing"]
            table = entry.read(sample.as_file(), given)
            table.require_rows(*entry.rows)
            return entry.run(work, table, **given)
        except InputError as fault:
            # Another sample may do, as when this one has a single class.
            told = in_toml(fault)
            raise Degenerate(f"{told.cause} {told.remedy}".rstrip(". ")) from None


def _filled_in(setting: Any, drawn: Values) -> Any:
    if isinstance(setting, list):
        return [_filled_in(item, drawn) for item in setting]
    is_text = isinstance(setting, str) and "{{" in setting
    return filled(setting, drawn, is_plain=True).replace(MINUS, "-") if is_text else setting


def _steps(work: Working) -> Values:
    named = ((name, step) for name, step in work.named.items() if name.isidentifier())
    return {name: step if isinstance(step, Decision) else step.value for name, step in named}


def _with_results(work: Working, results: Results) -> Values:
    """Its steps and its results, by name. A result that it decided on comes as that decision."""
    decisions = {step.pick: step for step in work.steps if isinstance(step, Decision)}
    found = _steps(work)
    for name, result in results.items():
        decision = decisions.get(plain(result)) if isinstance(result, str) else None
        found[name] = decision or _as_value(result)
    return found


def _as_value(result: Any) -> Any:
    if hasattr(result, "tolist"):
        result = result.tolist()
    if isinstance(result, Mapping):
        return {str(key): _as_value(item) for key, item in result.items()}
    if isinstance(result, list | tuple):
        return list(map(_as_value, result))
    return Word(result) if isinstance(result, str) else result
