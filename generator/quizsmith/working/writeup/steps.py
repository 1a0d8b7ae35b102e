"""Turns a solver's working into the plain steps that a record holds."""

from collections.abc import Iterable, Sequence
from functools import cache

from quizsmith.record import question as record
from quizsmith.record.crib import SheetFormula
from quizsmith.record.figure import Figure
from quizsmith.working.expression import parse
from quizsmith.working.formula import Formula
from quizsmith.working.intervals import Asked
from quizsmith.working.numbers import MINUS, Number, fixed, full_places, rounded, size
from quizsmith.working.sheet import LONGEST_COLUMN, Working
from quizsmith.working.steps import Calculation, Cell, Decision, Finding, Note, Pick, Step, Table
from quizsmith.working.writeup.latex import latex, symbol
from quizsmith.working.writeup.line import EQUALS, ROUGHLY, line
from quizsmith.working.writeup.precision import Precision, numbers_in

_ROWS_KEPT = 8


def write_up(
    work: Working, precision: Precision, asked: Asked, *, stated: Iterable[Formula] = ()
) -> list[record.Step]:
    """One stored step for each step of `work`. A formula is stated once, unless it already is."""
    writer = _Writer(work, precision, asked, set(stated))
    return [writer.write(step) for step in work.steps]


def plain_number(number: Number) -> int | float:
    """The number as JSON holds it."""
    return int(number) if number == int(number) and size(number) < 2**53 else float(number)


def pick_text(pick: Pick, among: Sequence[str]) -> str:
    if isinstance(pick, str):
        return pick
    ordered = pick if isinstance(pick, tuple) else [option for option in among if option in pick]
    return ", ".join(ordered) or "none"


@cache
def sheet_formula(formula: Formula) -> SheetFormula:
    symbols = formula.symbols
    return SheetFormula(
        title=formula.title,
        latex=f"{symbol(formula.result, symbols)} = {latex(formula.tree, symbols)}",
        where=tuple((symbol(name, symbols).strip(), said) for name, said in formula.where.items()),
    )


class _Writer:
    def __init__(
        self, work: Working, precision: Precision, asked: Asked, stated: set[Formula]
    ) -> None:
        self._work = work
        self._precision = precision
        self._asked = asked
        self._stated = stated
        self._named: set[Formula] = set()
        calculations = (step for step in work.steps if isinstance(step, Calculation))
        self._used = {work.source(n) for step in calculations if asked for n in numbers_in(step)}

    def write(self, step: Step) -> record.Step:
        match step:
            case Calculation():
                return self._calculation(step)
            case Finding(name, label, how, own_symbol, value):
                shown = self._precision.text(value)
                if own_symbol:
                    relation = EQUALS if self._precision.places(value) is None else ROUGHLY
                    shown = f"${own_symbol} {relation} {shown.replace(MINUS, '-')}$"
                text = f"{how}{', so' if own_symbol else ':'} {shown}" if how else shown
                return record.TextStep(
                    kind="finding", name=name, label=label, text=text, value=float(value)
                )
            case Decision(name, label, pick, among, because):
                text = f"**{pick_text(pick, among).removesuffix('.')}**, because {because}."
                return record.TextStep(kind="decision", name=name, label=label, text=text)
            case Table():
                return self._table(step)
            case Figure():
                return record.FigureStep(figure=step)
            case Note(text):
                return record.TextStep(kind="note", text=text)

    def _calculation(self, step: Calculation) -> record.FormulaStep:
        pieces: list[str] = []
        answer = ""
        is_first = bool(step.formula.where or step.shown) and step.formula not in self._named
        self._named.update([step.formula] * is_first)
        if step.shown or step.name in self._asked:
            pieces = line(step, self._precision, with_formula=step.formula not in self._stated)
            self._stated.add(step.formula)
        if step.name in self._asked:
            places = self._asked[step.name] or 0
            is_whole_story = rounded(step.value, places) == step.value
            is_equal = is_whole_story and pieces[-1].startswith(EQUALS)
            answer = f"{'=' if is_equal else '≈'} {fixed(step.value, places)}"
            is_needed = step.name in self._used or full_places(step.value) is not None
            if is_whole_story or not is_needed:
                pieces.pop()
        # A user's long column is not stored a second time.
        inputs = {
            name: tuple(map(self._operand, v)) if isinstance(v, Sequence) else self._operand(v)
            for name, v in step.inputs.items()
            if self._asked or not isinstance(v, Sequence) or len(v) <= LONGEST_COLUMN
        }
        return record.FormulaStep(
            name=step.name,
            label=step.label,
            title=step.formula.title * is_first,
            formula=sheet_formula(step.formula).latex if is_first else "",
            line=tuple(pieces),
            answer=answer,
            value=float(step.value),
            expression=step.formula.tree,
            inputs=inputs,
            mistakes=tuple(
                record.StepMistake(name=mistake.name, expression=parse(mistake.instead))
                for mistake in step.mistakes
                if mistake.instead
            ),
        )

    def _operand(self, number: Number) -> record.Operand:
        return self._work.source(number) or plain_number(number)

    def _table(self, table: Table) -> record.TableStep:
        rows, caption = table.rows, table.caption
        if len(rows) > LONGEST_COLUMN:
            caption = f"{caption} ({_ROWS_KEPT + 1} of {len(rows)} rows)".strip()
            rows = [*rows[:_ROWS_KEPT], ["⋮"] * len(table.header), rows[-1]]
        return record.TableStep(
            caption=caption,
            header=tuple(table.header),
            rows=tuple(tuple(map(self._cell, row)) for row in rows),
            footer=tuple(map(self._cell, table.footer)),
        )

    def _cell(self, cell: Cell) -> str:
        return cell if isinstance(cell, str) else self._precision.text(cell)
