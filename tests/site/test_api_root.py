import pytest

from tests.api import ApiClient, token_for

pytestmark = pytest.mark.django_db


def detail(response, status):
    assert (response.status_code, response["Content-Type"]) == (status, "application/json")
    return response.json()["detail"]


@pytest.mark.parametrize("path", ["/api/v1/", "/api/v1/nothing", "/api/v1/encode/", "/api/v2/x"])
def test_unknown_route(path):
    assert "no such route" in detail(ApiClient().post(path, {}), 404)


def test_wrong_method():
    response = ApiClient().get("/api/v1/encode")
    assert detail(response, 405) == "This route takes only POST."
    assert response["Allow"] == "POST"


@pytest.mark.parametrize(
    ("body", "complaint"),
    [
        (b'{"text": ', "not valid JSON"),
        (b"text=a", "not valid JSON"),
        (b'{"text": "\xff"}', "not valid JSON"),
        (b'{"seed": NaN}', "not valid JSON"),
        pytest.param(b'{"seed": ' + b"9" * 5000 + b"}", "out of range", id="huge number"),
        pytest.param(b"[" * 5000, "recursion limit", id="deep"),
        pytest.param(b'{"a": [' + b"[]," * 60_000 + b"0]}", "100,000 parts", id="wide"),
        (rb'{"text": "\ud800"}', "lone surrogate"),
        (rb'{"\udc00": 1}', "lone surrogate"),
        (b'["a"]', "JSON object"),
    ],
)
def test_unreadable_body(body, complaint):
    assert complaint in detail(ApiClient().post("/api/v1/encode", body), 400)


def test_punctuation_in_a_string_is_not_counted_as_parts():
    response = ApiClient().post("/api/v1/encode", {"text": '",[' * 60_000})
    assert "The message is 180,000 bytes" in detail(response, 413)


def test_byte_order_mark_and_surrogate_pairs_are_fine():
    body = b"\xef\xbb\xbf" + rb'{"text": "\ud83d\udc09"}'
    assert ApiClient().post("/api/v1/encode", body).status_code == 200


def test_invalid_field_is_named():
    response = ApiClient().post("/api/v1/encode", {"text": 5})
    assert detail(response, 422) == "text: Input should be a valid string."
    assert response.json()["errors"][0]["field"] == "text"


def test_personal_route_takes_a_live_token_and_nothing_else(client, owner):
    def status(authorization):
        return client.get("/api/v1/scrolls", headers={"Authorization": authorization}).status_code

    client.force_login(owner)
    response = client.get("/api/v1/scrolls")
    assert "Bearer <token>" in detail(response, 401)
    assert response["WWW-Authenticate"] == "Bearer"
    token = token_for(owner)
    assert status(f"Bearer {token}") == 200
    for wrong in (token, f"Basic {token}", f"Bearer {token}x", "Bearer", "Bearer é\0"):
        assert status(wrong) == 401
    owner.is_active = False
    owner.save()
    assert status(f"Bearer {token}") == 401


def test_specification_declares_the_failures(client):
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert {"400", "413", "422", "429"} < set(paths["/api/v1/encode"]["post"]["responses"])
    assert "401" not in paths["/api/v1/encode"]["post"]["responses"]
    assert "401" in paths["/api/v1/scrolls"]["get"]["responses"]
