"""XLSX workbooks."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing

from openpyxl import Workbook, load_workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.worksheet._read_only import ReadOnlyWorksheet
from openpyxl.worksheet._write_only import WriteOnlyWorksheet
from openpyxl.worksheet.worksheet import Worksheet

from translations.files.limits import FileError, Limits, describe_size
from translations.files.sheets import HEADER, NO_HEADER, UNCALCULATED, read_sheet, sheet_rows
from translations.ledger.problems import quote
from translations.ledger.rows import Contents

SIGNATURE = b"PK\3\4"

_UNPACKED_FACTOR = 4
# Reading takes time for each XML element. A row of an export has 18, and styles cost the most.
_ELEMENTS_PER_ROW = 22
_OTHER_ELEMENTS = 50_000
_MAX_PARTS = 1000
_CELL_PARTS = ("xl/worksheets/", "xl/sharedStrings")
_LAST_COLUMN = 52
# Scripts write formulas without values, which openpyxl would hand over as empty cells.
_VALUELESS_FORMULA = re.compile(
    rb'<c(?: [rs]="\w+"| t="n"){0,3}><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_COLUMN_WIDTHS = {"A": 8, "B": 38, "C": 38, "D": 7, "E": 16, "F": 30}


def read_workbook(data: bytes, limits: Limits, *, lang: str = "") -> Contents:
    """Read every visible sheet that has the header."""
    contents, headed = Contents(), []
    try:
        values = not any(map(_VALUELESS_FORMULA.search, _cell_parts(data, limits)))
        # openpyxl warns of each feature that it drops, and none of them holds names.
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=values)) as workbook,
        ):
            sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
            for sheet in sheets:
                assert isinstance(sheet, ReadOnlyWorksheet)
                # Some programs state a wrong size, which would cut rows off.
                sheet.reset_dimensions()
                title = f"sheet {quote(sheet.title)}" if len(sheets) > 1 else ""
                rows = _rows(sheet) if values else map(_mark_formulas, _rows(sheet))
                headed.append(read_sheet(rows, contents, limits, lang=lang, title=title))
    except FileError:
        raise
    except Exception as error:
        # A damaged workbook can raise nearly anything from zipfile, the XML parser or openpyxl.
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


def _cell_parts(data: bytes, limits: Limits) -> list[bytes]:
    """Return the XML that holds the cells, if the workbook is small enough to be read quickly."""
    largest = _UNPACKED_FACTOR * limits.size
    cells, others = [], 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if "mimetype" in archive.namelist():
            raise FileError("This is an OpenDocument file. Save it as .xlsx or .csv.")
        if sum(part.file_size for part in parts) > largest:
            raise FileError(
                f"The workbook unpacks to more than the limit of {describe_size(largest)}."
            )
        for part in parts[:_MAX_PARTS]:
            # Bounded, since the stated size may be a lie.
            with archive.open(part) as file:
                xml = file.read(part.file_size)
            if part.filename.startswith(_CELL_PARTS):
                cells.append(xml)
            elif not part.filename.startswith("xl/media/"):
                others += _count_elements(xml)
    if sum(map(_count_elements, cells)) > _ELEMENTS_PER_ROW * limits.rows + _OTHER_ELEMENTS:
        raise FileError(
            f"The workbook has more cells than the limit of {limits.rows:,} rows allows."
        )
    if others > _OTHER_ELEMENTS or len(parts) > _MAX_PARTS:
        raise FileError("The workbook has too much besides its cells. Save the sheet as .csv.")
    return cells


def _count_elements(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def _mark_formulas(cells: list[str]) -> list[str]:
    return [UNCALCULATED if cell.startswith("=") else cell for cell in cells]


def _rows(sheet: Worksheet) -> Iterator[list[str]]:
    for values in sheet.iter_rows(values_only=True):
        yield ["" if value is None else str(value) for value in values[:_LAST_COLUMN]]


def _cell(
    sheet: WriteOnlyWorksheet, value: str | int | None, *, bold: bool
) -> Cell | str | int | None:
    if not isinstance(value, str) or (value[:1].isalpha() and not bold):
        return value
    cell = WriteOnlyCell(sheet, value or None)
    # Text, even if it begins with "=", and still text after someone edits the cell.
    cell.data_type, cell.number_format = "s", "@"
    if bold:
        cell.font = Font(bold=True)
    return cell
