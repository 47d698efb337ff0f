"""spells.db, the SQLite file of the reference implementation."""

import sqlite3
from contextlib import closing
from itertools import count

from basednd_common.core.translation import gettext as _
from translations.core.catalogue import ENGLISH
from translations.core.files.contents import (
    CellError,
    Contents,
    FileError,
    Limits,
    SpellRow,
    TranslationRow,
    parse_level,
)
from translations.core.rules.problems import Problem, quote

SIGNATURE = b"SQLite format 3\0"

_COLUMNS = {"spell": ("name", "level", "school"), "i18n": ("lang", "orig", "tran")}
_SCHEMA = """
    CREATE TABLE spell (
        id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
        name TEXT(50) NOT NULL UNIQUE,
        level INTEGER NOT NULL CHECK (level BETWEEN 0 AND 9),
        school TEXT(20) NOT NULL
    );
    CREATE TABLE i18n (lang TEXT(20) NOT NULL, orig TEXT NOT NULL, tran TEXT NOT NULL);
"""
_LONGEST_VALUE = 1 << 16
_STEPS_PER_ROW = 200


def read_database(data: bytes, limits: Limits) -> Contents:
    """Read a copy in memory, so that the file is never written to and nothing in it is run."""
    try:
        with closing(_open(data, limits)) as database:
            spells, translations = (_table(database, table, limits) for table in _COLUMNS)
    except (sqlite3.Error, UnicodeDecodeError, MemoryError) as error:
        message = _("The database is damaged and cannot be read (%(error)s).")
        raise FileError(message % {"error": error}) from error
    limits.check_rows(len(spells) + len(translations))

    contents = Contents(is_database=True)
    for number, (name, level, school) in enumerate(spells, 1):
        place = _("spell row %(number)d") % {"number": number}
        try:
            contents.spells.append(SpellRow(name, parse_level(level), school, place))
        except CellError as error:
            contents.problems.append(Problem(str(error), place=place))
    for number, (lang, orig, tran) in enumerate(translations, 1):
        place = _("i18n row %(number)d") % {"number": number}
        contents.translations.append(TranslationRow(lang, orig, tran, place=place))
    return contents


def write_database(contents: Contents) -> bytes:
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_SCHEMA)
        database.executemany(
            "INSERT INTO spell (name, level, school) VALUES (?, ?, ?)",
            (row[:3] for row in contents.spells),
        )
        database.executemany(
            "INSERT INTO i18n VALUES (?, ?, ?)",
            (row[:3] for row in contents.translations if row.tran and row.lang != ENGLISH),
        )
        database.commit()
        return database.serialize()


def _open(data: bytes, limits: Limits) -> sqlite3.Connection:
    database = sqlite3.connect(":memory:")
    # Bytes 18 and 19 ask for a write-ahead log, which a database in memory cannot have.
    database.deserialize(data[:18] + b"\1\1" + data[20:])
    database.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
    thousands = count()
    allowed = max(limits.rows, 1000) * _STEPS_PER_ROW // 1000
    database.set_progress_handler(lambda: next(thousands) > allowed, 1000)
    return database


def _table(database: sqlite3.Connection, table: str, limits: Limits) -> list[tuple[str, str, str]]:
    database.executescript("PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON")
    # Views and virtual tables, which run code when read, have no root page.
    stored = database.execute(
        "SELECT 1 FROM sqlite_master WHERE type = 'table' AND rootpage AND lower(name) = ?", [table]
    ).fetchone()
    if not stored:
        message = _("This database is not a spells.db: it has no plain table %(table)s.")
        raise FileError(message % {"table": quote(table)})
    present = {
        name.lower()
        for _index, name, *_details, generated in database.execute(f"PRAGMA table_xinfo({table})")
        if not generated
    }
    if missing := [column for column in _COLUMNS[table] if column not in present]:
        message = _(
            "This database is not a spells.db: its table %(table)s has no plain column %(column)s."
        )
        raise FileError(message % {"table": quote(table), "column": quote(missing[0])})
    # A column may hold any type, or NULL.
    texts = ", ".join(f"coalesce(CAST({column} AS TEXT), '')" for column in _COLUMNS[table])
    query = f"SELECT {texts} FROM {table} NOT INDEXED LIMIT ?"
    return database.execute(query, [limits.rows + 1]).fetchall()
