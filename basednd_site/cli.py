"""The `basednd` command: Django's own, made to work on a new data folder."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError

from basednd_site.preparation import prepare_database

_DATABASE_COMMANDS = {
    "create_token",
    "createsuperuser",
    "decode",
    "encode",
    "export_spells",
    "import_spells",
}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "basednd_site.settings")
    try:
        django.setup()
        if _DATABASE_COMMANDS.intersection(sys.argv[1:2]):
            prepare_database()
        execute_from_command_line(["basednd", *sys.argv[1:]])
    except ImproperlyConfigured as error:
        sys.exit(f"Bad configuration: {error}")
    except DatabaseError as error:
        sys.exit(f"The database failed: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
