"""The text of a new question's file, with its suffix."""

import ast
import re
from importlib.resources import files
from importlib.util import resolve_name

from quizsmith.questions.question import Question

_PLACEHOLDER = "mytopic.my-question"


def starter(kind: str, id: str) -> tuple[str, str]:
    suffix = ".py" if kind == "python" else ".toml"
    text = (files("quizsmith.templates") / "starters" / f"{kind}{suffix}").read_text("utf-8")
    return suffix, text.replace(_PLACEHOLDER, id)


def copied(question: Question, id: str) -> tuple[str, str]:
    """A built-in question's file under a new id, without any others that it defines."""
    assert question.source is not None
    text = question.source.read_text("utf-8")
    if question.source.suffix == ".py":
        lines = text.splitlines(keepends=True)
        for node in reversed(ast.parse(text).body):
            if isinstance(node, ast.FunctionDef) and _defines_another(node, question.id):
                del lines[node.decorator_list[0].lineno - 1 : node.end_lineno]
        package = f"quizsmith.question_bank.{question.topic}"
        text = re.sub(
            r"(?m)^from (\.[\w.]*)",
            lambda found: f"from {resolve_name(found[1], package)}",
            "".join(lines),
        )
    text = re.sub(r"\n{4,}", "\n\n\n", text.replace(f'"{question.id}"', f'"{id}"'))
    return question.source.suffix, text.rstrip() + "\n"


def _defines_another(function: ast.FunctionDef, id: str) -> bool:
    decorators = [ast.unparse(decorator) for decorator in function.decorator_list]
    return any(text.startswith("question(") and repr(id) not in text for text in decorators)
