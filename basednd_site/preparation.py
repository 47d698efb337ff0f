"""Telling whether a database holds a site, and bringing a new or older one up to date."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone
from filelock import FileLock

from basednd_common.core.commands import replacing
from basednd_common.database import has_unapplied_migrations
from basednd_site.backups.saving import back_up
from translations.services.revisions import load_bundled

# PostgreSQL names advisory locks by number.
_ADVISORY_LOCK = int.from_bytes(b"basednd")
# One of the first tables that every release makes.
_OUR_TABLE = "basednd_cache"
_BACKUPS_KEPT = 5


def site_exists() -> bool:
    tables = _tables()
    return bool(tables) and _are_ours(tables)


def is_read_only() -> bool:
    """Whether the database is an SQLite file in a folder that cannot be written to."""
    return str(connection.settings_dict["NAME"]).startswith("file:")


def refuse_foreign_database() -> None:
    if not _are_ours(_tables()):
        raise ImproperlyConfigured(
            "The database has another program's tables, so it was left alone. "
            "Set DATABASE_URL, in the environment or in .env, to an empty database or basednd's."
        )


def _tables() -> set[str]:
    # Connecting would make an SQLite file.
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite" and not is_read_only() and not Path(name).exists():
        return set()
    return set(connection.introspection.table_names())


def _are_ours(tables: set[str]) -> bool:
    # A first migration that was interrupted may not have reached our table.
    expected = {"django_migrations", *connection.introspection.django_table_names()}
    return _OUR_TABLE in tables or tables <= expected


def prepare_database() -> None:
    """Migrate, and load the bundled spells, if need be. Safe to repeat, and to run at once."""
    if is_read_only() and not has_unapplied_migrations():
        return
    with preparation_lock():
        migrate()
        load_bundled()


def migrate() -> None:
    if connection.vendor == "sqlite":
        # The file keeps this setting. Here it cannot be given to another program's database.
        connection.cursor().execute("PRAGMA journal_mode=WAL").close()
    # Asking first is much quicker than a `migrate` that has nothing to do.
    if has_unapplied_migrations():
        if connection.vendor == "sqlite":
            _back_up_before_migrating()
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def _back_up_before_migrating() -> None:
    applied = len(MigrationRecorder(connection).applied_migrations())
    if not applied:
        return
    folder = settings.DATA_DIR / "backups"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    # With the count in its name, a retry after a failed upgrade cannot replace the first backup.
    file = folder / f"before-upgrade-{timezone.now():%Y-%m-%d}-{applied:03}.zip"
    back_up(file)
    print(f"Upgrading the database. A backup of it as it was is in {file}", file=sys.stderr)
    for old in sorted(set(folder.glob("before-upgrade-*.zip")) - {file})[: 1 - _BACKUPS_KEPT]:
        old.unlink()


def prepare_files() -> None:
    """Compile the translations and collect the static files, into the data folder."""
    with FileLock(settings.DATA_DIR / "static.lock"):
        compile_translations()
        # Ninja's second viewer and its source maps are 6 MB that no page uses.
        call_command(
            "collectstatic", interactive=False, ignore=["redoc.*", "*.js.map"], verbosity=0
        )


def compile_translations() -> None:
    """Write each `.po` file's `.mo` into the data folder, where Django looks for it."""
    # Babel, so that a host needs no gettext. Imported here, since most commands never need it.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    for source in settings.LOCALE_SOURCE_DIR.glob("*/LC_MESSAGES/django.po"):
        compiled = settings.LOCALE_PATHS[0] / source.relative_to(settings.LOCALE_SOURCE_DIR)
        compiled.parent.mkdir(parents=True, exist_ok=True)
        with source.open("rb") as text, replacing(compiled.with_suffix(".mo")) as output:
            write_mo(output, read_po(text))


@contextmanager
def preparation_lock() -> Iterator[None]:
    """Wait until no other process, on any machine, is preparing or restoring this database."""
    refuse_foreign_database()
    if is_read_only():
        raise ImproperlyConfigured("The database's folder is read-only. Check BASEDND_DATA_DIR.")
    if connection.vendor == "sqlite":
        with FileLock(f"{connection.settings_dict['NAME']}.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_ADVISORY_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [_ADVISORY_LOCK])
