"""Reads a TOML file that a person typed, and words what is wrong with it."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar, get_args

from quizsmith.runtime.errors import InputError, suggestion
from quizsmith.runtime.escapes import swallowed
from quizsmith.runtime.reading import decode, read_bytes

if TYPE_CHECKING:
    from pydantic import BaseModel

Model = TypeVar("Model", bound="BaseModel")

LARGEST = 2_000_000

_PATHS = ("image", "logo", "css", "templates", "banks")


@contextmanager
def faults_of(file: object) -> Iterator[None]:
    """Gives a fault its file. A place that starts with the file's name loses that start."""
    try:
        yield
    except InputError as fault:
        if file and not fault.file:
            fault.place = fault.place.removeprefix(str(file)).removeprefix(", ")
            fault.file = str(file)
        raise


def read_toml(path: Path, data: bytes | None = None) -> dict[str, Any]:
    text = decode(read_bytes(path, LARGEST) if data is None else data, str(path))
    text = re.sub(r"\r\n?", "\n", text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as fault:
        raise InputError(
            f"not valid TOML: {fault}.", _remedy(text, str(fault)), file=path
        ) from None
    except (RecursionError, ValueError):
        raise InputError("a value is too long or too deeply nested.", file=path) from None


def _remedy(text: str, fault: str) -> str:
    line = fault.partition("at line ")[2].partition(",")[0]
    typed = text.split("\n")[int(line) - 1] if line else ""
    if any(quote in typed for quote in "“”‘’"):
        return 'Use straight quotes ("), not curly ones.'
    if "\xa0" in typed:
        return "The line has a no-break space, as pasted text can. Type its spaces again."
    if "\\" in typed:
        return "Put LaTeX in single quotes ('$\\sqrt{n}$'), and write a Windows path with /."
    if "twice" in fault or "overwrite" in fault:
        return "Give each key once, and start each question with [[question]], in double brackets."
    return 'Write key = value, with text in quotes, as in title = "Quiz 2".'


def texts_in(data: object, place: str) -> Iterator[tuple[str, str]]:
    """Each text that may be printed, with its place. Raises if TOML has spoilt its LaTeX."""
    if isinstance(data, str):
        if command := swallowed(data):
            raise InputError(
                f'inside double quotes, TOML reads the start of "{command}" as a control '
                "character.",
                "Put text that has a backslash in single quotes: '$\\frac{a}{b}$'.",
                place=place,
            )
        yield place, data
    elif isinstance(data, list):
        for number, item in enumerate(data, start=1):
            yield from texts_in(item, f"{place} {number}")
    elif isinstance(data, dict):
        for key, item in data.items():
            yield from texts_in(key, place)
            if key == "symbols" and isinstance(item, dict):
                item = {name: f"${latex}$" for name, latex in item.items()}
            yield from texts_in(item, f"{place}, {key}") if key not in _PATHS else ()


def validated(model: type[Model], data: object, source: str) -> Model:
    """`data` as a `model`, or an error such as `quiz.toml, question 3: no key "pionts"`."""
    from pydantic import ValidationError

    list(texts_in(data, source))
    try:
        return model.model_validate(data)
    except ValidationError as faults:
        # A misspelt key explains a missing one, so it is reported first.
        fault = min(faults.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
    *path, last = fault["loc"] or ("",)
    if fault["type"] == "extra_forbidden":
        cause, remedy = f'no key "{last}".', _key_advice(model, path, str(last))
    elif fault["type"] == "missing":
        cause, remedy = f'"{last}" is missing.', "Add it."
    else:
        path.append(last)
        cause = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        if not isinstance(fault["input"], dict | list) and fault["type"] != "value_error":
            cause += f", not {str(fault['input'])[:60]!r}"
        cause, remedy = cause.rstrip(".") + "." * (not cause.endswith("?")), ""
    raise InputError(cause, remedy, place=", ".join([source, *_places(path)]))


def _key_advice(model: "type[BaseModel]", path: list[str | int], key: str) -> str:
    top = model
    for name in path:
        if isinstance(name, str):
            inner = (
                _model_in(model.model_fields[name].annotation)
                if name in model.model_fields
                else None
            )
            model = inner or model
    if model is not top and key in top.model_fields:
        return f"Move it to the top of the file, above the first [[{path[0]}]]."
    return suggestion(key, (field.alias or name for name, field in model.model_fields.items()))


def _model_in(annotation: object) -> "type[BaseModel] | None":
    if isinstance(annotation, type) and hasattr(annotation, "model_fields"):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _places(path: list[str | int]) -> Iterator[str]:
    for name, following in zip(path, [*path[1:], None], strict=False):
        if name and isinstance(name, str):
            yield f"{name} {following + 1}" if isinstance(following, int) else name
