"""The site behind a real nginx, with TLS and the configuration that the manual gives."""

import ssl
import subprocess
from contextlib import closing
from dataclasses import dataclass, field
from http.client import HTTPConnection, HTTPSConnection

import pytest

from basednd_common.core import qr
from tests.conftest import PASSWORD
from tests.servers import (
    ROOT,
    MissingProgramError,
    Site,
    exchange,
    find_program,
    free_port,
    is_listening,
    running,
)
from tests.site.visitor import Visitor

pytestmark = pytest.mark.slow

RATE_LIMIT = 30


@dataclass
class Proxy:
    site: Site
    port: int
    tls: ssl.SSLContext
    plain_port: int = field(default_factory=free_port)

    @property
    def url(self):
        return f"https://localhost:{self.port}"

    def request(self, *arguments, source="127.0.0.1", **options):
        connection = HTTPSConnection(
            "localhost", self.port, context=self.tls, source_address=(source, 0)
        )
        with closing(connection):
            return exchange(connection, *arguments, **options)


def nginx_configuration(folder, port, plain_port, upstream_port):
    server = (
        (ROOT / "deploy/nginx.conf")
        .read_text()
        .replace("listen 80", f"listen 127.0.0.1:{plain_port}")
        .replace("listen 443", f"listen 127.0.0.1:{port}")
        # Not every test machine has IPv6, so another loopback address stands in.
        .replace("listen [::]:80", f"listen 127.0.0.4:{plain_port}")
        .replace("listen [::]:443", f"listen 127.0.0.4:{port}")
        .replace("127.0.0.1:8000", f"127.0.0.1:{upstream_port}")
        .replace("/etc/ssl/basednd", str(folder))
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    return f"daemon off; master_process off; pid pid; events {{}} http {{ {temporary}\n{server} }}"


@pytest.fixture(scope="module")
def proxy(tmp_path_factory, prepared_site):
    try:
        nginx, openssl = find_program("nginx"), find_program("openssl")
    except MissingProgramError as error:
        pytest.skip(str(error))
    folder, port = tmp_path_factory.mktemp("nginx"), free_port()
    site = prepared_site(BASEDND_RATE_LIMIT=str(RATE_LIMIT))
    certificate = (
        "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        " -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    )
    subprocess.run([openssl, *certificate.split()], cwd=folder, check=True, capture_output=True)
    proxy = Proxy(site, port, ssl.create_default_context(cafile=folder / "fullchain.pem"))
    site.settings["BASEDND_URL"] = proxy.url
    (folder / "nginx.conf").write_text(
        nginx_configuration(folder, port, proxy.plain_port, site.port)
    )
    command = [nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    with site.serving(), running(command, lambda: is_listening(port), folder / "nginx.log"):
        yield proxy


def test_forms_links_and_qr_codes_use_the_public_address(proxy):
    token, visitor = proxy.site.add_user("gary", PASSWORD), Visitor()
    form = {"login": "gary", "password": PASSWORD}
    forged = visitor.submit(proxy, "/accounts/login/", form, origin="https://evil.example")
    assert forged.status == 403
    signed_in = visitor.submit(proxy, "/accounts/login/", form, origin=proxy.url)
    assert signed_in.status == 302
    assert visitor.cookies["basednd_session"]["secure"]
    assert signed_in.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert all(name.startswith("basednd_") for name in visitor.cookies)

    saved = proxy.request("POST", "/api/v1/scrolls", {"text": "north"}, token=token).json()
    link = proxy.request("POST", f"/api/v1/scrolls/{saved['id']}/links", {}, token=token).json()
    assert link["url"].startswith(f"{proxy.url}/s/")
    assert proxy.request("GET", link["url"].removeprefix(proxy.url)).status == 200
    assert visitor.get(proxy, f"/links/{link['id']}/qr.png").body == qr.qr_png(link["url"])


def test_each_client_has_its_own_limit_and_cannot_claim_anothers(proxy):
    def status(source, claim):
        headers = {"X-Forwarded-For": claim}
        return proxy.request("GET", "/api/v1/", source=source, headers=headers).status

    statuses = [status("127.0.0.2", f"192.0.2.{n}") for n in range(RATE_LIMIT + 1)]
    assert statuses == [404] * RATE_LIMIT + [429]
    assert status("127.0.0.3", "127.0.0.2") == 404


def test_oversize_body_is_refused_by_the_site_in_its_own_words(proxy):
    answer = proxy.request("POST", "/api/v1/encode", {"text": "a" * 15_000_000})
    assert (answer.status, "32 KiB" in answer.json()["detail"]) == (413, True)


def test_plain_http_is_sent_to_https_but_a_probe_is_not(proxy):
    headers = {"X-Forwarded-Proto": "http"}
    answer = proxy.site.request("GET", "/decode/", headers=headers)
    assert (answer.status, answer.headers["Location"]) == (301, f"{proxy.url}/decode/")
    assert proxy.site.request("GET", "/healthz", headers=headers | {"Host": "pod"}).status == 200


def test_port_80_leads_to_https(proxy):
    with closing(HTTPConnection("localhost", proxy.plain_port)) as connection:
        assert exchange(connection, "GET", "/a?b").headers["Location"] == "https://localhost/a?b"
