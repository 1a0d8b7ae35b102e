"""What a spec may set about a question, such as its size or its convention."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from quizsmith.runtime.errors import InputError, suggestion

Setting = str | int | float
Settings = Mapping[str, Setting]

_LISTED = 8


@dataclass(frozen=True)
class Option:
    """The question's function takes it by name. With no `default`, it gets None and draws one."""

    meaning: str
    values: Sequence[Setting]
    default: Setting | None = None

    @property
    def allowed(self) -> str:
        shown = [f'"{v}"' if isinstance(v, str) else f"{v:g}" for v in self.values]
        return ", ".join(shown if len(shown) <= _LISTED else [*shown[:2], "…", shown[-1]])

    def __str__(self) -> str:
        usual = "drawn" if self.default is None else self.default
        return f"{self.meaning} ({self.allowed}; by default {usual})"


def settled(id: str, options: Mapping[str, Option], asked: Settings) -> dict[str, Setting | None]:
    """A value for every option. What was `asked` may be text, in any letter case."""
    values = {name: option.default for name, option in options.items()}
    names = {name.casefold(): name for name in options}
    for typed, value in asked.items():
        name = typed if typed in options else names.get(typed.casefold())
        if name is None:
            advice = suggestion(typed, options) if options else "It has none."
            raise InputError(f'"{id}" has no option "{typed}".', advice)
        option = options[name]
        fitting = [
            v for v in option.values if v == value or str(v).casefold() == str(value).casefold()
        ]
        if not fitting:
            raise InputError(f'"{id}" cannot have {name} = {value}.', f"It takes {option.allowed}.")
        values[name] = fitting[0]
    return values
