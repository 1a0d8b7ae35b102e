"""What an .xlsx file shows in those cells whose stored value would mislead a marker."""

import io
import re
import warnings
import zipfile
from decimal import Decimal

_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')


def displayed(data: bytes, sheet: str) -> dict[tuple[int, int], str]:
    """Per cents, and formulas saved without a result, by row and column from 1.

    calamine tells neither a cell's format nor its formula.
    """
    from openpyxl import load_workbook

    if "xl/workbook.xml" not in zipfile.ZipFile(io.BytesIO(data)).namelist():
        return {}
    shown = {}
    with warnings.catch_warnings(action="ignore"):  # They are about what saving would lose.
        formulas, values = (
            load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)[sheet]
            for data_only in (False, True)
        )
        formulas.reset_dimensions()
        values.reset_dimensions()
        for typed_row, row in zip(formulas.iter_rows(), values.iter_rows(), strict=True):
            for typed, cell in zip(typed_row, row, strict=True):
                formula = str(getattr(typed.value, "text", typed.value))
                # A program that cannot work a formula out saves nothing for it, or 0.
                is_unworked = (cell.value is None and cell.data_type == "n") or (
                    cell.value == 0 and not re.search("[A-Za-z]", formula)
                )
                if typed.data_type == "f" and is_unworked:
                    shown[typed.row, typed.column] = formula
                elif type(cell.value) in (int, float) and "%" in cell.number_format:
                    shown[cell.row, cell.column] = _per_cent(cell.value, cell.number_format)
    return shown


def _per_cent(value: float, style: str) -> str:
    """With every digit that was typed, though the format may hide some."""
    power = 2 * ("%" in _LITERAL.sub("", style))
    return f"{Decimal(f'{value:.15g}').scaleb(power):f}%"
