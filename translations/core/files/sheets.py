"""Rows of cells under a header, whether they come from CSV or from a workbook."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice

from basednd_common.core.translation import gettext as _
from translations.core.files.contents import (
    CellError,
    Contents,
    FileError,
    Limits,
    TranslationRow,
    parse_level,
)
from translations.core.files.headers import (
    HEADER_SEARCH_ROWS,
    Header,
    NoHeaderError,
    find_header,
    parse_header,
)
from translations.core.language_names import Languages
from translations.core.letters import fold
from translations.core.rules.problems import Problem, quote
from translations.core.rules.spelling import tidy

EXPORTED_HEADER = ("lang", "orig", "tran", "level", "school", "status", "based_on")
_STATUSES = {"reviewed": True, "unreviewed": False, "notreviewed": False}
_UNMATCHED = "unmatched"
_LISTED = 10
_LISTED_COLUMNS = 256
# Prose has a space after its punctuation.
_BARE_SEPARATOR = re.compile(r"[,;\t|]\S")

NumberedRows = Iterable[tuple[int, Sequence[str]]]


@dataclass
class SheetReader:
    """Gathers the rows of one or more sheets. `lang` is the language of rows that name none."""

    limits: Limits
    languages: Languages
    lang: str
    _unread_columns: list[str] = field(default_factory=list)
    _columns_without_heading: set[int] = field(default_factory=set)
    _contents: Contents = field(default_factory=Contents)
    _has_header: bool = False
    _unread_statuses: list[str] = field(default_factory=list)
    _names_without_language: list[str] = field(default_factory=list)

    def read(self, rows: NumberedRows, title: str = "") -> None:
        """Add a sheet's rows, if it has a header."""
        filled = ((number, cells) for number, cells in rows if "".join(cells).strip())
        top = list(islice(filled, HEADER_SEARCH_ROWS))
        if not (found := find_header([cells for number, cells in top], self.languages)):
            return
        index, header = found
        if "tran" in header.columns and "lang" not in header.columns and not self.lang:
            raise FileError(
                _("The sheet has no lang column. Add one, or say which language it is in.")
            )
        contents, self._has_header = self._contents, True
        self._unread_columns += header.unread
        place = _("sheet %(title)s row %(number)d") if title else _("row %(number)d")
        for number, cells in chain(top[index + 1 :], filled):
            here = place % {"title": quote(title), "number": number}
            # Sheets that were pasted together have a header each, perhaps for another language.
            next_header = header.may_be_repeated_in(cells) and parse_header(cells, self.languages)
            if next_header:
                header = next_header
                self._unread_columns += header.unread
            try:
                translations = [] if next_header else self._read_row(cells, header, here)
            except CellError as error:
                contents.problems.append(Problem(str(error), place=here))
            else:
                contents.translations += translations
                contents.blank_rows += not translations
            self.limits.check_rows(
                len(contents.translations) + len(contents.problems) + contents.blank_rows
            )

    def contents(self) -> Contents:
        if not self._has_header:
            raise NoHeaderError
        columns = _(
            "These columns were not read: %(texts)s. To import one as a language, head it with the "
            "language's name, or start that language first."
        )
        unheaded = _("Columns with these numbers have no heading, and were not read: %(texts)s.")
        statuses = _("A status is “reviewed” or “unreviewed”. These were ignored: %(texts)s.")
        unnamed = _("These names have no language beside them, and got the chosen one: %(texts)s.")
        self._contents.warnings = [
            Problem(message % {"texts": ", ".join(map(quote, dict.fromkeys(texts)))})
            for message, texts in (
                (columns, self._unread_columns[:_LISTED_COLUMNS]),
                (unheaded, [str(n) for n in sorted(self._columns_without_heading)[:_LISTED]]),
                (statuses, list(dict.fromkeys(self._unread_statuses))[:_LISTED]),
                (unnamed, self._names_without_language[:_LISTED]),
            )
            if texts
        ]
        return self._contents

    def _read_row(self, cells: Sequence[str], header: Header, place: str) -> list[TranslationRow]:
        def cell(index: int | None) -> str:
            return "" if index is None or index >= len(cells) else tidy(cells[index])

        lang, orig, level, status, based_on = (
            cell(header.columns.get(column))
            for column in ("lang", "orig", "level", "status", "based_on")
        )
        names = [
            (heading or lang or self.lang, tran)
            for index, heading in header.names.items()
            if (tran := cell(index))
        ]
        if not names:
            _check_split(cells, header)
            return []
        if extra := "".join(cells[header.width :]).strip():
            message = _(
                "%(text)s is in a column without a heading. If it is part of a name that contains "
                "the separator, put the name in quotes; otherwise give the column a heading."
            )
            raise CellError(message % {"text": quote(extra)})
        self._columns_without_heading.update(
            index + 1 for index, heading in enumerate(header.cells) if not heading and cell(index)
        )
        first_lang, first_name = names[0]
        if not orig:
            message = _("%(name)s has no English name beside it.")
            raise CellError(message % {"name": quote(first_name)})
        if not first_lang:
            raise CellError(_("%(name)s has no language.") % {"name": quote(first_name)})
        if not lang and "lang" in header.columns:
            # In a workbook, the cell may hold a formula that failed.
            self._names_without_language.append(first_name)
        reviewed = _STATUSES.get(fold(status).replace("modeltranslated", ""))
        if reviewed is None and status not in ("", _UNMATCHED):
            self._unread_statuses.append(status)
        digit = parse_level(level) if level else None
        return [
            TranslationRow(
                lang, orig, tran, digit, reviewed=reviewed, based_on=based_on, place=place
            )
            for lang, tran in names
        ]


def sheet_rows(contents: Contents) -> Iterator[Sequence[str | int | None]]:
    yield EXPORTED_HEADER
    for row in contents.translations:
        yield row.lang, row.orig, row.tran, row.level, row.school, _status(row), row.based_on


def _status(row: TranslationRow) -> str:
    if row.reviewed is None:
        return _UNMATCHED if row.level is None else ""
    review = "reviewed" if row.reviewed else "unreviewed"
    return f"model-translated, {review}" if row.model_translated else review


def _check_split(cells: Sequence[str], header: Header) -> None:
    """Refuse a row's only cell if it holds a whole row, rather than a note or a heading."""
    filled = [cell for cell in cells if cell.strip()]
    needed = 2 if "lang" in header.columns else 1
    if len(filled) == 1 and len(_BARE_SEPARATOR.findall(filled[0])) >= needed:
        message = _("%(text)s is all in one cell. Separate it as the header is.")
        raise CellError(message % {"text": quote(filled[0])})
