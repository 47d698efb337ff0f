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


@pytest.mark.parametrize("database", ["on_sqlite", "on_postgresql"])
def test_a_released_database_is_migrated_whole(database, release, request):
    check(request.getfixturevalue(database), release)


def test_encode_migrates_the_catalogue_alone_and_the_rest_follows(on_sqlite, release):
    assert on_sqlite.run("encode", "--text", "a")
    check(on_sqlite, release)


def test_a_backup_made_before_migrating_restores_whole(on_sqlite, new_site, release):
    on_sqlite.run("backup", "old.zip")
    site = new_site(SECRET_KEY=SECRET_KEY)
    site.run("restore", on_sqlite.folder / "old.zip")
    check(site, release)
