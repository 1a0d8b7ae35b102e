"""Fills a question's `{{ values }}` into its text."""

from collections.abc import Mapping
from functools import cache, lru_cache
from inspect import cleandoc
from typing import TYPE_CHECKING

from quizsmith.questions.printable import require_backslashes
from quizsmith.working import text
from quizsmith.working.numbers import Number, fixed

if TYPE_CHECKING:
    from jinja2 import Environment, Template


def fill(template: str, values: Mapping[str, object]) -> str:
    """Numbers print with all their digits, unless `| fixed(2)` rounds a result."""
    require_backslashes(template)
    if "{{ " not in template and "{% " not in template:
        return cleandoc(template).strip()
    filled = _compiled(template).render(values)
    require_backslashes(filled)
    return filled.strip()


@lru_cache(maxsize=2048)
def _compiled(template: str) -> "Template":
    return _environment().from_string(cleandoc(template))


@cache
def _environment() -> "Environment":
    from jinja2 import StrictUndefined
    from jinja2.sandbox import SandboxedEnvironment

    environment = SandboxedEnvironment(
        undefined=StrictUndefined,
        # With the spaces, LaTeX's own double braces are left alone.
        variable_start_string="{{ ",
        variable_end_string=" }}",
        block_start_string="{% ",
        block_end_string=" %}",
        comment_start_string="{## ",
        finalize=lambda value: text.given(value) if isinstance(value, Number) else value,
    )
    filters = (text.row, text.listed, text.given, text.counted, text.code, fixed)
    environment.filters.update({function.__name__: function for function in filters})
    return environment
