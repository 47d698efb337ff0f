"""A saved adventure under editing, restocking and sharing."""

import pytest
from django.test import Client

from dungeons import generate
from dungeons.core.stocking.stock import Detail
from dungeons.editors import editing_area
from dungeons.services import load_dungeon, mark_area, save_dungeon
from history.links.services import create_link
from tests.forms import submit


@pytest.fixture(scope="module", params=["crypt", "temple", "mine", "sanctum"])
def dungeon(request):
    return generate(seed=3, rooms=12, levels=1, theme=request.param)


def test_restocking_keeps_the_story_and_is_undone(entry, dungeon):
    def story(one):
        encounters = [(area, area.stock.encounter) for area in one.areas()]
        return [(area.story, area.clue, (it and it.story) or ()) for area, it in encounters]

    for room in dungeon.levels[0].rooms:
        with editing_area(entry, room.id) as editor:
            editor.restock(None)
    restocked = load_dungeon(entry)
    assert (restocked != dungeon, story(restocked)) == (True, story(dungeon))
    for room in dungeon.levels[0].rooms:
        with editing_area(entry, room.id) as editor:
            editor.undo_restock()
    assert load_dungeon(entry) == dungeon


def test_the_story_and_the_villain_are_reworded_with_their_headings(owners_client, entry, dungeon):
    def add_to(area_id, field):
        page = owners_client.get(f"{entry.get_absolute_url()}areas/{area_id}/")
        submit(page, **{field: page.context["form"][field].value() + "\nIt is cold."})
        return load_dungeon(entry).area(area_id)

    room = next(area for area in dungeon.areas() if area.story)
    assert add_to(room.id, "story").story == (*room.story, Detail("Story", "It is cold."))
    assert "\nTactic. " in add_to(dungeon.adventure.finale, "monsters").written.monsters
    assert [a.clue for a in load_dungeon(entry).areas()] == [a.clue for a in dungeon.areas()]


def test_players_get_nothing_of_the_story(api, owner, dungeon):
    entry = save_dungeon(owner, dungeon)
    api.patch(f"/api/v1/dungeons/{entry.code}", {"hook": "My hook", "wandering": {"1": "My goat"}})
    assert load_dungeon(entry).adventure.hook == "My hook"
    for area in dungeon.areas():
        mark_area(entry, area.id, revealed=True)
    villain = dungeon.adventure.villain.removeprefix("the ")
    secrets = ["My hook", "My goat", villain, villain.replace(" ", "-"), "adventure", "finale"]
    secrets += [area.clue.hint for area in dungeon.areas() if area.clue]
    secrets += [" ".join(one.text.split()[:6]) for area in dungeon.areas() for one in area.story]
    for mode in "explore", "players":
        address = create_link(entry, mode).get_absolute_url()
        for part in "", "download", *(f"download?format={f}" for f in ("html", "json", "text")):
            response = Client().get(address + part)
            received = f"{response.headers}{response.text}".lower()
            assert response.status_code == 200
            assert [secret for secret in secrets if secret.lower() in received] == []
