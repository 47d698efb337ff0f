import html
import json
import math
import re
import threading

import pytest

from dungeons import Dungeon, generate

pytestmark = pytest.mark.django_db


def test_the_front_page_shows_a_dungeon_at_once(client):
    page = client.get("/dungeons/").text
    assert 'id="map-1-1"' in page
    assert 'id="area-1-1"' in page


def test_a_blank_seed_is_chosen_and_put_in_the_address(client):
    response = client.get("/dungeons/?rooms=5&seed=4&levels=&seed=")
    assert re.fullmatch(r"/dungeons/\?seed=\d+&rooms=5", response.url)


def test_every_option_reaches_the_generator(client):
    query = "seed=0&rooms=9&levels=2&checks=50&width=30&caves=0&hoards=on"
    page = client.get(f"/dungeons/download?{query}").text
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', page))
    response = client.get("/dungeons/download", {**hidden, "format": "json"})
    expected = generate(seed=0, rooms=9, levels=2, checks=50, sheet=(30, 48), caves=0, hoards=True)
    assert Dungeon.from_dict(json.loads(response.content)) == expected
    assert response["Content-Disposition"].startswith("attachment")


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("rooms=1001", "limit on this site is 1,000 rooms"),
        ("checks=5001", "limit on this site is 5,000 checks"),
        ("levels=31", "limit on this site is 30 levels"),
        ("caves=99", "limit on this site is 30 levels"),
        ("rooms=" + "9" * 400, "limit on this site is 1,000 rooms"),
        ("rooms=2&levels=3", "Every level needs a room"),
        ("rooms=900&levels=1&width=20&height=20", "do not fit"),
        ("rooms=201&caves=1", "levels of caves is 200 rooms"),
        ("checks=1001&caves=1", "200 rooms or 1,000 checks"),
        ("rooms=many", "Enter a whole number"),
        ("rooms=0", "greater than or equal to 1"),
        ("rooms=%00", "Enter a whole number"),
    ],
)
@pytest.mark.parametrize("part", ["", "players"])
def test_a_bad_request_is_refused_with_its_cause_and_the_form_is_kept(client, part, query, message):
    response = client.get(f"/dungeons/{part}?seed=4321&{query}")
    assert response.status_code == 400
    assert message in response.text
    assert 'value="4321"' in response.text


def test_the_limits_are_settings(client, settings):
    settings.BASEDND_MAX_DUNGEON_ROOMS = 10
    assert "limit on this site is 10 rooms" in client.get("/dungeons/?seed=1&levels=3").text
    assert client.get("/dungeons/").status_code == 200


def test_the_key_links_to_a_handout_that_holds_the_scroll_but_not_the_answer(client, dungeon):
    room = next(area for area in dungeon.areas() if area.clue)
    page = client.get(f"/dungeons/?seed={dungeon.seed}&rooms=16&levels=2").text
    assert room.clue.hint in page
    address = html.unescape(re.search(rf'href="([^"]*handout-{room.id}\?[^"]*)"', page)[1])
    handout = html.unescape(client.get(address).text)
    assert all(name in handout for name in room.clue.scroll.split("  "))
    assert room.clue.hint not in handout
    worksheet = client.get(re.search(r'href="([^"]*worksheet-[^"]*)"', handout)[1])
    assert worksheet.status_code == 200
    assert room.clue.hint not in worksheet.text


@pytest.mark.parametrize(
    "path", ["handout-1-A?seed=1", "handout-9-9?seed=1", "log", "other?seed=1"]
)
def test_missing_side_pages(client, path):
    assert client.get(f"/dungeons/{path}").status_code == 404


@pytest.mark.slow
def test_the_roll_log_shows_every_roll_over_its_pages(client):
    log = generate(seed=3, rooms=70).log
    numbers = range(1, math.ceil(len(log) / 500) + 1)
    pages = [client.get(f"/dungeons/log?seed=3&rooms=70&page={n}").text for n in numbers]
    shown = re.findall(r"<b>(\d+)</b>", "".join(pages))
    assert len(log) > 500
    assert shown == [str(roll.value) for roll in log]


def test_a_download_that_cannot_be_made_offers_the_form_again(client):
    response = client.get("/dungeons/download?seed=1&rooms=3&format=csv&players=on")
    assert response.status_code == 400
    assert "no players" in response.text
    assert 'value="csv" selected' in response.text


def test_a_visitor_who_saves_comes_back_to_the_same_dungeon(client):
    response = client.post("/dungeons/save/", {"seed": 5, "rooms": 3})
    assert response.url.endswith("?next=/dungeons/%3Fseed%3D5%26rooms%3D3")


def test_the_first_level_reaches_the_generator(client):
    response = client.get("/dungeons/download?seed=1&rooms=3&first_level=7&format=json")
    assert Dungeon.from_dict(response.json()) == generate(seed=1, rooms=3, first_level=7)


@pytest.mark.slow
def test_a_room_a_day(client):
    page = client.get("/dungeons/?seed=1&room_a_day=on").text
    assert (page.count('class="level"'), page.count('class="entry-date"')) == (12, 365)


def test_a_wandering_monster_is_rolled_with_its_reaction(client):
    page = client.get("/dungeons/?seed=1&rooms=3").text
    address = html.unescape(re.search(r'href="([^"]+)" rel="nofollow" data-roll', page)[1])
    rolls = {re.search(r'id="encounter".*', client.get(address).text)[0] for _ in range(6)}
    assert len(rolls) > 1
    assert all("Reaction" in roll for roll in rolls)
    assert client.get("/dungeons/wandering-9?seed=1&rooms=3").status_code == 404


def test_the_download_page_offers_five_feet_first_and_warns_of_a_coarse_map(client, monkeypatch):
    page = client.get("/dungeons/download?seed=1&rooms=3").text
    assert page.index('value="5" selected') < page.index('value="html"')
    assert "at 100 pixels" in page
    assert "blurred" not in page
    monkeypatch.setattr("dungeons.core.maps.pictures._MOST_PIXELS", 100_000)
    assert "blurred" in client.get("/dungeons/download?seed=1&rooms=3").text
    body = {"seed": 1, "rooms": 3, "format": "uvtt"}
    response = client.post("/api/v1/dungeons/generate", body, "application/json")
    assert "needs 50" in response["Basednd-Warning"]


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("?seed=1&rooms=3", 200),
        ("?seed=1&rooms=1000", 429),
        ("log?seed=1&room_a_day=on", 429),
        ("download?seed=1&rooms=3&format=png", 429),
    ],
)
def test_only_large_jobs_are_queued(client, monkeypatch, address, status):
    monkeypatch.setattr("basednd_common.heavy._places", threading.Semaphore(0))
    assert client.get(f"/dungeons/{address}").status_code == status
