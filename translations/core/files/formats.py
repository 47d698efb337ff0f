"""Choosing the reader by a file's contents, and the writer by its name."""

from basednd_common.core.translation import gettext as _
from translations.core.files import database, delimited, workbook
from translations.core.files.contents import Contents, FileError, Limits
from translations.core.files.sheets import SheetReader
from translations.core.language_names import Languages

FORMATS = {
    "db": database.write_database,
    "csv": delimited.write_csv,
    "xlsx": workbook.write_workbook,
}


def read_contents(
    data: bytes,
    limits: Limits,
    *,
    lang: str = "",
    encoding: str = "",
    languages: Languages | None = None,
) -> Contents:
    """Read a catalogue file. `lang` is for a sheet's rows that name none; `encoding` for CSV."""
    limits.check_size(len(data))
    if not data:
        raise FileError(_("The file is empty."))
    if data.startswith(database.SIGNATURE):
        return database.read_database(data, limits)
    reader = SheetReader(limits, languages or Languages(), lang)
    if data.startswith(workbook.SIGNATURES):
        return workbook.read_workbook(data, reader)
    return delimited.read_csv(data, reader, encoding)
