"""What one request, one client or a full disk must not do to a real server."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.conftest import PASSWORD
from tests.servers import free_port, needs_linux
from tests.site.visitor import Visitor

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def site(prepared_site):
    site = prepared_site()
    with site.serving(workers=1):
        yield site
    assert "Internal Server Error" not in site.log.read_text()


@pytest.mark.parametrize("path", ["/decode/", "/accounts/login/", "/api/v1/decode", "/nowhere/"])
@pytest.mark.parametrize(
    "content_type",
    [
        "application/x-www-form-urlencoded; charset=utf-16",
        "application/x-www-form-urlencoded; charset=hex",
        "multipart/form-data",
        "multipart/form-data; boundary=x; charset=rot13",
        "text/plain; name*=bogus''%41",
        "text/plain; name*=a'b'c'd",
    ],
)
def test_an_odd_content_type_is_the_requests_fault(site, path, content_type):
    answer = site.request("POST", f"{path}?a=b", "a=b", headers={"Content-Type": content_type})
    assert 400 <= answer.status < 500
    assert "Traceback" not in site.log.read_text()


def test_a_room_of_thirty_signs_up_and_in_at_once(site):
    def sign_up(name):
        fields = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        return Visitor().submit(site, "/accounts/signup/", fields).status

    def sign_in(name):
        fields = {"login": name, "password": PASSWORD}
        return Visitor().submit(site, "/accounts/login/", fields).status

    names = [f"player{number}" for number in range(30)]
    with ThreadPoolExecutor(30) as pool:
        for step in (sign_up, sign_in):
            assert list(pool.map(step, names)) == [302] * 30


def test_signing_in_works_while_redis_is_down(prepared_site):
    pytest.importorskip("redis")
    site = prepared_site(CACHE_URL=f"redis://127.0.0.1:{free_port()}")
    with site.serving(workers=1):
        site.add_user("gary", PASSWORD)
        form = {"login": "gary", "password": PASSWORD}
        assert Visitor().submit(site, "/accounts/login/", form).status == 302
        assert site.request("GET", "/healthz").json()["cache"] == "failing"


def stop_writes(server):
    """Make every write to a file fail in the workers, as on a full disk."""
    import resource

    for worker in Path(f"/proc/{server.pid}/task/{server.pid}/children").read_text().split():
        resource.prlimit(int(worker), resource.RLIMIT_FSIZE, (0, 0))


@needs_linux
def test_reading_goes_on_when_nothing_can_be_written(prepared_site):
    site, gary = prepared_site(), Visitor()
    with site.serving(workers=1) as server:
        token = site.add_user("gary", PASSWORD)
        gary.submit(site, "/accounts/login/", {"login": "gary", "password": PASSWORD})
        saved = site.request("POST", "/api/v1/scrolls", {"text": "north"}, token=token).json()
        link = site.request("POST", f"/api/v1/scrolls/{saved['id']}/links", {}, token=token).json()
        stop_writes(server)

        assert site.request("GET", urlsplit(link["url"]).path).status == 200
        assert site.request("GET", "/api/v1/scrolls", token=token).status == 200
        assert gary.get(site, "/history/").status == 200
        assert Visitor().submit(site, "/", {"text": "south"}).status == 200
        refused = site.request("POST", "/api/v1/scrolls", {"text": "south"}, token=token)
        assert (refused.status, "not be saved" in refused.json()["detail"]) == (503, True)
        signing_in = Visitor().submit(site, "/accounts/login/", {"login": "gary", "password": "x"})
        assert (signing_in.status, b"disk" in signing_in.body) == (503, True)
        health = site.request("GET", "/healthz")
        assert (health.status, health.json()["storage"]) == (503, "failing")
