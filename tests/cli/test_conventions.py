"""What is expected of any command-line tool."""

import ast
import os
import pty
import re
import shlex
import subprocess
import sys
import tomllib
from contextlib import suppress
from importlib.metadata import packages_distributions
from pathlib import Path

import click
import pytest

from quizsmith.cli.main import quizsmith

COMMAND = [sys.executable, "-m", "quizsmith"]
COLOUR = re.compile(r"\x1b\[(?:\d+;)*(?:[349]\d|10\d)(?:;\d+)*m")


def commands(command=quizsmith, words=()):
    yield words, command
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), (*words, name))


COMMANDS = dict(commands())


@pytest.mark.parametrize("words", COMMANDS, ids=lambda words: " ".join(words) or "quizsmith")
def test_help_has_an_example_with_options_that_exist(run, words):
    done = run(*words, "--help")
    assert done.exit_code == 0
    section = re.split(r"Examples?:", done.stdout)[1].split("\n\n")[0]
    typed = [shlex.split(line)[1:] for line in re.findall(r"quizsmith .*", section)]
    assert any(tuple(example[: len(words)]) == words for example in typed)
    for example in typed:
        command = COMMANDS.get(tuple(example[:2])) or COMMANDS[tuple(example[:1])]
        known = {name for p in command.params for name in (*p.opts, *p.secondary_opts)}
        assert {word.partition("=")[0] for word in example if word.startswith("--")} <= known


def test_the_version_is_the_projects(run):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    assert run("--version").stdout == f"quizsmith {project['project']['version']}\n"


def completing(instruction, **variables):
    environment = os.environ | {"_QUIZSMITH_COMPLETE": instruction, **variables}
    done = subprocess.run(COMMAND, env=environment, capture_output=True, text=True, check=True)
    return done.stdout


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_each_shell_gets_a_completion_script(shell):
    assert f"_QUIZSMITH_COMPLETE={shell}_complete" in completing(f"{shell}_source")


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("bu", ["build"]),
        ("solve k", ["kmeans", "knn"]),
        ("build --ros", ["--roster"]),
        ("export quiz --to m", ["moodle"]),
        ("build mid", ["midterm"]),
        ("drill --topic sca", ["scaling"]),
        ("show scaling.z-s", ["scaling.z-score"]),
        ("nosuch --ros", []),
    ],
)
def test_commands_methods_options_and_choices_complete(line, offered):
    place = str(len(line.split()))
    said = completing("bash_complete", COMP_WORDS=f"quizsmith {line}", COMP_CWORD=place)
    assert said.split() == [f"plain,{word}" for word in offered]


@pytest.mark.parametrize(
    "line", ["build quiz2.t", "build quiz --roster cl", "mark exam.json re", "solve regress ca"]
)
def test_file_names_are_left_for_the_shell_to_complete(line):
    place = str(len(line.split()))
    said = completing("bash_complete", COMP_WORDS=f"quizsmith {line}", COMP_CWORD=place)
    assert said.split() == [f"file,{line.split()[-1]}"]


def in_a_terminal(words, **variables):
    inherited = {k: v for k, v in os.environ.items() if not re.search("COLOR|^TTY_", k)}
    ours, theirs = pty.openpty()
    environment = inherited | {"TERM": "xterm-256color", **variables}
    with subprocess.Popen(
        [*COMMAND, *words], env=environment, stdin=subprocess.PIPE, stdout=theirs, stderr=theirs
    ) as child:
        os.close(theirs)
        child.stdin.write(b"77777\n")
        child.stdin.close()
        shown = b""
        with suppress(OSError):  # Linux ends a terminal's output with an error.
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    assert child.returncode == 0, shown
    return shown.decode()


def test_no_color_takes_the_colour_out_of_a_terminal(tmp_path):
    (tmp_path / "one.toml").write_text('[[question]]\nid = "scaling.z-score"')
    words = ["drill", str(tmp_path / "one.toml"), "--exact", "--seed", "1"]
    assert COLOUR.search(in_a_terminal(words))
    plain = in_a_terminal(words, NO_COLOR="1")
    assert "✗" in plain
    assert not COLOUR.search(plain)


@pytest.mark.parametrize("line", ["list", "show scaling.z-score", "show scaling.z-score --json"])
def test_a_reader_that_has_gone_is_no_cause_for_a_traceback(line):
    """As in `quizsmith list | head -1`, but sure to close before the output fits in the pipe."""
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([*COMMAND, *line.split()], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert done.stderr == b""


def test_every_library_that_the_source_imports_is_declared():
    root = Path(__file__).parents[2]
    declared = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]
    names = {re.match(r"[\w-]+", line)[0] for line in declared["dependencies"]}
    sources = [*root.glob("generator/**/*.py"), *root.glob("question_bank/**/*.py")]
    nodes = [node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))]
    modules = {a.name for node in nodes if isinstance(node, ast.Import) for a in node.names}
    modules |= {n.module for n in nodes if isinstance(n, ast.ImportFrom) and not n.level}
    tops = (
        {name.partition(".")[0] for name in modules}
        - sys.stdlib_module_names
        - {"quizsmith", "question_bank"}
    )
    owners = packages_distributions()
    needed = {owners[top][0].lower().replace("_", "-") for top in tops}
    assert needed - names == set()
