from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from basednd_common.commands import ToolCommand
from basednd_site.backups.restoring import restore


class Command(ToolCommand):
    help = "Bring a backup back, into SQLite or PostgreSQL. It is all or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--overwrite",
            action="store_true",
            help="replace the users and everything else that this site already holds",
        )

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        with file.open("rb") as backup:
            restore(backup, overwrite=overwrite)
        self.stdout.write(f"Restored {file}.")
