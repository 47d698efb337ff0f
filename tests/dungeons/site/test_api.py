import pytest

from dungeons import Dungeon, generate
from dungeons.core.exports import FORMATS, export
from tests.api import ApiClient

pytestmark = pytest.mark.django_db

GENERATE = "/api/v1/dungeons/generate"


def test_anyone_can_roll_a_dungeon():
    data = ApiClient().post(GENERATE, {"seed": 7, "rooms": 12, "levels": 2}).json()
    assert Dungeon.from_dict(data) == generate(seed=7, rooms=12, levels=2)


@pytest.mark.parametrize("name", FORMATS)
def test_every_format(name):
    response = ApiClient().post(
        GENERATE, {"seed": 7, "rooms": 2, "sheet": [20, 20], "format": name}
    )
    file = export(generate(seed=7, rooms=2, sheet=(20, 20)), name)
    assert (response.content, response["Content-Type"]) == (file.content, file.content_type)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ({"rooms": 1001}, "1,000 rooms"),
        ({"checks": 10**30}, "5,000 checks"),
        ({"levels": 31}, "30 levels"),
        ({"rooms": 0}, "whole number"),
        ({"seed": -1}, "seed"),
        ({"sheet": [5, 5]}, "sheet"),
        ({"seed": True}, "seed:"),
        ({"rooms": "7"}, "rooms:"),
        ({"hoards": "no"}, "hoards:"),
        ({"rooms": 90, "caves": 50}, "30 levels"),
        ({"room": 5}, "room:"),
        ({"format": "pdf"}, "html, md"),
        ({"rooms": 2, "format": "svg", "level": 5}, "no level 5"),
    ],
)
def test_bad_requests(body, message):
    response = ApiClient().post(GENERATE, body)
    assert response.status_code == 422
    assert message in response.json()["detail"]


def test_a_saved_dungeon_from_first_to_last(owner):
    api = ApiClient(owner)
    created = api.post("/api/v1/dungeons", {"seed": 7, "rooms": 8, "title": "Den"})
    assert created.status_code == 201
    address = f"/api/v1/dungeons/{created.json()['id']}"
    assert api.get("/api/v1/dungeons").json() == {"items": [created.json()], "count": 1}

    api.patch(address, {"title": "Lair"})
    api.patch(f"{address}/areas/1-2", {"read_aloud": "Dark"})
    notes = api.patch(f"{address}/areas/1-2", {"private": "Ambush"}).json()
    assert notes == {"read_aloud": "Dark", "private": "Ambush"}
    stock = api.post(f"{address}/areas/1-2/restock", {"contents": "treasure"}).json()["stock"]

    saved = api.get(address).json()
    assert (saved["title"], saved["notes"]) == ("Lair", {"1-2": notes})
    assert saved["dungeon"]["levels"][0]["areas"][1]["stock"] == stock
    assert api.get(f"{address}/export?format=md").text.startswith("# Lair\n")

    link = api.post(f"{address}/links", {"mode": "gm"}).json()["url"]
    assert "Ambush" in ApiClient().get(link).text
    assert api.delete(address).status_code == 204
    assert (api.get(address).status_code, ApiClient().get(link).status_code) == (404, 404)


def test_a_full_store_answers_413(owner, settings):
    settings.BASEDND_STORAGE_BYTES = 1000
    assert ApiClient(owner).post("/api/v1/dungeons", {"rooms": 5}).status_code == 413


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("get", "", None),
        ("patch", "", {"title": "Mine"}),
        ("delete", "", None),
        ("get", "/export", None),
        ("patch", "/areas/1-1", {"private": "Mine"}),
        ("post", "/areas/1-1/restock", {}),
        ("post", "/links", {}),
    ],
)
def test_only_the_owner_gets_in(entry, stranger, method, path, body):
    for user, status in ((None, 401), (stranger, 404)):
        call = getattr(ApiClient(user), method)
        assert call(f"/api/v1/dungeons/{entry.code}{path}", body).status_code == status
