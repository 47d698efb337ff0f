from base64 import b64decode, b64encode

import pytest

import codec
from history.entries import new_entry
from history.models import Entry
from tests.api import ApiClient
from tests.codec.saving import ALL_BYTES, save

SCROLLS = "/api/v1/scrolls"


@pytest.fixture
def api(owner):
    return ApiClient(owner)


@pytest.mark.parametrize("data", [ALL_BYTES, b""])
def test_a_scroll_is_saved_read_renamed_and_deleted(api, data):
    body = {"base64": b64encode(data).decode(), "title": "Map", "lang": "zh"}
    made = api.post(SCROLLS, body).json()
    url = f"{SCROLLS}/{made['id']}"
    got = api.get(url).json()
    assert (got["title"], got["scroll"], b64decode(got["base64"])) == ("Map", made["scroll"], data)
    assert codec.decode(got["scroll"], "zh") == data
    assert api.patch(url, {"title": "Chart"}).json() == got | {"title": "Chart"}
    assert api.delete(url).status_code == 204
    assert api.get(url).status_code == 404


def test_the_list_is_paged_searched_and_light(api, owner):
    for number in range(5):
        save(owner, f"note {number}")
    page = api.get(SCROLLS, {"limit": 2, "offset": 1}).json()
    assert (page["count"], [item["summary"] for item in page["items"]]) == (5, ["note 3", "note 2"])
    assert set(page["items"][0]) == {"id", "title", "summary", "lang", "created_at"}
    assert api.get(SCROLLS, {"q": "NOTE 4"}).json()["count"] == 1
    assert api.get(SCROLLS, {"q": "\0"}).json()["count"] == 0
    assert api.get(SCROLLS, {"offset": 10**30}).status_code == 422


def test_entries_of_other_kinds_are_not_scrolls(api, owner):
    with new_entry(owner, "mantra", size=1) as mantra:
        pass
    assert api.get(SCROLLS).json()["count"] == 0
    assert api.delete(f"{SCROLLS}/{mantra.code}").status_code == 404


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "exactly one"),
        ({"base64": "!"}, "Base64"),
        ({"text": "a", "lang": "xx"}, "Unknown language"),
        ({"text": "a", "title": "x" * 201}, "200"),
        ({"text": "a", "title": "\ud800"}, "surrogate"),
    ],
)
def test_bad_input_names_its_cause(api, body, cause):
    response = api.post(SCROLLS, body)
    assert response.status_code in (400, 422)
    assert cause in response.json()["detail"]
    assert not Entry.objects.exists()


def test_a_title_may_hold_nul(api):
    assert api.post(SCROLLS, {"text": "\0", "title": "a\0b"}).json()["title"] == "a\ufffdb"


def test_an_id_that_is_no_id_is_not_found(api):
    assert api.get(f"{SCROLLS}/7").status_code == api.delete("/api/v1/links/7").status_code == 404


def test_the_storage_limit_is_named(api, settings):
    settings.BASEDND_STORAGE_BYTES = 1024
    response = api.post(SCROLLS, {"text": "too long for so small a limit"})
    assert response.status_code == 413
    assert "storage limit of 1 KiB" in response.json()["detail"]
