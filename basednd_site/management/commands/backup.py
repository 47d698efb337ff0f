from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.db import connection

from basednd_common.commands import ToolCommand
from basednd_site.backups.saving import back_up
from basednd_site.datadir import KEY_FILE
from basednd_site.preparation import site_exists


class Command(ToolCommand):
    help = "Write everything stored to one file. The site may go on running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="such as basednd.zip")

    def handle(self, *, file: Path, **options: Any) -> None:
        in_use = (connection.settings_dict["NAME"], settings.DATA_DIR / KEY_FILE)
        if file.resolve() in {Path(path).resolve() for path in in_use}:
            raise CommandError(f"{file} is part of the site itself. Choose another name.")
        # It is never migrated here, so that this can be the backup before an upgrade.
        if not site_exists():
            raise CommandError(
                f"There is no site in {connection.settings_dict['NAME']}, so nothing was written. "
                "Run this in the site's folder, or set BASEDND_DATA_DIR or DATABASE_URL."
            )
        self.stderr.write(f"Backed up {back_up(file):,} rows to {file}.", style_func=str)
