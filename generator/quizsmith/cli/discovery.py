"""Makes each module of a package a command, so that there is no list of them to keep."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click

from quizsmith.cli.running import worded
from quizsmith.runtime.errors import InputError, suggestion


class Refusal(click.ClickException):
    exit_code = 2


class Command(click.Command):
    """One whose use case may refuse its input."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except InputError as fault:
            raise Refusal(worded(fault)) from None


class LazyGroup(click.Group):
    """Loads a command only when it is asked for."""

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        known = self.list_commands(ctx)
        if cmd_name not in known:
            if ctx.resilient_parsing:
                return None
            ctx.fail(f'no command "{cmd_name}". {suggestion(cmd_name, known)}')
        return self.named(cmd_name)

    def named(self, name: str) -> click.Command:
        raise NotImplementedError


class CommandsOf(LazyGroup):
    """The module `build` gives the command `build`, as its `command`."""

    def __init__(self, *args: Any, package: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._package = package

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = iter_modules(import_module(self._package).__path__)
        return sorted(module.name for module in modules)

    def named(self, name: str) -> click.Command:
        command: click.Command = import_module(f"{self._package}.{name}").command
        return command
