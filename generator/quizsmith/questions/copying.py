"""Copies a built-in question into one file, with just the definitions and imports that it needs."""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from inspect import getsource
from symtable import SymbolTable, symtable

from quizsmith.questions.question import Question

_BANK = "quizsmith.question_bank"
_WIDTH = 100

Origin = tuple[str, str]
"""A module and a name in it. For a whole module, the name is empty."""


@dataclass(frozen=True)
class _Definition:
    module: str
    line: int
    text: str


def copied(question: Question, id: str) -> tuple[str, str]:
    """The suffix and the text of its file, under a new id."""
    assert question.source is not None
    text = question.source.read_text("utf-8")
    if question.source.suffix == ".py":
        text = _standing_alone(question.pose.__module__, question.pose.__name__)
    return question.source.suffix, text.replace(f'"{question.id}"', f'"{id}"').rstrip() + "\n"


def _standing_alone(home: str, function: str) -> str:
    needs: dict[_Definition, dict[str, Origin]] = {}
    modules: dict[str, dict[str, Origin | list[_Definition]]] = {}
    order: TopologicalSorter[str] = TopologicalSorter({home: []})

    def include(module: str, name: str) -> Origin | None:
        """Where the name comes from in the end. None for one of Python's own."""
        if not module.startswith(_BANK):
            return module, name
        if module not in modules:
            modules[module] = _top_level(module)
        found = modules[module].get(name)
        if not isinstance(found, list):
            return found and include(*found)
        for definition in (one for one in found if one not in needs):
            needs[definition] = {}
            for used in sorted(
                {
                    *_globals(symtable(definition.text, module, "exec")),
                    *_in_quoted_types(definition.text),
                }
            ):
                if origin := include(module, used):
                    needs[definition][used] = origin
                    order.add(module, *{origin[0]} - {module})
        return module, name

    include(home, function)
    ranked = list(order.static_order())
    kept = sorted(needs, key=lambda one: (ranked.index(one.module), one.line))
    names: dict[Origin, str] = {}
    # From the end, so that in a clash the question's own file keeps its names.
    for name, origin in (pair for one in reversed(kept) for pair in needs[one].items()):
        while origin not in names and name in names.values():
            name += "_"
        names.setdefault(origin, name)
    summary = f'"""{doc}"""\n\n' if (doc := sys.modules[home].__doc__) else ""
    texts = [_renamed(d.text, {old: names[o] for old, o in needs[d].items()}) for d in kept]
    return re.sub(r"\n{4,}", "\n\n\n", summary + _imports(names) + "".join(texts))


def _top_level(module: str) -> dict[str, Origin | list[_Definition]]:
    """What each name of a module imports, or the statements that define it."""
    source = getsource(sys.modules[module])
    lines, body = source.splitlines(keepends=True), ast.parse(source).body
    imported: dict[str, Origin] = {}
    defined: dict[str, list[_Definition]] = defaultdict(list)
    start, bound = 0, list[str]()
    for node in body:
        text, start = "".join(lines[start : node.end_lineno]), node.end_lineno or 0
        if isinstance(node, ast.Import | ast.ImportFrom) or re.match(r"\s*if TYPE_CHECKING:", text):
            imported |= dict(_imported(node, module))
        else:
            symbols = symtable(text, module, "exec").get_symbols()
            # One that defines nothing, such as a constant's docstring, goes with the one before.
            bound = [symbol.get_name() for symbol in symbols if symbol.is_assigned()] or bound
            for name in bound:
                defined[name].append(_Definition(module, start, text))
    return {**imported, **defined}


def _imported(statement: ast.stmt, module: str) -> Iterator[tuple[str, Origin]]:
    for node in ast.walk(statement):
        if isinstance(node, ast.Import):
            yield from ((alias.asname or alias.name, (alias.name, "")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parent = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            yield from ((alias.asname or alias.name, (parent, alias.name)) for alias in node.names)


def _in_quoted_types(text: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(text)):
        if hint := getattr(node, "annotation", None) or getattr(node, "returns", None):
            written = ast.unparse(hint)
            yield from re.findall(r"(?<![.\w])\w+", written) if "'" in written else ()


def _globals(scope: SymbolTable) -> Iterator[str]:
    yield from (symbol.get_name() for symbol in scope.get_symbols() if symbol.is_global())
    for inner in scope.get_children():
        yield from _globals(inner)


def _renamed(text: str, names: dict[str, str]) -> str:
    tree = ast.parse(text)
    if all(old == new for old, new in names.items()):
        return f"\n\n{text}" if hasattr(tree.body[0], "decorator_list") else text
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = names.get(node.id, node.id)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef) and node in tree.body:
            node.name = names[node.name]
    return f"\n\n{ast.unparse(tree)}\n"


def _imports(names: dict[Origin, str]) -> str:
    """Python's own, then libraries, then quizsmith."""
    taken: dict[tuple[bool, str], list[str]] = defaultdict(list)
    for (module, name), alias in sorted(names.items()):
        if not module.startswith(_BANK):
            taken[bool(name), module].append(name + f" as {alias}" * (alias != (name or module)))
    groups = ["", "", ""]
    for (is_from, module), items in sorted(taken.items()):
        line = (
            f"from {module} import {', '.join(items)}" if is_from else f"import {module}{items[0]}"
        )
        if len(line) > _WIDTH:
            line = "\n".join([f"from {module} import (", *(f"    {item}," for item in items), ")"])
        top = module.partition(".")[0]
        groups[(top not in sys.stdlib_module_names) + (top == "quizsmith")] += f"{line}\n"
    return "\n".join(filter(None, groups))
