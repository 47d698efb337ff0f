"""Reading workbooks (XLSX, ODS and XLS), and writing XLSX."""

import io
import json
import subprocess
import sys
from dataclasses import replace

from xlsxwriter import Workbook

from basednd_common.core.text import readable_size
from basednd_common.core.translation import gettext as _
from translations.core.files import workbook_process
from translations.core.files.contents import Contents, FileError
from translations.core.files.sheets import EXPORTED_HEADER, NumberedRows, SheetReader, sheet_rows

# A zip archive, and the container of XLS and of workbooks with a password.
SIGNATURES = (b"PK\3\4", b"\xd0\xcf\x11\xe0")

# How many times the limit on a file's size its cells may hold, since it is compressed.
_TEXT_FACTOR = 2
_TIMEOUT_SECONDS = 20
_COLUMN_WIDTHS = (8, 38, 38, 7, 16, 30, 22)


def read_workbook(data: bytes, reader: SheetReader) -> Contents:
    """Read every visible sheet that has a header."""
    sheets = _read_cells(data, _TEXT_FACTOR * reader.limits.size)
    for title, rows in sheets:
        reader.read(rows, title if len(sheets) > 1 else "")
    return replace(reader.contents(), is_workbook=True)


def _read_cells(data: bytes, max_text: int) -> list[tuple[str, NumberedRows]]:
    command = [sys.executable, "-P", workbook_process.__file__, str(max_text)]
    try:
        process = subprocess.run(
            command, input=data, capture_output=True, timeout=_TIMEOUT_SECONDS, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise FileError(_("The workbook takes too long to read. Save it as .csv.")) from error
    if process.returncode == workbook_process.DAMAGED:
        raise FileError(_("The file is not a workbook, or is damaged, or has a password."))
    if process.returncode == workbook_process.TOO_MUCH_TEXT:
        message = _("The workbook unpacks to more than the limit of %(size)s.")
        raise FileError(message % {"size": readable_size(max_text)})
    if process.returncode:
        message = _(
            "The workbook cannot be read within %(size)s of memory. The usual cause is a stray "
            "cell far from the table: Ctrl+End leads to it. Delete its row and column, or copy "
            "the table to a new workbook."
        )
        raise FileError(message % {"size": readable_size(workbook_process.MAX_MEMORY)})
    return [(title, rows) for title, rows in json.loads(process.stdout)]


def write_workbook(contents: Contents) -> bytes:
    file = io.BytesIO()
    with Workbook(file, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet("Spells")
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(contents.translations), len(EXPORTED_HEADER) - 1)
        sheet.set_row(0, None, workbook.add_format({"bold": True}))
        # So that a name is still text after someone edits its cell, even if it begins with "=".
        text = workbook.add_format({"num_format": "@"})
        for column, (heading, width) in enumerate(
            zip(EXPORTED_HEADER, _COLUMN_WIDTHS, strict=True)
        ):
            sheet.set_column(column, column, width, None if heading == "level" else text)
        for row, values in enumerate(sheet_rows(contents)):
            for column, value in enumerate(values):
                if isinstance(value, int):
                    sheet.write_number(row, column, value)
                elif value and value.startswith("<r>"):
                    # XlsxWriter 3.2 takes such a text for markup, but escapes it in pieces.
                    sheet.write_rich_string(row, column, "<", "r", value[2:])
                elif value:
                    sheet.write_string(row, column, value)
    return file.getvalue()
