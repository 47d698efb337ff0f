import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from basednd_common.core.scratch import scratch_folder
from tests.servers import ROOT, find_program, needs_unix

pytestmark = pytest.mark.slow


@pytest.fixture
def site(prepared_site):
    return prepared_site()


def test_backup_with_no_site_leaves_the_last_one_alone(new_site):
    site = new_site()
    (site.folder / "nightly.zip").write_bytes(b"last night")
    failure = site.attempt("backup", "nightly.zip")
    assert failure.returncode == 1
    assert "There is no site" in failure.stderr
    assert {file.name: file.read_bytes() for file in site.folder.iterdir()} == {
        "nightly.zip": b"last night"
    }


def test_another_projects_database_is_left_alone(new_site):
    site = new_site()
    theirs = site.folder / "shop.sqlite3"
    with closing(sqlite3.connect(theirs)) as database:
        database.executescript("CREATE TABLE django_migrations (id); CREATE TABLE orders (id);")
    (site.folder / ".env").write_text(f"DATABASE_URL=sqlite:///{theirs}")
    before = theirs.read_bytes()
    assert site.run("encode", "--text", "a")
    assert site.attempt("backup", "shop.zip").returncode == 1
    for command in (["prepare"], ["migrate"], ["create_token", "gary"]):
        assert "another program's tables" in site.attempt(*command).stderr
    assert theirs.read_bytes() == before
    assert {file.name for file in site.folder.iterdir()} == {".env", "shop.sqlite3"}


def test_an_empty_database_is_no_site(new_site, new_postgres_database):
    site = new_site(DATABASE_URL=(url := new_postgres_database()))
    assert site.run("encode", "--text", "a")
    assert "There is no site" in site.attempt("backup", "empty.zip").stderr
    count = "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'"
    assert subprocess.check_output([find_program("psql"), "-tAc", count, url]).strip() == b"0"


@needs_unix
def test_backup_and_encode_work_from_a_read_only_folder(site):
    data = site.folder / "data"
    before = sorted(data.iterdir())
    for path in (*before, data):
        path.chmod(0o500)
    # Permissions bind root only once it gives up these capabilities.
    bound = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    for command in (["backup", "site.zip"], ["encode", "--text", "a"]):
        subprocess.run([*bound, *site.command(*command)], check=True, **site.process_options)
    assert sorted(data.iterdir()) == before
    assert (site.folder / "site.zip").stat().st_size > 10_000


def kill_a_process_that_has_a_scratch_folder_in(parent):
    program = (
        "import os, pathlib, sys; from basednd_common.core.scratch import scratch_folder\n"
        "with scratch_folder(pathlib.Path(sys.argv[1])) as folder:\n"
        "    (folder / 'copy').write_text('private'); os.kill(os.getpid(), 9)"
    )
    subprocess.run([sys.executable, "-c", program, parent], cwd=ROOT)
    [left] = parent.glob(".basednd-*")
    return left


def test_the_next_run_clears_what_a_killed_one_left(site):
    left = kill_a_process_that_has_a_scratch_folder_in(site.folder)
    site.run("backup", "site.zip")
    assert not left.exists()
    left = kill_a_process_that_has_a_scratch_folder_in(site.folder / "data")
    site.run("restore", "site.zip")
    assert not left.exists()


def test_a_running_commands_folder_is_not_cleared(tmp_path):
    with scratch_folder(tmp_path) as first:
        (first / "copy").touch()
        with scratch_folder(tmp_path):
            assert (first / "copy").exists()
