import sys

import pytest
from django.core.exceptions import ImproperlyConfigured
from platformdirs.macos import MacOS

from basednd_site import configuration, datadir
from basednd_site.network import Address
from tests.servers import needs_unix


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("https://Spells.Example.org/", "https://spells.example.org"),
        ("https://example.org:443", "https://example.org"),
        (" http://192.0.2.5:8000 ", "http://192.0.2.5:8000"),
        ("http://[::1]:8000", "http://[::1]:8000"),
        ("https://zauberbücher.example", "https://xn--zauberbcher-zhb.example"),
        ("", ""),
    ],
)
def test_public_address_is_written_as_browsers_write_it(monkeypatch, written, meant):
    monkeypatch.setenv("BASEDND_URL", written)
    assert configuration.public_url("BASEDND_URL") == meant


@pytest.mark.parametrize(
    "written",
    ["example.org", "ftp://a.org", "https://", "https://a.org/dnd", "http://a:x", "http://u@a.org"],
)
def test_bad_public_address_is_refused(monkeypatch, written):
    monkeypatch.setenv("BASEDND_URL", written)
    with pytest.raises(ImproperlyConfigured, match="such as https://"):
        configuration.public_url("BASEDND_URL")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("BASEDND_RATE_LIMIT", "60/m"),
        ("BASEDND_MAX_MESSAGE_BYTES", "0"),
        ("BASEDND_SIGNUP", "no"),
        ("BASEDND_DATA_DIR", f"{__file__}/data"),
        ("DEBUG", "maybe"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/site"),
        ("DATABASE_URL", "postgres://me:hunter2#@localhost/site"),
        ("DATABASE_URL", "postgres:/me:hunter2"),
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "sqlite:////no/such/folder/site.sqlite3"),
        ("CACHE_URL", "localhost:6379"),
        ("CACHE_URL", "redis://:hunter2@localhost:port"),
        ("EMAIL_URL", "me:hunter2@localhost"),
    ],
)
def test_bad_setting_is_one_line_that_names_it(new_site, name, value):
    failure = new_site(**{name: value}).attempt("prepare")
    [line] = failure.stderr.splitlines()
    assert failure.returncode == 1
    assert name in line
    assert "hunter2" not in line


def test_dotenv_is_read_literally_and_yields_to_the_environment(new_site):
    site = new_site(BASEDND_RATE_LIMIT="7")
    dotenv = "SECRET_KEY=$HOME\r\nBASEDND_SIGNUP=Closed\r\nBASEDND_RATE_LIMIT=9\r\n"
    (site.folder / ".env").write_text(dotenv, encoding="utf-8-sig")
    names = "s.SECRET_KEY, s.BASEDND_SIGNUP, s.BASEDND_RATE_LIMIT, s.DEBUG"
    printed = site.python(f"from django.conf import settings as s; print({names})")
    assert printed == "$HOME closed 7 False"


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("NAME = spaced", "spaced"),
        ("  export NAME=a#b  # a comment", "a#b"),
        ("NAME=k9$xq2${HOME}", "k9$xq2${HOME}"),
        ("NAME = 'x # y' ", "x # y"),
        ('NAME="it\'s"', "it's"),
        ("NAME=first\n# a comment\n\nNAME=last", "last"),
    ],
)
def test_dotenv_as_people_write_it(tmp_path, monkeypatch, line, value):
    monkeypatch.setattr("os.environ", {})
    (tmp_path / ".env").write_text(line)
    monkeypatch.chdir(tmp_path)
    datadir.load_env_file()
    assert configuration.text("NAME") == value


def test_bad_dotenv_line_is_given_by_number_alone(new_site):
    site = new_site()
    (site.folder / ".env").write_text("DEBUG=0\nNAME: hunter2")
    warning = site.attempt("check").stderr
    assert "line 2" in warning
    assert "hunter2" not in warning


def test_dotenv_in_another_encoding_is_named(new_site):
    site = new_site()
    (site.folder / ".env").write_text("DEBUG=0", encoding="utf-16")
    assert site.attempt("check").stderr.startswith("Bad configuration: .env is not UTF-8")


def test_an_https_address_passes_the_deployment_checks(new_site):
    site = new_site(BASEDND_URL="https://spells.example.org")
    assert "no issues (2 silenced)" in site.run("check", "--deploy")
    assert (
        site.folder / "data/secret_key"
    ).stat().st_mode & 0o777 == 0o600 or sys.platform == "win32"


@needs_unix
def test_an_installed_site_keeps_the_folder_that_it_has(tmp_path, monkeypatch):
    monkeypatch.delenv("BASEDND_DATA_DIR")
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setattr(datadir, "__file__", str(tmp_path / "installed/basednd_site/datadir.py"))
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("platformdirs.PlatformDirs", MacOS)
    assert datadir.data_dir() == tmp_path / "Library/Application Support/basednd"
    (tmp_path / ".local/share/basednd").mkdir(parents=True)
    assert datadir.data_dir() == tmp_path / ".local/share/basednd"


def test_help_makes_no_database(new_site):
    site = new_site()
    assert "create_token" in site.run("--help")
    assert not (site.folder / "data").exists()
    assert "USERNAME" in site.run("create_token", "--help")
    assert not list(site.folder.glob("data/*.sqlite3"))


@pytest.mark.parametrize(
    ("written", "meant"),
    [("8000", "127.0.0.1:8000"), (":80", "0.0.0.0:80"), ("[::1]:9", "[::1]:9")],
)
def test_bind_address(written, meant):
    assert str(Address.parse(written)) == meant


@pytest.mark.parametrize("written", ["", "localhost", "a:b", "a:99999", "http://a:80"])
def test_bad_bind_address(written):
    with pytest.raises(ValueError, match="HOST:PORT"):
        Address.parse(written)
