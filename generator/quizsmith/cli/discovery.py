"""Makes each module of a package a command, so that there is no list of them to keep."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from quizsmith.errors import suggestion


class CommandsOf(click.Group):
    """The module `naive_bayes` gives the command `naive-bayes`, as its `command`."""

    def __init__(self, *args: Any, package: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = iter_modules(import_module(self._package).__path__)
        return sorted(m.name.replace("_", "-") for m in modules if not m.name.startswith("_"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        known = self.list_commands(ctx)
        if cmd_name not in known:
            if ctx.resilient_parsing:
                return None
            ctx.fail(f'no command "{cmd_name}". {suggestion(cmd_name, known)}')
        command: click.Command = import_module(
            f"{self._package}.{cmd_name.replace('-', '_')}"
        ).command
        return command
