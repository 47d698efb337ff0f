"""What a catalogue file holds, whatever its format, and how large it may be."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from basednd_common.core.text import readable_size
from basednd_common.core.translation import gettext as _
from translations.core.catalogue import LEVELS
from translations.core.letters import fold
from translations.core.rules.problems import CatalogueError, Problem, quote

# One digit among words: "9th", "Level 9", "9th-level conjuration", "9环".
_LEVEL_IN_WORDS = re.compile(r"(?:[^\W\d][^\d]*)?(\d)\D*")
_CANTRIP = re.compile(
    "|".join(map(fold, ["cantrip", "Zaubertrick", "truco", "sort mineur", "tour de magie"]))
    + "|初級|戏法|戲法"
)


class SpellRow(NamedTuple):
    name: str
    level: int
    school: str
    place: str = ""


class TranslationRow(NamedTuple):
    """`lang` is as the file gives it: a code or a name. `based_on` is a `Baseline`, as text."""

    lang: str
    orig: str
    tran: str
    level: int | None = None
    school: str = ""
    # `None` if the file does not say.
    reviewed: bool | None = None
    model_translated: bool = False
    based_on: str = ""
    place: str = ""


@dataclass
class Contents:
    spells: list[SpellRow] = field(default_factory=list)
    translations: list[TranslationRow] = field(default_factory=list)
    # The rows that could not be read.
    problems: list[Problem] = field(default_factory=list)
    # What was left unread, though it may have been meant to count.
    warnings: list[Problem] = field(default_factory=list)
    # Rows of a sheet that nobody has filled in.
    blank_rows: int = 0
    is_workbook: bool = False
    # Other programs write scrolls straight from a spells.db, so all its names become permanent.
    is_database: bool = False


class FileError(CatalogueError):
    """The file as a whole cannot be read."""


class CellError(ValueError):
    """One row cannot be read."""


class Limits(NamedTuple):
    size: int
    rows: int

    def check_size(self, size: int) -> None:
        if size > self.size:
            message = _("The file is larger than the limit of %(size)s.")
            raise FileError(message % {"size": readable_size(self.size)})

    def check_rows(self, rows: int) -> None:
        if rows > self.rows:
            message = _("The file has more than the limit of %(rows)s rows.")
            raise FileError(message % {"rows": f"{self.rows:,}"})


DEFAULT_LIMITS = Limits(size=10 << 20, rows=50_000)


def read_file(path: Path, limits: Limits) -> bytes:
    """Return a file's bytes, unless it is too large or is a database with unsaved changes."""
    with path.open("rb") as file:
        data = file.read(limits.size + 1)
    limits.check_size(len(data))
    log = path.with_name(f"{path.name}-wal")
    if log.is_file() and log.stat().st_size:
        message = _("Some of %(file)s is still in %(log)s. Close the program that has it.")
        raise FileError(message % {"file": path, "log": log.name})
    return data


def parse_level(text: str) -> int:
    """Return a level, from digits or from words.

    >>> [parse_level(value) for value in ("3.0", "9th", "Level 2", "Cantrip")]
    [3, 9, 2, 0]
    """
    with suppress(ValueError):
        if (number := float(text.replace(",", "."))) in LEVELS:
            return int(number)
    if found := _LEVEL_IN_WORDS.fullmatch(text):
        return int(found[1])
    if _CANTRIP.search(fold(text)):
        return 0
    message = _("The level %(level)s is not a whole number from 0 to 9.")
    raise CellError(message % {"level": quote(text)})
