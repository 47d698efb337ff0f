"""Making a backup."""

from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.migrations.loader import MigrationLoader

from basednd_common.core.commands import replacing
from basednd_common.database import read_snapshot
from basednd_site.backups.archive import BackupError, write
from basednd_site.backups.tables import fields_of, read_rows, tables_of

# Whoever could read a session's key in a backup could use it on the live site. The record of a
# sign-in form holds that key too, and a held form is of no use without its session.
LEFT_OUT = {"django_session", "basednd_common_submission", "basednd_common_heldform"}


def back_up(path: Path) -> int:
    """Write the database as it stands, migrated or not, and return the number of rows."""
    database = connections[DEFAULT_DB_ALIAS]
    with replacing(path) as file, read_snapshot(database):
        if Path(file.name).is_file():
            # It holds everyone's messages, and their password hashes.
            Path(file.name).chmod(0o600)
        loader = MigrationLoader(database)
        if loader.applied_migrations.keys() - loader.disk_migrations.keys():
            raise BackupError(
                "A later release has upgraded this database. Make the backup with that release."
            )
        applied = list(loader.applied_migrations)
        tables = (
            (name, list(fields_of(model)), () if name in LEFT_OUT else read_rows(database, model))
            for name, model in tables_of(loader.project_state(applied).apps).items()
        )
        return write(file, applied, tables)
