"""Makes a command of a method's entry."""

import inspect
import re
from pathlib import Path
from typing import Any

import click

from quizsmith.app.solve import solve
from quizsmith.cli.completion import TABLE_FILE
from quizsmith.cli.console import display, force_option, table_file
from quizsmith.cli.discovery import Command
from quizsmith.cli.running import warn, worded
from quizsmith.methods.solving.entry import Option, find_entry
from quizsmith.record.storage import to_json
from quizsmith.runtime.errors import reworded
from quizsmith.working.numbers import MINUS


class _TakesMinusSigns(Command):
    """Reads `-x^2 + 2` as the expression, and not as a run of short options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, [re.sub(r"^-(?!-|h$)", MINUS, word) for word in args])


def method_command(name: str) -> click.Command:
    entry = find_entry(name)
    about, _, example = (inspect.getdoc(entry.run) or "").partition("Example: ")
    text = _as_typed(f"{about}\b\nExample:\n  quizsmith solve {name} {example}")

    @click.command(name, cls=Command if entry.rows else _TakesMinusSigns, help=text)
    @click.option("--json", "as_json", is_flag=True, help="Unrounded results, and the steps.")
    @click.option("--pdf", type=click.Path(path_type=Path), help="Also write the working here.")
    @force_option
    def command(as_json: bool, **options: Any) -> None:
        done = solve(name, wording=worded, **options)
        warn(done.warnings)
        if as_json:
            click.echo(f'{{"results": {done.results_json()}, "steps": {to_json(done.steps)}}}')
        else:
            from quizsmith.output.terminal.questions import inline, working

            display([inline(f"**{done.title}**"), *working(done.steps)])

    file = click.Argument(["table"], metavar="FILE", type=TABLE_FILE, callback=table_file)
    command.params.append(file if entry.rows else click.Argument(["table"], metavar="EXPRESSION"))
    command.params += map(_option, entry.options)
    return command


def _as_typed(help_text: str) -> str:
    """With its settings as options. Double quotes suit every shell."""

    def as_option(name: str, value: object) -> str:
        values = value if isinstance(value, tuple) else [] if value is None else [value]
        words = (f'"{v}"' if re.search(r"[^\w,.-]", str(v)) else str(v) for v in values)
        return " ".join([f"--{name.replace('_', '-')}", *words])

    return reworded(help_text, as_option, lambda name, _: name)


def _option(option: Option) -> click.Option:
    kind: Any = click.IntRange(*option.within) if option.within else option.kind
    # To click, a default of None would count as the value of a required option.
    extra: dict[str, Any] = {} if option.default is None else {"default": option.default}
    return click.Option(
        [f"--{option.name.replace('_', '-')}"],
        type=click.Choice(option.choices, case_sensitive=False) if option.choices else kind,
        is_flag=option.kind is bool or None,
        nargs=2 if option.pair else 1,
        required=option.required,
        metavar=option.placeholder,
        help=option.help and _as_typed(option.help),
        show_default=isinstance(option.default, str),
        **extra,
    )
