"""A catalogue made from a spells.db alone."""

from collections import defaultdict
from dataclasses import replace
from os import PathLike
from pathlib import Path

from basednd_common.core.translation import gettext as _
from translations.core.bundled import bundled_spells, with_books
from translations.core.catalogue import ENGLISH, Catalogue, Name
from translations.core.files.contents import DEFAULT_LIMITS, Contents, FileError, read_file
from translations.core.files.database import SIGNATURE, read_database
from translations.core.letters import fold
from translations.core.rules.spelling import tidy_code


def load_catalogue(path: str | PathLike[str]) -> Catalogue:
    """Return the names in a spells.db, so that scrolls pass to and from programs that use it.

    Raises `OSError` if the file cannot be opened, and `ValueError` if it cannot be used.
    """
    try:
        data = read_file(Path(path), DEFAULT_LIMITS)
        if not data.startswith(SIGNATURE):
            raise FileError(_("This is not a spells.db, which is an SQLite file."))
        contents = read_database(data, DEFAULT_LIMITS)
        if contents.problems:
            raise FileError(str(contents.problems[0]))
        if not contents.spells:
            raise FileError(_("The file has no spells."))
        names = with_books(_names(contents), own={row.name for row in contents.spells})
        names[ENGLISH] += _srd_names(names[ENGLISH])
        return Catalogue(names)
    except ValueError as error:
        raise FileError(f"{path}: {error}") from error


def _names(contents: Contents) -> dict[str, list[Name]]:
    spells = {
        row.name: Name(row.name, row.level, row.school.lower(), row.name) for row in contents.spells
    }
    by_letters = {fold(text): spell for text, spell in spells.items()}
    names = defaultdict(list, {ENGLISH: list(spells.values())})
    for row in contents.translations:
        lang, spell = tidy_code(row.lang), spells.get(row.orig) or by_letters.get(fold(row.orig))
        if spell and row.tran and lang != ENGLISH:
            # The reference implementation reads a row only if it spells the English name exactly.
            names[lang].append(replace(spell, text=row.tran, live=row.orig in spells))
    return names


def _srd_names(english: list[Name]) -> list[Name]:
    """Return the SRD's short names that the file lacks. They are read, but never written."""
    by_letters = {fold(name.text): name for name in english}
    return [
        replace(name, text=spell.srd_name, live=False)
        for spell in bundled_spells()
        if spell.srd_name
        and fold(spell.srd_name) not in by_letters
        and (name := by_letters.get(fold(spell.name)))
        and name.level == spell.level
    ]
