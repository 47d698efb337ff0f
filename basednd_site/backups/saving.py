"""Making a backup."""

from pathlib import Path
from typing import IO

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.loader import MigrationLoader

from basednd_common.core.commands import replacing
from basednd_common.database import read_snapshot
from basednd_site.backups.archive import BackupError, writing
from basednd_site.backups.tables import fields_of, read_rows, tables_of

# Whoever could read a session's key in a backup could use it on the live site. The record of a
# sign-in form holds that key too, and a held form is of no use without its session.
LEFT_OUT = {"django_session", "basednd_common_submission", "basednd_common_heldform"}


def back_up_to(path: Path) -> int:
    """Write a backup that only its owner can read, and return the number of rows."""
    with replacing(path) as file:
        if Path(file.name).is_file():
            # It holds everyone's messages, and their password hashes.
            Path(file.name).chmod(0o600)
        return back_up(file)


def back_up(file: IO[bytes]) -> int:
    """Write the database as it stands, migrated or not, and return the number of rows."""
    database = connections[DEFAULT_DB_ALIAS]
    with read_snapshot(database):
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
