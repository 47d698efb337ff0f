import pytest
from django.utils.html import escape

from dungeons import generate
from dungeons.services import save_dungeon
from history.links.services import create_link
from tests.api import ApiClient

pytestmark = pytest.mark.django_db


def test_the_form_rolls_an_adventure(client):
    response = client.get("/dungeons/?theme=mine&party=6&seed=4&hoards=on")
    dungeon = generate(seed=4, theme="mine", party=6)
    assert response.context["page"].dungeon == dungeon
    assert escape(dungeon.adventure.hook) in response.text


def test_the_hidden_party_does_not_stop_a_roll_by_the_book(client):
    assert client.get("/dungeons/?theme=&party=6&seed=4&rooms=3").context["page"].dungeon == (
        generate(seed=4, rooms=3)
    )


def test_the_api_takes_a_theme_and_names_the_choices():
    api, url = ApiClient(), "/api/v1/dungeons/generate"
    data = api.post(url, {"seed": 4, "theme": "mine", "party": 6}).json()
    assert data["adventure"] == generate(seed=4, theme="mine", party=6).to_dict()["adventure"]
    assert "crypt, mine, sanctum, temple" in api.post(url, {"theme": "swamp"}).text


def test_no_page_for_players_names_the_villain(client, owner):
    entry = save_dungeon(owner, generate(seed=0, theme="crypt"))
    assert entry.title.endswith("of the Last Castellan")
    links = [create_link(entry, mode).get_absolute_url() for mode in ("players", "explore", "map")]
    downloads = [f"{link}download?format=json" for link in links]
    for url in ("/dungeons/players?seed=0&theme=crypt", *links, *downloads):
        response = client.get(url)
        assert response.status_code == 200
        assert "castellan" not in f"{response.headers} {response.text}".lower()
