"""The backup file."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import IO, Any
from uuid import UUID
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

FORMAT = 1
_MANIFEST = "manifest.json"

Row = Sequence[Any]
Migration = tuple[str, str]


class BackupError(ValueError):
    """A backup that cannot be restored."""


@dataclass(frozen=True)
class Table:
    columns: list[str]
    row_count: int


def write(
    file: IO[bytes],
    migrations: Iterable[Migration],
    tables: Iterable[tuple[str, list[str], Iterable[Row]]],
) -> int:
    """Write each table, given as its name, columns and rows. Return the number of rows."""
    written: dict[str, Table] = {}
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        for name, columns, rows in tables:
            row_count = 0
            with archive.open(_member(name), "w", force_zip64=True) as member:
                for row in rows:
                    member.write(json.dumps(row, default=_as_text).encode() + b"\n")
                    row_count += 1
            written[name] = Table(columns, row_count)
        manifest = {
            "format": FORMAT,
            "created_at": datetime.now(UTC).isoformat(),
            "migrations": sorted(migrations),
            "tables": {name: asdict(table) for name, table in written.items()},
        }
        archive.writestr(_MANIFEST, json.dumps(manifest, indent=1))
    return sum(table.row_count for table in written.values())


class Reader:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        manifest = json.loads(archive.read(_MANIFEST))
        if manifest["format"] > FORMAT:
            raise BackupError(
                f"The backup is in format {manifest['format']}, from a later release. "
                "Upgrade basednd, then restore it."
            )
        self.migrations: set[Migration] = {(app, name) for app, name in manifest["migrations"]}
        self.tables = {name: Table(**table) for name, table in dict(manifest["tables"]).items()}

    def rows(self, name: str) -> Iterator[Row]:
        row_count = 0
        with self.archive.open(_member(name)) as member:
            for line in member:
                yield json.loads(line)
                row_count += 1
        if row_count != self.tables[name].row_count:
            raise ValueError(f"{name} has {row_count} of its {self.tables[name].row_count} rows")


@contextmanager
def reading(file: IO[bytes], *damage: type[Exception]) -> Iterator[Reader]:
    """Open a backup. Within the block, `damage` and a bad file's errors become BackupError."""
    # zipfile has no single exception for a corrupt file.
    damage += (BadZipFile, EOFError, OSError, RuntimeError, zlib.error)
    damage += (LookupError, TypeError, ValueError)
    try:
        with ZipFile(file) as archive:
            yield Reader(archive)
    except BackupError:
        raise
    except damage as error:
        raise BackupError(
            f"The file is damaged, or is not a basednd backup ({error}). Nothing was changed."
        ) from error


def _member(table: str) -> str:
    return f"tables/{table}.jsonl"


def _as_text(value: object) -> str:
    """Write a value as its field's `to_python` reads it. Django's encoder drops microseconds."""
    match value:
        case bytes() | memoryview():
            return b64encode(value).decode()
        case date() | time():
            return value.isoformat()
        case Decimal() | timedelta() | UUID():
            return str(value)
    raise TypeError(f"A backup cannot hold a {type(value).__name__}.")
