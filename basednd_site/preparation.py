"""Bringing a new or older database up to date."""

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock


def prepare_database() -> None:
    """Migrate if need be. Safe to repeat, and to run from several processes at once."""
    with FileLock(settings.DATA_DIR / "prepare.lock"):
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", interactive=False, verbosity=0)
