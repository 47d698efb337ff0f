"""Finding a sheet's header, and what each column holds."""

from collections.abc import Sequence
from typing import NamedTuple

from basednd_common.core.translation import gettext as _
from translations.core.catalogue import ENGLISH
from translations.core.files.contents import FileError
from translations.core.language_names import Languages
from translations.core.letters import fold
from translations.core.rules.problems import quote
from translations.core.rules.spelling import tidy

# How far down a sheet the header may be.
HEADER_SEARCH_ROWS = 100

# The letters of each column's headings. Where a sheet has several, the earliest here counts.
_HEADINGS = {
    "lang": ("lang", "language", "locale", "languagecode"),
    "orig": ("orig", "original", "english", "englishname", "spell", "spellname", "name", "source"),
    "tran": ("tran", "translation", "translated", "target"),
    "level": ("level", "spelllevel", "lvl"),
    "status": ("status",),
    "based_on": ("basedon",),
}
_LONGEST_HEADING = 60


class Header(NamedTuple):
    cells: Sequence[str]
    # The index of each of the `_HEADINGS` that the sheet has.
    columns: dict[str, int]
    # The columns of names, each with its heading if that names the language.
    names: dict[int, str]

    @property
    def width(self) -> int:
        return max(index for index, cell in enumerate(self.cells) if cell.strip()) + 1

    def may_be_repeated_in(self, cells: Sequence[str]) -> bool:
        """Say whether a row's cell in the English column could be that column's heading."""
        index = self.columns["orig"]
        english = cells[index] if index < len(cells) else ""
        # Folding drops digits, but "Spell 1" is no heading.
        is_heading = fold(english) in (*_HEADINGS["orig"], fold(self.cells[index]))
        return is_heading and not any(map(str.isdigit, english))

    @property
    def unread(self) -> list[str]:
        """The headings of the columns that an import takes nothing from."""
        read = {*self.columns.values(), *self.names}
        unread = [cell for index, cell in enumerate(self.cells) if cell and index not in read]
        # An export has the school only to help the translator.
        return [cell for cell in unread if cell != "school" or "based_on" not in self.columns]


class NoHeaderError(FileError):
    def __init__(self, lead_in: str = "") -> None:
        message = _(
            "No header row was found. A sheet needs the columns lang, orig and tran. It may "
            "instead have a column for each language, such as English and French. A new "
            "language is headed by its name, and not by its code."
        )
        super().__init__(f"{lead_in} {message}".lstrip())


def find_header(rows: Sequence[Sequence[str]], languages: Languages) -> tuple[int, Header] | None:
    """Return the index of the row that is the header, and its columns."""
    first = None
    for index, cells in enumerate(rows):
        if header := parse_header(cells, languages):
            if "tran" in header.columns:
                return index, header
            # This may only be a title, such as "English, French".
            first = first or (index, header)
    return first


def parse_header(cells: Sequence[str], languages: Languages) -> Header | None:
    """Return what each column holds, if these cells are a header."""
    cells = [tidy(cell[:_LONGEST_HEADING]) for cell in cells]
    headings = [fold(cell) for cell in cells]
    found = {column: _places(headings, known) for column, known in _HEADINGS.items()}
    names = dict.fromkeys(found["tran"], "")
    # "Target" may also say whom a spell affects, so a column headed with a language outranks it.
    is_target = any(headings[index] == "target" for index in names)
    if is_target or not (found["orig"] and names):
        others = {index for places in found.values() for index in places} - {*found["orig"]}
        codes = {
            index: code
            for index, cell in enumerate(cells)
            if cell and index not in others and (code := languages.for_heading(cell))
        }
        english = [index for index, code in codes.items() if code == ENGLISH]
        found["orig"] = english or found["orig"]
        translated = {index: cells[index] for index in codes if index not in english}
        if translated and (is_target or not names):
            names, found["tran"], found["lang"] = translated, [], []
    if not (found["orig"] and names):
        return None
    for column in ("lang", "orig", "tran", "level"):
        if len(found[column]) > 1:
            message = _("The header has more than one column for %(column)s.")
            raise FileError(message % {"column": quote(column)})
    return Header(cells, {column: places[0] for column, places in found.items() if places}, names)


def _places(headings: list[str], known: Sequence[str]) -> list[int]:
    wanted = next((heading for heading in known if heading in headings), None)
    return [index for index, heading in enumerate(headings) if heading == wanted]
