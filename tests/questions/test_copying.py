"""A copy of a built-in question stands alone, and draws as its original does."""

import ast
import re
from dataclasses import replace

import pytest

from quizsmith.app.authoring.start import new
from quizsmith.questions.bank import Bank, built_in


@pytest.mark.parametrize("original", built_in().questions, ids=lambda question: question.id)
def test_a_copy_draws_the_same_from_public_names_alone(original, tmp_path):
    path = new("own.copy", bank=tmp_path, model=original.id)
    [copy] = Bank((tmp_path,)).questions
    assert copy.id == "own.copy"
    assert replace(copy, id=original.id).sample("1").record() == original.sample("1").record()
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8")))) if path.suffix == ".py" else []
    body = (node for node in nodes if isinstance(node, ast.Name | ast.Constant))
    used = set(re.findall(r"\w+", " ".join(map(ast.unparse, body))))
    for node in (node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)):
        assert not any(sign in ast.unparse(node) for sign in ("question_bank", " _", "._", " ."))
        assert {alias.asname or alias.name for alias in node.names} <= used
