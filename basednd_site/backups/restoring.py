"""Restoring a backup.

It is first loaded into a scratch database with the tables of its own release, and migrated there.
So an old backup is upgraded by the same code as an old site, and a bad one is found out before
the real database is touched. Then one transaction copies it over.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.core.management.sql import emit_post_migrate_signal
from django.db import DEFAULT_DB_ALIAS, IntegrityError, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.sqlite3.base import DatabaseWrapper as SqliteDatabase
from django.db.migrations.executor import MigrationExecutor

from basednd_common.core.scratch import scratch_folder
from basednd_site.accounts.models import User
from basednd_site.backups.archive import BackupError, Reader, reading
from basednd_site.backups.tables import empty_tables, fields_of, read_rows, tables_of, write_rows
from basednd_site.preparation import migrate, preparation_lock
from translations.models import Revision


def restore(file: IO[bytes], *, overwrite: bool) -> None:
    """Make the database hold what the backup holds, or raise BackupError and change nothing."""
    with _scratch_database() as scratch:
        with reading(file, IntegrityError, OverflowError, ValidationError) as backup:
            _load(backup, scratch)
        executor = MigrationExecutor(scratch)
        executor.migrate(executor.loader.graph.leaf_nodes())
        with preparation_lock():
            migrate()
            with transaction.atomic():
                if not overwrite and _holds_data():
                    raise BackupError(
                        "This site already has users or catalogue changes, which the backup "
                        "would replace. Give --overwrite if that is what you want."
                    )
                _copy(scratch, connections[DEFAULT_DB_ALIAS])


def _holds_data() -> bool:
    return User.objects.exists() or Revision.objects.exclude(kind=Revision.Kind.BUNDLE).exists()


def _load(backup: Reader, scratch: BaseDatabaseWrapper) -> None:
    executor = MigrationExecutor(scratch)
    graph = executor.loader.graph
    if unknown := sorted(backup.migrations - graph.nodes.keys()):
        raise BackupError(
            f"The backup is from a later release: it needs the migration {'.'.join(unknown[0])}. "
            "Upgrade basednd, then restore it."
        )
    # Only each app's last migration: Django would roll back to a target that is already applied.
    latest = backup.migrations - {
        parent.key
        for node in backup.migrations
        for parent in graph.node_map[node].parents
        if parent.key[0] == node[0]
    }
    tables = tables_of(executor.migrate(sorted(latest)).apps)
    expected = {name: list(fields_of(model)) for name, model in tables.items()}
    if not expected or expected != {name: table.columns for name, table in backup.tables.items()}:
        raise ValueError("its tables do not match its migrations")
    with transaction.atomic(scratch.alias):
        empty_tables(scratch, tables)
        for name, model in tables.items():
            write_rows(scratch, model, backup.rows(name))


def _copy(source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    tables = tables_of(apps)
    empty_tables(target, tables)
    for model in tables.values():
        write_rows(target, model, read_rows(source, model))
    # This adds what is new since the backup's release: permissions, and bundled spells.
    ContentType.objects.clear_cache()
    emit_post_migrate_signal(verbosity=0, interactive=False, db=target.alias)


@contextmanager
def _scratch_database() -> Iterator[BaseDatabaseWrapper]:
    alias = "restoring"
    with scratch_folder(settings.DATA_DIR) as folder:
        config = {
            **connections[DEFAULT_DB_ALIAS].settings_dict,
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(folder / "scratch.sqlite3"),
            "OPTIONS": {"init_command": "PRAGMA synchronous=OFF"},
        }
        connections[alias] = scratch = SqliteDatabase(config, alias)
        try:
            yield scratch
        finally:
            scratch.close()
            del connections[alias]
