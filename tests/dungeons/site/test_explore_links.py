import re

import pytest
from django.test import Client

from dungeons.core.exploring import stretch_numbers
from dungeons.services import load_exploration
from dungeons.views import caching
from history.links.services import create_link, revoke_link
from history.models import ShareLink
from tests.forms import find_form, submit

PARTS = ["", "map", "download", "download?format=html", "download?format=json"]


@pytest.fixture
def link(entry):
    return create_link(entry, "explore")


@pytest.fixture
def visit(link):
    return lambda part="", **headers: Client().get(link.get_absolute_url() + part, headers=headers)


@pytest.fixture
def run_url(entry):
    return f"{entry.get_absolute_url()}run/"


def test_players_get_an_area_and_its_text_only_while_it_is_revealed(visit, change_area):
    before = [visit(part).content for part in PARTS]
    change_area("2-2", read_aloud="A dripping vault", private="Ambush", name="Den", cleared=True)
    assert [visit(part).content for part in PARTS] == before

    change_area("2-2", revealed=True)
    for part in "", "map", "download?format=html", "download?format=json":
        text = visit(part).text
        assert ("A dripping vault" in text, "Ambush" in text, "Den" in text) == (True, False, False)

    change_area("2-2", revealed=False)
    assert [visit(part).content for part in PARTS] == before


def test_an_unexplored_level_is_refused_like_one_that_does_not_exist(visit):
    hidden, absent = (visit(f"download?format=svg&level={depth}") for depth in (2, 7))
    assert hidden.status_code == 400
    assert hidden.text == absent.text.replace("7 is not", "2 is not").replace("level=7", "level=2")


@pytest.mark.parametrize("part", ["log", "players", "wandering-1", "handout-1-1", "handout-9-9"])
def test_nothing_of_the_game_masters_is_served(visit, part):
    assert visit(part).status_code == 404


@pytest.mark.parametrize("part", ["", "map"])
def test_an_unchanged_map_is_neither_drawn_nor_sent_again(visit, change_area, monkeypatch, part):
    first = visit(part)
    with monkeypatch.context() as patch:
        patch.delattr("dungeons.models.SavedDungeon.unpack")
        assert visit(part).content == first.content
        assert visit(part, if_none_match=first["ETag"]).status_code == 304
    change_area("1-2", private="Unseen")
    assert visit(part, if_none_match=first["ETag"]).status_code == 304
    change_area("1-2", revealed=True)
    assert visit(part, if_none_match=first["ETag"]).status_code == 200


def test_a_poll_is_no_view_and_ends_with_the_link(visit, link):
    etag = visit("map")["ETag"]
    assert ShareLink.objects.get().view_count == 0
    revoke_link(link)
    assert visit("map", if_none_match=etag).status_code == 410


def test_a_handout_is_given_and_leads_back_to_the_players_map(visit, link, dungeon, change_area):
    room = next(area for area in dungeon.areas() if area.clue and area.id != "1-1")
    part = f"handout-{room.id}"
    for revealed, handout in (True, False), (False, True):
        change_area(room.id, revealed=revealed, handout=handout)
        assert (visit(part).status_code, part in visit().text) == (404, False)
    change_area(room.id, revealed=True)
    assert part in visit().text
    for page in visit(part).text, visit(f"worksheet-{room.id}").text:
        assert f'href="{link.get_absolute_url()}"' in page
        assert "/dungeons/" not in page
        assert room.clue.hint.lower() not in page.lower()


def test_the_game_master_runs_it_with_plain_forms(owners_client, run_url, dungeon):
    assert f'href="{run_url}"' in owners_client.get(run_url.removesuffix("run/")).text
    submit(owners_client.get(run_url), "csrfmiddlewaretoken", action="link")
    address = ShareLink.objects.get(mode="explore").get_absolute_url()
    at_first = Client().get(address).text
    page = submit(owners_client.get(f"{run_url}?area=1-2"), "mark")
    assert 'id="stretch-1-2-1" class="stretch on selected"' in page.text
    assert Client().get(address).text != at_first
    owners_client.post(run_url, {"action": "restart"})
    assert Client().get(address).text == at_first


def test_the_share_form_and_the_api_start_on_explore(owners_client, api, entry):
    assert find_form(owners_client.get(entry.get_absolute_url()), "mode")[1]["mode"] == ["explore"]
    assert api.post(f"/api/v1/dungeons/{entry.code}/links", {}).json()["mode"] == "explore"


def test_unticking_all_revealed_goes_back_to_what_was_explored(
    owners_client, run_url, entry, dungeon, change_area
):
    passage = next(area for area in dungeon.areas() if len(stretch_numbers(area)) > 2)
    change_area(passage.id, stretches={"2": True})
    for on, shown in ("on", set(stretch_numbers(passage))), ("", {2}):
        for _double_click in range(2):
            owners_client.post(run_url, {"area": passage.id, "mark": "all_revealed", "on": on})
            assert load_exploration(entry).revealed[passage.id] == shown


def test_the_newest_text_comes_first(visit, change_area):
    def order():
        return re.findall(r'id="text-(1-\d)"', visit().text)

    for area_id in "1-1", "1-2", "1-3", "1-4":
        change_area(area_id, read_aloud="Dust")
    for area_id in "1-3", "1-4", "1-2", "1-3":
        change_area(area_id, revealed=True)
    assert order() == ["1-2", "1-4", "1-3", "1-1"]
    change_area("1-1", read_aloud="The door slams")
    change_area("1-3", private="Unseen")
    assert order() == ["1-1", "1-2", "1-4", "1-3"]


def test_an_unchanged_poll_needs_no_cached_page(visit, monkeypatch):
    monkeypatch.setattr(caching, "PAGES", caching.TextCache(0))
    etag = visit("map")["ETag"]
    monkeypatch.delattr("dungeons.models.SavedDungeon.unpack")
    assert visit("map", if_none_match=etag).status_code == 304


def test_the_cache_keeps_the_last_used_texts_within_its_size():
    cache = caching.TextCache(25_000)
    for key in "abc":
        cache.add(key, "x" * 10_000)
        cache.get("a")
    cache.add("d", "x" * 30_000)
    assert [key for key in "abcd" if cache.get(key)] == ["a", "c"]


def test_a_full_store_does_not_stop_the_game(change_area, settings):
    settings.BASEDND_STORAGE_BYTES = 0
    assert change_area("1-2", revealed=True)["revealed"] is True


@pytest.mark.parametrize(
    ("data", "status"),
    [({}, 400), ({"area": "9-9", "mark": "cleared"}, 404), ({"area": "\0", "mark": "found"}, 400)],
)
def test_a_bad_mark_is_refused(owners_client, run_url, data, status):
    assert owners_client.post(run_url, data).status_code == status
