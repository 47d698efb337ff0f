"""`basednd serve`, as a real process."""

import gzip
import re
import socket
import sys
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection

import basednd_site.server
from tests.servers import Site, needs_unix
from tests.site.visitor import Visitor
from translations.models import CatalogueState, Spell

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module", params=["gunicorn", "waitress"])
def site(tmp_path_factory, request):
    pytest.importorskip(request.param)
    site = Site(tmp_path_factory.mktemp("site"), {"BASEDND_LOG_LEVEL": "warning"})
    with site.serving(f"--server={request.param}") as server:
        yield site
    assert f"({request.param} on" in site.log.read_text()
    assert server.returncode == 0 or sys.platform == "win32"


def test_a_new_folder_needs_no_earlier_step(site):
    assert site.request("GET", "/healthz").json()["status"] == "ok"
    assert site.request("POST", "/api/v1/encode", {"text": "a"}).status == 200
    assert f"http://127.0.0.1:{site.port}/" in site.log.read_text()
    assert "manage.py createsuperuser" in site.log.read_text()


def test_static_files_are_compressed_and_kept_for_good(site):
    [url] = re.findall(r"/static/site\.\w+\.css", site.request("GET", "/").body.decode())
    answer = site.request("GET", url, headers={"Accept-Encoding": "gzip"})
    assert "immutable" in answer.headers["Cache-Control"]
    assert b".masthead" in gzip.decompress(answer.body)


def test_sender_of_an_oversize_body_gets_to_read_the_refusal(site):
    answer = site.request("POST", "/api/v1/encode", {"text": "a" * 15_000_000})
    assert answer.status == 413
    assert "32 KiB" in answer.json()["detail"]


def test_an_oversize_upload_gets_the_sites_own_page(site):
    visitor = Visitor()
    visitor.get(site, "/")
    answer = visitor.upload(site, "/", bytes(40_000_000))
    assert (answer.status, b"The limit for any request is 11 MiB" in answer.body) == (413, True)


def test_a_body_too_large_to_discard_gets_that_page_at_once(site):
    answer = site.request("POST", "/", headers={"Content-Length": str(2**32)})
    assert (answer.status, b"The limit for any request is 11 MiB" in answer.body) == (413, True)


def test_unknown_host_name_is_explained(site):
    answer = site.request("GET", "/", headers={"Host": "spells.example.org"})
    assert answer.status == 400
    assert b"BASEDND_URL" in answer.body


def test_log_holds_no_message_token_or_link(site):
    token = site.add_user("secretive")
    saved = site.request("POST", "/api/v1/scrolls", {"text": "the butler"}, token=token).json()
    link = site.request("POST", f"/api/v1/scrolls/{saved['id']}/links", {}, token=token).json()
    path = urlsplit(link["url"]).path
    site.request("POST", path, "guess=butler")
    site.request("GET", f"/typo{path}?q=butler")
    site.request("GET", f"{path} malformed".replace(" ", "%20"), headers={"Bad Header": "butler"})
    site.request("DELETE", f"/api/v1/links/{link['id']}", token=token)
    assert site.request("GET", path).status == 410
    log = site.log.read_text()
    assert "Gone: /s/[hidden]" in log
    for secret in ("butler", token, path.split("/")[2]):
        assert secret not in log


def test_a_new_site_needs_no_backup(site):
    assert not (site.folder / "data/backups").exists()


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["--server=waitress", "--workers=2"], {}, "--workers is for gunicorn"),
        (["--workers=0"], {}, "1 or more"),
        (["--lan"], {"BASEDND_URL": "https://spells.example.org"}, "Unset BASEDND_URL"),
    ],
)
def test_options_that_contradict_are_refused(new_site, arguments, settings, cause):
    [line] = new_site(**settings).attempt("serve", "--bind=0", *arguments).stderr.splitlines()
    assert cause in line


def test_waitress_behind_a_proxy_gets_the_clients_address(prepared_site):
    site = prepared_site(BASEDND_PROXIES="1", BASEDND_RATE_LIMIT="1")
    with site.serving("--server=waitress"):
        clients = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in (1, 2, 1)]
        statuses = [site.request("GET", "/", headers=client).status for client in clients]
    assert statuses == [200, 200, 429]


@needs_unix
def test_starting_clears_what_has_expired_and_opens_the_browser(prepared_site):
    site = prepared_site()
    opened = site.folder / "opened"
    site.settings["BROWSER"] = f"sh -c 'echo $0 > {opened}' %s"
    site.python("Session.objects.create(pk='old', expire_date='2020-01-01T00:00Z')")
    with site.serving("--open"):
        # Clearing has a thread of its own, so it may end after the first answer.
        assert any(site.python("print(Session.objects.count())") == "0" for _ in range(5))
    assert opened.read_text() == f"http://127.0.0.1:{site.port}/\n"
    assert "(gunicorn on" in site.log.read_text()


def test_clearing_is_repeated_and_outlasts_a_failure(transactional_db, monkeypatch):
    left = []

    def unplugged(*arguments):
        raise OperationalError("connection lost")

    def an_hour_passes(seconds):
        connection.execute_wrappers.clear()
        left.append(Session.objects.count())
        Session.objects.get_or_create(pk="old", expire_date="2020-01-01T00:00Z")
        if len(left) == 2:
            connection.execute_wrappers.append(unplugged)
        if len(left) == 4:
            raise KeyboardInterrupt

    monkeypatch.setattr(basednd_site.server, "time", SimpleNamespace(sleep=an_hour_passes))
    with pytest.raises(KeyboardInterrupt):
        basednd_site.server.keep_clearing()
    assert left == [0, 0, 1, 0]


def test_port_in_use_is_one_line(new_site):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        failure = new_site().attempt("serve", f"--bind=127.0.0.1:{taken.getsockname()[1]}")
    [line] = failure.stderr.splitlines()
    assert line.startswith("CommandError: Cannot listen on 127.0.0.1:")


def test_other_interface_without_a_public_address_answers_to_any_name(prepared_site):
    # Loopback, but not the usual address: it stands in for the machine's address on a network.
    site = prepared_site()
    site.host = "127.0.0.2"
    with site.serving("--verbosity=1"):
        answer = site.request("GET", "/", headers={"Host": "den.local"})
    assert (answer.status, answer.headers["Server"]) == (200, "waitress")
    assert "BASEDND_URL is not set" in site.log.read_text()


def test_mail_needs_a_public_address_on_other_interfaces(new_site):
    failure = new_site(EMAIL_URL="consolemail://").attempt("serve", "--bind=127.0.0.2:0")
    assert "Set BASEDND_URL" in failure.stderr


def test_health_fails_with_the_catalogue(client, db):
    Spell.objects.filter(level=9).update(retired=True)
    CatalogueState.objects.update(version="damaged")
    response = client.get("/healthz")
    assert response.status_code == 503
    assert (response.json()["database"], response.json()["catalogue"]) == ("ok", "failing")


def test_health_fails_with_the_database(client, db):
    def unplugged(*arguments):
        raise OperationalError("connection lost")

    with connection.execute_wrapper(unplugged):
        response = client.get("/healthz")
    assert (response.status_code, response.json()["database"]) == (503, "failing")
