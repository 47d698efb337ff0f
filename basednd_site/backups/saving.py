"""Making a backup."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SqliteDatabase
from django.db.migrations.loader import MigrationLoader

from basednd_site.backups.archive import BackupError, writing
from basednd_site.backups.tables import fields_of, read_rows, tables_of

# Whoever could read a session's key in a backup could use it on the live site.
LEFT_OUT = {"django_session"}


def back_up(file: IO[bytes]) -> int:
    """Write the database as it stands, migrated or not, and return the number of rows."""
    database = connections[DEFAULT_DB_ALIAS]
    with _snapshot(database):
        loader = MigrationLoader(database)
        if loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise BackupError(
                "A later release has upgraded this database. Make the backup with that release."
            )
        applied = list(loader.applied_migrations)
        with writing(file, applied) as writer:
            for name, model in tables_of(loader.project_state(applied).apps).items():
                rows = () if name in LEFT_OUT else read_rows(database, model)
                writer.add_table(name, list(fields_of(model)), rows)
    return sum(table.row_count for table in writer.tables.values())


@contextmanager
def _snapshot(database: BaseDatabaseWrapper) -> Iterator[None]:
    """Read every table as of one moment, while others go on writing."""
    if isinstance(database, SqliteDatabase):
        # Not atomic(): our transactions are IMMEDIATE, which would make every writer wait.
        with database.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), database.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
