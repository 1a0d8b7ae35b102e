"""The positive class, for every method that needs one."""

from quizsmith.methods.solving.entry import Option
from quizsmith.runtime.errors import InputError, setting, suggestion
from quizsmith.tables.numerals import NO, YES
from quizsmith.tables.table import Table, as_read
from quizsmith.working.sheet import Working
from quizsmith.working.text import listed, plain

_MOST_CLASSES = 10

POSITIVE = Option("positive", "The class of interest. [default: yes, true or 1]", "CLASS")


def positive_rows(work: Working, table: Table, column: str, positive: str | None) -> list[bool]:
    """Whether each row is of the positive class. The working says which classes count as which."""
    cells, name = table.levels(column), table.name(column)
    classes = sorted(set(cells), key=str.casefold)
    if len(classes) > _MOST_CLASSES:
        raise InputError(
            f'"{name}" has {len(classes):,} different values, so it does not hold classes.',
            "Name the column that does.",
            file=table.source,
        )
    wanted = as_read("yes" if positive is None else positive).casefold()
    folded = {level.casefold() for level in classes}
    # "F" and "N" both spell no, so as a column's only two values they must mean something else.
    is_yes_no = folded <= YES | NO and (len(folded) == 1 or not (folded <= YES or folded <= NO))
    if is_yes_no and wanted in YES | NO:
        spellings = YES if wanted in YES else NO
    elif positive is None:
        raise InputError(
            f'"{name}" holds {_quoted(classes, "and")}.',
            f"Say which class is positive, with {setting('positive')}.",
            file=table.source,
        )
    elif wanted in folded:
        spellings = frozenset([wanted])
    else:
        raise InputError(
            f'"{name}" is never "{positive}".', suggestion(positive, classes), file=table.source
        )
    ours = [level for level in classes if level.casefold() in spellings]
    others = [level for level in classes if level not in ours]
    account = f'A row is positive if "{name}" is {_quoted(ours or [wanted], "or")}'
    if others:
        account += f", and negative if it is {_quoted(others, 'or')}"
    work.say(plain(f"{account}."))
    return [cell in ours for cell in cells]


def _quoted(classes: list[str], last: str) -> str:
    return listed((f'"{level}"' for level in classes), last)
