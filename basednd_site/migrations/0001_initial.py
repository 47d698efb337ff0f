"""The tables that stand in for Redis. They hold nothing of lasting worth, so have no models."""

from django.apps.registry import Apps
from django.core.management import call_command
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def create_tables(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    call_command("createcachetable", "basednd_cache", database=editor.connection.alias, verbosity=0)
    if editor.connection.vendor == "postgresql":
        editor.execute(
            "CREATE UNLOGGED TABLE IF NOT EXISTS basednd_request_count (client text PRIMARY KEY,"
            " requests integer NOT NULL, ends_at double precision NOT NULL)"
        )


class Migration(migrations.Migration):
    initial = True
    operations = [migrations.RunPython(create_tables, migrations.RunPython.noop)]
