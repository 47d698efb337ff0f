"""A used site of each release opens whole in this one.

`databases/` has dumps of the sample site as each release stored it. Never rewrite them.

- 1.0.0 adds a second puzzle link, more permissions and a line in the admin's log.
- 1.1.0 adds a hunt in play, an explored dungeon, a 200 KB message, and digits under a keyword.
"""

import gzip
import sqlite3
import subprocess
from contextlib import closing

import pytest

from basednd_site.backups.archive import reading
from tests.servers import find_program
from tests.site.released_site import DATABASES, SECRET_KEY

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])]


def dump(release, vendor):
    return gzip.decompress((DATABASES / f"{release}.{vendor}.sql.gz").read_bytes())


def check(site, release):
    site.run("prepare")
    name = f"check_{release.replace('.', '_')}"
    site.python(f"from tests.site.released_site import {name}; {name}()")


@pytest.fixture
def on_sqlite(new_site, release):
    site = new_site(SECRET_KEY=SECRET_KEY)
    (site.folder / "data").mkdir()
    with closing(sqlite3.connect(site.folder / "data/basednd.sqlite3")) as database:
        database.executescript(dump(release, "sqlite").decode())
    return site


@pytest.fixture
def on_postgresql(new_site, new_postgres_database, release):
    url = new_postgres_database()
    load = [find_program("psql"), "--quiet", "--set=ON_ERROR_STOP=1", url]
    subprocess.run(load, input=dump(release, "postgresql"), check=True, capture_output=True)
    return new_site(DATABASE_URL=url, SECRET_KEY=SECRET_KEY)


def test_a_released_postgresql_database_is_migrated_whole(on_postgresql, release):
    check(on_postgresql, release)


@pytest.mark.parametrize("command", [["prepare"], ["encode", "--text", "a"]], ids=lambda c: c[0])
def test_a_released_sqlite_database_is_backed_up_and_migrated_whole(on_sqlite, release, command):
    folder = on_sqlite.folder / "data/backups"
    folder.mkdir()
    older = [folder / f"before-upgrade-2020-01-0{day}-030.zip" for day in range(1, 7)]
    for file in (*older, folder / "mine.zip"):
        file.touch()
    with closing(sqlite3.connect(on_sqlite.folder / "data/basednd.sqlite3")) as database:
        applied = database.execute("SELECT app, name FROM django_migrations").fetchall()

    # `encode` upgrades the site only if the catalogue needs it.
    runs = [on_sqlite.attempt(*command), on_sqlite.attempt("prepare")]
    [made] = set(folder.iterdir()) - {*older, folder / "mine.zip"}
    assert [run.returncode for run in runs] == [0, 0]
    assert str(made) in runs[0].stderr + runs[1].stderr
    with made.open("rb") as file, reading(file) as backup:
        assert backup.migrations == set(applied)
        assert backup.tables["accounts_user"].row_count
    check(on_sqlite, release)
    assert sorted(folder.iterdir()) == [*older[2:], made, folder / "mine.zip"]


def test_a_backup_made_before_migrating_restores_whole(on_sqlite, new_site, release):
    on_sqlite.run("backup", "old.zip")
    site = new_site(SECRET_KEY=SECRET_KEY)
    site.run("restore", on_sqlite.folder / "old.zip")
    check(site, release)
