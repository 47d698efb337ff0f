"""Importing a file at the row limit, in each format: `python -m benchmarks.catalogue_import`."""

import os
import random
import string
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from unittest import mock

import django

ROUNDS = 3


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(BASEDND_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="basednd_site.settings")
        os.environ.pop("DATABASE_URL", None)
        django.setup()
        measure()


def measure() -> None:
    from django.core.management import call_command
    from django.db import transaction

    from translations.core.files.contents import Contents, TranslationRow
    from translations.core.files.formats import FORMATS, read_contents
    from translations.core.rules.warnings import draft_warnings
    from translations.current import current_records
    from translations.services import imports
    from translations.services.revisions import catalogue_lock

    call_command("migrate", verbosity=0)
    limits, dice = imports.file_limits(), random.Random(1)
    spells = [spell for _, spell in current_records().live_spells()]

    def new_rows(count: int) -> Contents:
        rows = []
        for number in range(count):
            language, index = divmod(number, len(spells))
            spell, name = spells[index], "".join(dice.choices(string.ascii_lowercase, k=14))
            rows.append(TranslationRow(f"x{language}", spell.name, name, spell.level, spell.school))
        return Contents(translations=rows)

    def seconds(data: bytes) -> tuple[float, float]:
        """Return the time that an import takes, and for how much of it other writers wait."""
        current_records()
        locked = []

        @contextmanager
        def timed_lock() -> Iterator[None]:
            with catalogue_lock():
                start = time.process_time()
                yield
                locked.append(time.process_time() - start)

        with transaction.atomic(), mock.patch.object(imports, "catalogue_lock", timed_lock):
            start = time.process_time()
            draft, _ = imports.apply_import(read_contents(data, limits), filename="benchmark")
            draft_warnings(draft)
            taken = time.process_time() - start
            transaction.set_rollback(True)
        return taken, sum(locked)

    print(f"CPU seconds to read, check and save new rows, best of {ROUNDS}")
    for suffix, write in FORMATS.items():
        files = (write(new_rows(count)) for count in (limits.rows // 10, limits.rows))
        (small, _), (large, locked) = (min(seconds(data) for _ in range(ROUNDS)) for data in files)
        print(
            f"{suffix:>4}: {large:.2f} s for {limits.rows:,}, {large / small:.1f}× a tenth; "
            f"{locked:.2f} s under the lock"
        )


if __name__ == "__main__":
    main()
