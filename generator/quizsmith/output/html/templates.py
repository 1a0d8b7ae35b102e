"""The Jinja environment that every medium fills its templates in."""

from functools import partial
from types import SimpleNamespace

from jinja2 import (
    ChoiceLoader,
    DictLoader,
    Environment,
    PackageLoader,
    PrefixLoader,
    StrictUndefined,
)
from jinja2.sandbox import ImmutableSandboxedEnvironment

from quizsmith.output.html.writer import Writer
from quizsmith.output.text import phrases
from quizsmith.record.exam import Spelling
from quizsmith.record.labels import own_names, with_names
from quizsmith.record.question import CHOICE_LETTERS

Templates = tuple[tuple[str, str], ...]


def environment(writer: Writer, own: Templates = (), spelling: Spelling = "uk") -> Environment:
    ours = PackageLoader("quizsmith.templates", ".")
    made = (ImmutableSandboxedEnvironment if own else Environment)(
        loader=ChoiceLoader([DictLoader(dict(own)), ours, PrefixLoader({"default": ours})]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    for name in ("inline", "block", "lead_and_rest", "maths", "table"):
        made.filters[name] = getattr(writer, name)
    # Not the module itself, through whose imports a template could leave the sandbox.
    said = {
        name: v
        for name, v in vars(phrases).items()
        if name.isupper() or getattr(v, "__module__", "") == phrases.__name__
    }
    said |= {"marks": partial(phrases.marks, spelling=spelling), "MARK": phrases.CREDIT[spelling]}
    made.globals.update(phrases=SimpleNamespace(**said), letters=CHOICE_LETTERS)
    made.globals.update(own_names=own_names, with_names=with_names)
    return made
