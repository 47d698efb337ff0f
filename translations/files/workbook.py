"""XLSX workbooks."""

import io
import zlib
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.worksheet._write_only import WriteOnlyWorksheet

from translations.files.limits import FileError, Limits
from translations.files.sheets import HEADER, NO_HEADER, read_sheet, sheet_rows
from translations.files.xlsx import ESCAPE, Reader
from translations.ledger.problems import quote
from translations.ledger.rows import Contents

SIGNATURE = b"PK\3\4"

_DAMAGE = (
    BadZipFile,
    zlib.error,
    ParseError,
    ArithmeticError,
    EOFError,
    LookupError,
    RuntimeError,
    ValueError,
)
_COLUMN_WIDTHS = {"A": 8, "B": 38, "C": 38, "D": 7, "E": 16, "F": 30}


def read_workbook(data: bytes, limits: Limits, *, lang: str = "") -> Contents:
    """Read every visible sheet that has the header."""
    contents, headed = Contents(), []
    try:
        sheets = Reader(data, limits).sheets()
        for name, rows in sheets:
            title = f"sheet {quote(name)}" if len(sheets) > 1 else ""
            headed.append(read_sheet(rows, contents, limits, lang=lang, title=title))
    except FileError:
        raise
    except _DAMAGE as error:
        raise FileError("The file is not an .xlsx workbook, or is damaged.") from error
    if not any(headed):
        raise FileError(NO_HEADER)
    return contents


def write_workbook(contents: Contents) -> bytes:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Spells")
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:F{len(contents.translations) + 1}"
    for column, width in _COLUMN_WIDTHS.items():
        sheet.column_dimensions[column].width = width
    for row in sheet_rows(contents):
        sheet.append([_cell(sheet, value, bold=row is HEADER) for value in row])
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def _cell(
    sheet: WriteOnlyWorksheet, value: str | int | None, *, bold: bool
) -> Cell | str | int | None:
    if not isinstance(value, str):
        return value
    value = ESCAPE.sub(r"_x005F\g<0>", value)
    if value[:1].isalpha() and not bold:
        return value
    cell = WriteOnlyCell(sheet, value or None)
    # Text, even if it begins with "=", and still text after someone edits the cell.
    cell.data_type, cell.number_format = "s", "@"
    if bold:
        cell.font = Font(bold=True)
    return cell
