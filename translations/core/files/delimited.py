"""CSV, with any of the usual separators."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from basednd_common.core.charsets import read_text
from basednd_common.core.translation import gettext as _
from translations.core.files.contents import Contents, FileError
from translations.core.files.headers import HEADER_SEARCH_ROWS, NoHeaderError, find_header
from translations.core.files.sheets import SheetReader, sheet_rows
from translations.core.language_names import Languages

_SEPARATORS = ",;\t|"
_HEADER_SEARCH_CHARACTERS = 1 << 16
# Where a spreadsheet would see a formula begin. In much of Europe a semicolon starts a new cell.
_FORMULA_START = r"(?=['\"\s]*[=+\-@＝＋－＠])"
_NEEDS_GUARD = re.compile(rf"(?:^|(?<=;)){_FORMULA_START}")
_GUARD = re.compile(rf"(?:^|(?<=;))'{_FORMULA_START}")


def read_csv(data: bytes, reader: SheetReader, encoding: str = "") -> Contents:
    # DOS programs end a file with Ctrl-Z.
    text = read_text(data, encoding).removesuffix("\x1a")
    reader.read(enumerate(_rows(text, _find_separator(text, reader.languages)), 1))
    return reader.contents()


def write_csv(contents: Contents) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [_NEEDS_GUARD.sub("'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in sheet_rows(contents)
    )
    # Without the byte order mark, Excel assumes the local code page.
    return text.getvalue().encode("utf-8-sig")


def _find_separator(text: str, languages: Languages) -> str:
    lines = filter(str.strip, text[:_HEADER_SEARCH_CHARACTERS].splitlines())
    top = [line.replace('"', "") for line in islice(lines, HEADER_SEARCH_ROWS)]
    candidates = [(line, separator) for line in top for separator in _SEPARATORS]
    if found := find_header([line.split(separator) for line, separator in candidates], languages):
        return candidates[found[0]][1]
    raise NoHeaderError(_("The file is not a spells.db, a workbook or a sheet of names."))


def _rows(text: str, separator: str) -> Iterator[list[str]]:
    # Strict, or a quote that is never closed would swallow the rest of the file unnoticed.
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    finished = 0
    try:
        for cells in reader:
            finished = reader.line_num
            if len(cells) == 1 and _is_quoted_line(cells[0], separator):
                [cells] = csv.reader(cells, delimiter=separator, skipinitialspace=True)
            yield [_GUARD.sub("", cell) if "'" in cell else cell for cell in cells]
    except csv.Error as error:
        message = _("Line %(line)d has a stray quotation mark or an overlong cell (%(error)s).")
        raise FileError(message % {"line": finished + 1, "error": error}) from error


def _is_quoted_line(cell: str, separator: str) -> bool:
    """Where Excel expects another separator, it keeps each line in one cell, and quotes that."""
    return separator in cell.replace(f"{separator} ", "") and cell.isprintable()
