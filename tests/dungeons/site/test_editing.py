import io
import zipfile

import pytest

from dungeons.models import AreaNote
from dungeons.services import load_dungeon, load_notes
from history.entries import storage_used
from history.models import Entry
from tests.conftest import PASSWORD
from tests.forms import submit

TEXTS = {part: f"My <i>{part}" for part in ("name", "description", "monsters", "treasure", "traps")}


@pytest.fixture
def room(dungeon):
    return next(area for area in dungeon.levels[0].rooms if area.stock.encounter)


@pytest.fixture
def open_editor(owners_client, entry, room):
    return lambda: owners_client.get(f"{entry.get_absolute_url()}areas/{room.id}/")


def test_saving_an_untouched_editor_stores_nothing(open_editor):
    submit(open_editor())
    assert not AreaNote.objects.exists()


def test_the_key_and_the_exports_follow_an_edit(owners_client, entry, open_editor):
    owners_client.get(entry.get_absolute_url())
    page = submit(open_editor(), monster_xp=123_456, **TEXTS).text
    address = f"{entry.get_absolute_url()}download?format="
    for text in page, owners_client.get(f"{address}html").text:
        assert all(f"My &lt;i&gt;{part}" in text for part in TEXTS)
    assert "123456" in owners_client.get(f"{address}csv").text
    assert "My <i>traps" in owners_client.get(f"{address}json").text
    archive = zipfile.ZipFile(io.BytesIO(owners_client.get("/accounts/export/").getvalue()))
    assert any(b"My <i>monsters" in archive.read(name) for name in archive.namelist())


def test_edits_take_storage_and_can_be_discarded(owner, entry, dungeon, open_editor):
    before = storage_used(owner)
    submit(open_editor(), monsters="", name="Den")
    assert storage_used(owner) > before
    submit(open_editor(), action="reset")
    assert (load_dungeon(entry), storage_used(owner)) == (dungeon, before)


def test_restocks_are_undone_one_by_one(entry, dungeon, open_editor):
    submit(open_editor(), action="restock", contents="treasure")
    first = load_dungeon(entry)
    submit(open_editor(), action="restock", contents="monster and treasure")
    submit(open_editor(), action="undo")
    assert load_dungeon(entry) == first
    assert "Undo the restock" not in submit(open_editor(), action="undo").text
    assert load_dungeon(entry) == dungeon


def test_a_double_click_restocks_once(open_editor):
    page = open_editor()
    for _ in range(2):
        submit(page, action="restock")
    assert len(AreaNote.objects.get().earlier_stockings) == 1


def test_a_double_click_saves_one_dungeon(owners_client):
    page = owners_client.get("/dungeons/?seed=5&rooms=3")
    assert len({submit(page, "save", follow=False).url for _ in range(2)}) == 1
    assert Entry.objects.count() == 1


@pytest.mark.parametrize("action", ["", "restock"])
def test_a_stale_tab_keeps_notes_that_were_saved_since(entry, room, open_editor, action):
    stale = open_editor()
    submit(open_editor(), private="Newer", name="Den")
    submit(stale, read_aloud="Older tab", action=action)
    notes = load_notes(entry, "")
    assert (notes.private, notes.read_aloud) == ({room.id: "Newer"}, {room.id: "Older tab"})
    assert load_dungeon(entry).area(room.id).stock.dressing.name == "Den"


def test_a_stale_tab_does_not_bring_back_restocked_monsters(entry, room, open_editor):
    stale = open_editor()
    submit(open_editor(), action="restock", contents="treasure")
    submit(stale, private="Note")
    assert not any(place.stock.encounter for place in load_dungeon(entry).area(room.id).places())


def test_a_conflict_shows_both_texts_and_restocks_nothing(entry, dungeon, room, open_editor):
    stale = open_editor()
    submit(open_editor(), private="Newer")
    refused = submit(stale, private="Mine", action="restock")
    assert (refused.status_code, "Newer" in refused.text, "Mine" in refused.text) == (
        400,
        True,
        True,
    )
    assert load_dungeon(entry) == dungeon
    submit(refused)
    assert load_notes(entry, "").private == {room.id: "Mine"}


def test_notes_come_back_after_the_sign_in_has_ended(owners_client, owner, entry, open_editor):
    page = open_editor()
    owners_client.logout()
    signing_in = submit(page, private="An evening's work")
    offered = submit(signing_in, "login", login=owner.username, password=PASSWORD)
    submit(offered, "private")
    assert list(load_notes(entry, "").private.values()) == ["An evening's work"]


def test_the_api_edits_removes_and_puts_back(api, entry, dungeon, room, change_area):
    address = f"/api/v1/dungeons/{entry.code}/areas/{room.id}"
    rolled = api.get(address).json()
    answer = change_area(room.id, name="Den", monsters="")
    assert answer == {"read_aloud": "", "private": "", "name": "Den", "monsters": ""}
    assert (rolled["monster_xp"] > 0, api.get(address).json()["monster_xp"]) == (True, 0)
    change_area(room.id, name=None, monsters=None)
    api.post(f"{address}/restock", {})
    assert api.delete(f"{address}/restock").status_code == 200
    assert (api.get(address).json(), load_dungeon(entry)) == (rolled, dungeon)
    assert api.delete(f"{address}/restock").status_code == 422


@pytest.mark.parametrize(
    "fault", [{"monster_xp": -1}, {"name": "x" * 101}, {"found": {"x": True}}, {"walls": 1}]
)
def test_a_refused_patch_changes_nothing(api, entry, fault):
    response = api.patch(f"/api/v1/dungeons/{entry.code}/areas/1-1", {"private": "x", **fault})
    assert (response.status_code, AreaNote.objects.count()) == (422, 0)
