import io
import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.db import connection

from basednd_site.accounts.models import User
from basednd_site.backups import saving
from basednd_site.backups.archive import BackupError
from basednd_site.backups.restoring import restore
from codec.core.writing import Scroll
from codec.saving import save_scroll
from tests.conftest import PASSWORD
from tests.forms import submit
from tests.servers import Site
from tests.site import sample_site as sample
from tests.site.released_site import check_sample
from tests.threads import in_threads

pytestmark = pytest.mark.slow
# Only where it is needed: it refills the database after each test, and repeats it on PostgreSQL.
with_database = pytest.mark.django_db(transaction=True)


def members(backup):
    with ZipFile(io.BytesIO(backup)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    with ZipFile(backup := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return backup.getvalue()


def tables(backup):
    """Each table's rows, in an order that does not depend on a database's collation."""
    return {
        name: sorted(json.dumps(json.loads(row), sort_keys=True) for row in content.splitlines())
        for name, content in members(backup).items()
        if name.startswith("tables/")
    }


def backed_up():
    with TemporaryDirectory() as folder:
        saving.back_up(file := Path(folder, "backup.zip"))
        return file.read_bytes()


def changed(backup, name, change):
    files = members(backup)
    return zipped(files | {name: change(files[name])})


@pytest.fixture(scope="module")
def sample_file(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("sample"))
    sample.fill(site)
    site.run("backup", "sample.zip")
    return site.folder / "sample.zip"


@pytest.fixture
def backup(sample_file):
    return sample_file.read_bytes()


def test_the_sample_has_something_in_every_table(backup):
    empty = {name for name, rows in tables(backup).items() if not rows}
    # Addresses are never confirmed.
    unused = {*saving.LEFT_OUT, "account_emailconfirmation"}
    assert empty == {f"tables/{name}.jsonl" for name in unused}


@with_database
def test_a_backup_holds_no_sign_in(client, owner, settings):
    submit(client.get("/accounts/login/"), "login", login="owner", password=PASSWORD)
    key = client.cookies[settings.SESSION_COOKIE_NAME].value.encode()
    assert not [name for name, content in members(backed_up()).items() if key in content]


def test_a_backup_is_private(sample_file):
    assert sample_file.stat().st_mode & 0o777 == 0o600 or sys.platform == "win32"


def test_everything_survives_a_move_to_postgresql_and_back(
    sample_file, new_site, new_postgres_database
):
    latest = sample_file
    for site in (new_site(DATABASE_URL=new_postgres_database()), new_site()):
        site.run("restore", latest)
        site.run("backup", latest := site.folder / "moved.zip")
        assert tables(latest.read_bytes()) == tables(sample_file.read_bytes())
        # New rows must not be given the ids of restored ones.
        assert site.add_user("newcomer")


@pytest.mark.parametrize("kept", sorted(sample.BACKUPS.glob("*.zip")), ids=lambda path: path.stem)
@with_database
def test_a_released_backup_restores_whole(kept, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    call_command("restore", kept, stdout=io.StringIO())
    check_sample()


@with_database
def test_an_older_backup_is_migrated(new_site):
    site = new_site()
    site.run("migrate", "accounts")
    site.python("User.objects.bulk_create([User(username='elder')])")
    site.run("backup", "old.zip")
    old = (site.folder / "old.zip").read_bytes()
    assert "tables/history_entry.jsonl" not in tables(old)

    restore(io.BytesIO(old), overwrite=False)

    assert Permission.objects.filter(codename="curate_all").exists()
    assert save_scroll(User.objects.get(username="elder"), Scroll(data=b"", text=""))


@with_database
def test_data_is_overwritten_only_when_asked(backup, owner, client):
    client.force_login(owner)
    with pytest.raises(BackupError, match="--overwrite"):
        restore(io.BytesIO(backup), overwrite=False)
    assert list(User.objects.all()) == [owner]
    restore(io.BytesIO(backup), overwrite=True)
    assert tables(backed_up()) == tables(backup)
    assert client.get("/accounts/").status_code == 302


USERS, ENTRIES = "tables/accounts_user.jsonl", "tables/history_entry.jsonl"
DAMAGE = {
    "empty": lambda backup: b"",
    "cut short": lambda backup: backup[:-100],
    "bad checksum": lambda backup: zipped(members(backup)).replace(b"gary", b"mary"),
    "another zip": lambda backup: zipped({"account.json": "{}"}),
    "row missing": lambda backup: changed(backup, ENTRIES, lambda rows: rows.partition(b"\n")[2]),
    "bad value": lambda backup: changed(backup, USERS, lambda rows: rows.replace(b'"20', b'"x')),
    "orphans": lambda backup: changed(backup, USERS, lambda rows: rows.replace(b" 1, ", b" 9, ")),
    "other columns": lambda backup: changed(
        backup, "manifest.json", lambda text: text.replace(b"is_staff", b"is_boss")
    ),
}


@with_database
def test_a_damaged_backup_changes_nothing(backup, owner, subtests):
    before = tables(backed_up())
    for name, damage in DAMAGE.items():
        with subtests.test(name), pytest.raises(BackupError, match="damaged"):
            restore(io.BytesIO(damage(backup)), overwrite=True)
    assert tables(backed_up()) == before


@with_database
def test_a_failure_in_the_last_step_changes_nothing(backup, owner):
    def disk_full(execute, sql, *rest):
        if sql.startswith('INSERT INTO "codec_savedscroll"'):
            raise OSError("disk full")
        return execute(sql, *rest)

    before = tables(backed_up())
    with connection.execute_wrapper(disk_full), pytest.raises(OSError, match="disk full"):
        restore(io.BytesIO(backup), overwrite=True)
    assert tables(backed_up()) == before


@pytest.mark.parametrize("news", [(b'"format": 1', b'"format": 2'), (b"0001_", b"9999_")])
def test_a_later_releases_backup_asks_for_an_upgrade(backup, news, db):
    later = changed(backup, "manifest.json", lambda text: text.replace(*news))
    with pytest.raises(BackupError, match="Upgrade basednd"):
        restore(io.BytesIO(later), overwrite=True)


@with_database
def test_a_backup_neither_sees_nor_delays_a_save_made_meanwhile(owner, monkeypatch):
    def save():
        save_scroll(owner, Scroll(data=b"", text=""))

    def read_rows_after_a_save(database, model, read_rows=saving.read_rows):
        in_threads(save)
        return read_rows(database, model)

    before = tables(backed_up())
    monkeypatch.setattr(saving, "read_rows", read_rows_after_a_save)
    assert tables(backed_up()) == before
    assert owner.history.count() == len(before) - len(saving.LEFT_OUT)
