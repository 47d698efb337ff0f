"""What a catalogue file holds, whatever its format."""

from dataclasses import dataclass, field
from typing import NamedTuple

from translations.core.rules.problems import Problem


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
    # Other programs write scrolls straight from a spells.db, so all its names must be readable.
    is_database: bool = False
