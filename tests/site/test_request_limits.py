import io
import time

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from basednd_site.middleware import rate_limit
from tests.servers import free_port

pytestmark = pytest.mark.django_db

MIB = 2**20


def declaring(client, path, size, **headers):
    """Post a body that is shorter than it claims, which gets 408 unless it is refused first."""
    body = {"wsgi.input": io.BytesIO(b"x"), "CONTENT_LENGTH": str(size)}
    return client.generic("POST", path, b"x", **body, **headers)


@pytest.mark.parametrize("size", [11 * MIB + 1, 10**18])
@pytest.mark.parametrize("path", ["/", "/api/v1/decode", "/admin/translations/upload/"])
def test_oversize_body_is_refused(client, path, size):
    response = declaring(client, path, size)
    assert response.status_code == 413
    for limit in ("request is 11 MiB", "message is 32 KiB", "scroll is 4 MiB", "file is 10 MiB"):
        assert limit in response.text
    assert ("json" in response["Content-Type"]) == path.startswith("/api/")


@pytest.mark.parametrize("path", ["/decode/", "/props/handout/"])
def test_a_large_url_encoded_form_is_refused(client, path):
    response = declaring(client, path, 2 * MIB, CONTENT_TYPE="application/x-www-form-urlencoded")
    assert (response.status_code, "multipart" in response.text) == (413, True)


def test_a_file_past_the_limit_gets_its_form_back(client):
    file = SimpleUploadedFile("map.png", bytes(5 * MIB))
    response = client.post("/", {"text": "typed before", "file": file})
    assert "typed before</textarea>" in response.text
    assert "32,768" in response.text


def test_text_past_the_limit_is_not_sent_back(client):
    response = client.post("/", {"text": "a" * 5 * MIB})
    assert ("32,768" in response.text, len(response.content) < 100_000) == (True, True)


def test_the_most_escaped_message_within_the_limit_gets_through(client, settings):
    body = {"text": "\0" * settings.BASEDND_MAX_MESSAGE_BYTES, "short": True}
    assert client.post("/api/v1/encode", body, "application/json").status_code == 200


def test_the_body_limit_grows_with_the_settings(new_site):
    site = new_site(BASEDND_MAX_MESSAGE_BYTES=str(256 * 1024))
    assert f"DATA_UPLOAD_MAX_MEMORY_SIZE = {65 * MIB}" in site.run("diffsettings")


@pytest.mark.parametrize("last", ["north, then west", SimpleUploadedFile("a.txt", b"then west")])
def test_a_form_that_is_cut_short_saves_nothing(as_owner, owner, last):
    whole = encode_multipart(BOUNDARY, {"title": "Clue", "text": "north", "file": last})
    cut = {"wsgi.input": io.BytesIO(whole[: whole.rindex(b" west")])}
    assert as_owner.generic("POST", "/", whole, MULTIPART_CONTENT, **cut).status_code == 408
    assert not owner.history.exists()
    assert as_owner.generic("POST", "/", whole, MULTIPART_CONTENT).status_code == 302


def test_chunked_body_is_not_taken_for_an_empty_one(client):
    response = client.generic("POST", "/api/v1/encode", HTTP_TRANSFER_ENCODING="chunked")
    assert response.status_code == 411


@pytest.fixture
def allowed(client, settings, lockouts):
    """Whether a request gets through a limit of two a minute."""
    settings.BASEDND_RATE_LIMIT = 2
    return lambda path="/accounts/login/", **meta: client.get(path, **meta).status_code != 429


def test_refusal_names_the_limit_and_the_wait(client, allowed):
    assert [allowed(), allowed(), allowed()] == [True, True, False]
    response = client.get("/api/v1/scrolls")
    assert "2 requests a minute" in response.json()["detail"]
    assert 0 < int(response["Retry-After"]) <= 60
    assert allowed(REMOTE_ADDR="192.0.2.1")
    assert allowed("/preview/")
    assert allowed("/static/site.css")
    assert allowed("/healthz")


def test_shared_pages_have_a_higher_limit_of_their_own(allowed):
    assert [allowed(f"/s/{'a' * 24}/state") for _ in range(9)] == [True] * 8 + [False]
    assert allowed()


@pytest.mark.parametrize(
    ("start", "path"),
    [("/accounts/signup/",) * 2, ("/accounts/login/",) * 2, ("/s/", f"/s/{'a' * 24}/")],
)
def test_some_forms_have_a_lower_limit(client, settings, lockouts, monkeypatch, start, path):
    settings.BASEDND_RATE_LIMIT = 100
    assert rate_limit.FORM_LIMITS[start] >= 4 * 30
    monkeypatch.setitem(rate_limit.FORM_LIMITS, start, 2)
    assert [client.post(path).status_code == 429 for _ in range(3)] == [False, False, True]
    assert client.get(path).status_code != 429
    assert client.post("/").status_code == 200


def test_forwarded_address_is_ignored_without_a_proxy(allowed):
    assert [allowed(HTTP_X_FORWARDED_FOR=f"192.0.2.{n}") for n in range(3)] == [True, True, False]


def test_behind_a_proxy_only_its_word_counts(allowed, settings):
    settings.BASEDND_PROXIES = 1
    claims = [f"198.51.100.{n}, 192.0.2.1" for n in range(3)]
    assert [allowed(HTTP_X_FORWARDED_FOR=claim) for claim in claims] == [True, True, False]
    assert allowed(HTTP_X_FORWARDED_FOR="192.0.2.2")
    assert allowed(HTTP_X_FORWARDED_FOR="nonsense")


def test_one_ipv6_network_is_one_client(allowed):
    assert [allowed(REMOTE_ADDR=f"2001:db8::{n}") for n in range(3)] == [True, True, False]
    assert allowed(REMOTE_ADDR="2001:db8:0:1::1")


def count_in_redis(settings, url):
    redis = {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": url}
    settings.CACHES = {**settings.CACHES, "request_counts": redis}


def test_site_stays_up_when_requests_cannot_be_counted(client, settings, caplog):
    pytest.importorskip("redis")
    settings.BASEDND_RATE_LIMIT = 1
    count_in_redis(settings, f"redis://127.0.0.1:{free_port()}")
    assert client.get("/accounts/login/").status_code == 200
    assert "not counted" in caplog.text


@pytest.mark.slow
@pytest.mark.parametrize("store", ["default", "redis"])
def test_count_starts_again_after_the_window(store, settings, lockouts, request, monkeypatch):
    if store == "redis":
        count_in_redis(settings, request.getfixturevalue("redis_url"))
    assert [rate_limit.count_request("busy")[0] for _ in range(3)] == [1, 2, 3]
    monkeypatch.setattr(rate_limit, "WINDOW_SECONDS", 1)
    assert rate_limit.count_request("patient") == (1, 1)
    time.sleep(1.05)
    assert rate_limit.count_request("patient") == (1, 1)


@pytest.mark.parametrize(
    "path", ["/admin/history/entry/?kind=%00", "/admin/accounts/user/?email=%00"]
)
def test_nul_in_an_admin_filter_is_no_server_error(admin_client, path):
    expected = {"sqlite": 200, "postgresql": 400}[connection.vendor]
    assert admin_client.get(path).status_code == expected
