import io
import json
import zipfile
import zlib
from pathlib import Path

import pytest

from dungeons import Dungeon, generate
from dungeons.models import NOTE_LENGTH, AreaNote, SavedDungeon
from dungeons.services import load_dungeon, load_notes, save_dungeon
from history.models import Entry
from history.storage import storage_used
from tests.forms import submit


def area_url(entry, area_id="1-1"):
    return f"{entry.get_absolute_url()}areas/{area_id}/"


def edit(client, entry, typed, area_id="1-1", follow=False):
    return submit(client.get(area_url(entry, area_id)), "read_aloud", follow=follow, **typed)


def test_saving_keeps_the_dungeon_shown_and_lists_it(owners_client):
    data = {"seed": 5, "rooms": 6, "title": "<i>Deep</i>"}
    page = owners_client.post("/dungeons/save/", data, follow=True).text
    assert "&lt;i&gt;Deep&lt;/i&gt;" in page
    assert load_dungeon(Entry.objects.get()) == generate(seed=5, rooms=6)
    assert "6 rooms on 1 level" in owners_client.get("/history/?q=deep").text


def test_what_is_saved_is_the_result_and_not_the_seed(owners_client, owner):
    dungeon = generate(seed=5, rooms=6)
    dungeon.seed = 6
    entry = save_dungeon(owner, dungeon)
    response = owners_client.get(f"{entry.get_absolute_url()}download?format=json")
    assert Dungeon.from_dict(json.loads(response.content)) == dungeon


def test_a_dungeon_stored_by_the_first_release_still_opens(owners_client, entry):
    stored = (Path(__file__).parents[1] / "fixtures" / "format-1.json").read_bytes()
    SavedDungeon.objects.update(deflated_json=zlib.compress(stored))
    page = owners_client.get(entry.get_absolute_url()).text
    areas = [area for level in json.loads(stored)["levels"] for area in level["areas"]]
    assert all(f'id="map-{area["id"]}"' in page for area in areas)
    for action in "restock", "undo":
        assert edit(owners_client, entry, {"action": action}).status_code == 302
    assert 'id="stretch-1-1-1"' in owners_client.get(f"{entry.get_absolute_url()}run/").text
    assert "Reaction" in owners_client.get(f"{entry.get_absolute_url()}wandering-1").text


def test_a_full_store_refuses_and_keeps_the_page(owners_client, settings):
    settings.BASEDND_STORAGE_BYTES = 1000
    response = owners_client.post("/dungeons/save/", {"seed": 5, "rooms": 6, "title": "Mine"})
    assert response.status_code == 413
    assert "storage limit" in response.text
    assert 'value="Mine"' in response.text
    assert not Entry.objects.exists()


def test_notes_show_in_the_key_as_text(owners_client, entry):
    data = {"read_aloud": "One\r\n<b>two</b>", "private": "Nul\x00 </p>"}
    response = edit(owners_client, entry, data)
    assert response.url == f"{entry.get_absolute_url()}#area-1-1"
    page = owners_client.get(response.url).text
    assert "One\n&lt;b&gt;two&lt;/b&gt;" in page
    assert "Nul\ufffd &lt;/p&gt;" in page
    assert "One\n&lt;b&gt;" in owners_client.get(area_url(entry)).text


def test_notes_count_towards_storage_until_they_are_removed(owners_client, owner, entry):
    before = storage_used(owner.pk)
    edit(owners_client, entry, {"read_aloud": "é" * 100})
    assert storage_used(owner.pk) == before + 200
    edit(owners_client, entry, {"read_aloud": " "})
    assert (storage_used(owner.pk), AreaNote.objects.count()) == (before, 0)


@pytest.mark.parametrize(
    ("length", "message"), [(NOTE_LENGTH + 1, "at most 10,000"), (5000, "storage limit")]
)
def test_a_refused_note_changes_nothing_and_is_not_lost(
    owners_client, entry, dungeon, settings, length, message
):
    settings.BASEDND_STORAGE_BYTES = entry.size + 1000
    response = edit(owners_client, entry, {"private": "x" * length, "action": "restock"})
    assert response.status_code == 400
    assert message in response.text
    assert "x" * length in response.text
    assert (load_dungeon(entry), AreaNote.objects.count()) == (dungeon, 0)


def test_restocking_changes_that_room_and_saves_the_text(owners_client, entry, dungeon):
    data = {"private": "Kept", "action": "restock", "contents": "monster and treasure"}
    page = edit(owners_client, entry, data, "2-2", follow=True).text
    pairs = zip(dungeon.areas(), load_dungeon(entry).areas(), strict=True)
    assert [new.id for old, new in pairs if old != new] == ["2-2"]
    assert load_notes(entry, "").private == {"2-2": "Kept"}
    assert '<p class="treasure">' in page


def test_a_refused_restock_saves_nothing(owners_client, entry):
    response = edit(owners_client, entry, {"private": "Kept", "action": "restock"}, "1-A")
    assert "not a passage" in response.text
    assert "Kept" in response.text
    assert not AreaNote.objects.exists()


def test_save_and_go_on(owners_client, entry):
    assert edit(owners_client, entry, {"action": "next"}).url == area_url(entry, "1-2")


@pytest.mark.parametrize("part", ["", "log", "players", "download?format=json", "areas/1-1/"])
def test_only_the_owner_can_look(client, owner, stranger, entry, part):
    address = entry.get_absolute_url() + part
    assert client.get(address).status_code == 302
    client.force_login(stranger)
    assert client.get(address).status_code == 404
    client.force_login(owner)
    assert client.get(address).status_code == 200


def test_a_stranger_cannot_write(client, stranger, entry):
    client.force_login(stranger)
    assert client.post(area_url(entry), {"private": "Mine"}).status_code == 404


def test_there_are_no_notes_for_an_area_that_does_not_exist(owners_client, entry):
    assert owners_client.post(area_url(entry, "7-7"), {"private": "x"}).status_code == 404


def test_the_account_export_holds_the_dungeon_and_its_notes(owners_client, entry, dungeon):
    edit(owners_client, entry, {"private": "Ambush"})
    archive = zipfile.ZipFile(io.BytesIO(owners_client.get("/accounts/export/").getvalue()))
    files = {name.rpartition("/")[2]: archive.read(name) for name in archive.namelist()}
    data = json.loads(files["dungeon.json"])
    assert Dungeon.from_dict(data) == dungeon
    assert data["notes"] == {"1-1": {"read_aloud": "", "private": "Ambush"}}
    assert b"Ambush" in files["key.md"]


def test_deleting_the_account_deletes_its_dungeons(owners_client, owner, entry):
    edit(owners_client, entry, {"private": "Ambush"})
    owner.delete()
    assert (SavedDungeon.objects.count(), AreaNote.objects.count()) == (0, 0)
