import io
import zipfile

import pytest

from dungeons.core.stocking.stock import Written
from dungeons.models import AreaNote
from dungeons.services import load_dungeon, load_exploration, load_notes, mark_area, save_dungeon
from history.models import Entry
from history.storage import storage_used
from tests.conftest import PASSWORD
from tests.dungeons.samples import sample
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
    before = storage_used(owner.pk)
    submit(open_editor(), monsters="", name="Den")
    assert storage_used(owner.pk) > before
    go_on(submit(open_editor(), action="reset"))
    assert (load_dungeon(entry), storage_used(owner.pk)) == (dungeon, before)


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


def go_on(asked):
    """Press the button that agrees to the losses."""
    return submit(asked, action=asked.context["form"].agreed_action)


@pytest.mark.parametrize("action", ["undo", "reset"])
@pytest.mark.parametrize("is_stale", [False, True])
def test_a_button_says_what_it_destroys(entry, room, open_editor, action, is_stale):
    page = submit(open_editor(), action="restock", contents="monster and treasure")
    submit(open_editor(), monsters="My own rats")
    before = load_dungeon(entry)
    asked = submit(page if is_stale else open_editor(), action=action, private="Typed")
    assert (asked.status_code, load_dungeon(entry)) == (400, before)
    assert '<dd dir="auto">My own rats</dd>' in asked.text
    assert go_on(asked).status_code == 200
    assert not load_dungeon(entry).area(room.id).written
    assert load_notes(entry, "").private == {room.id: "Typed"}


def test_agreeing_covers_only_what_was_listed(entry, room, open_editor, change_area):
    change_area(room.id, name="Den")
    asked = submit(open_editor(), action="reset")
    change_area(room.id, traps="A tripwire")
    assert '<dd dir="auto">A tripwire</dd>' in go_on(asked).text
    assert load_dungeon(entry).area(room.id).written.traps == "A tripwire"


def test_a_restock_asks_only_when_it_pushes_text_out_of_the_undos(open_editor, monkeypatch):
    monkeypatch.setattr("dungeons.editors.MOST_UNDOS", 1)
    assert submit(open_editor(), action="restock", monsters="My own rats").status_code == 200
    assert '<dd dir="auto">My own rats</dd>' in submit(open_editor(), action="restock").text


def test_emptying_a_treasure_asks_before_it_takes_back_a_scroll(owners_client, owner):
    dungeon = sample(0)
    source = next(a for a in dungeon.areas() if a.clue and a.clue.subject == "treasure")
    entry = save_dungeon(owner, dungeon)
    mark_area(entry, source.id, revealed=True, handout=True)
    areas = f"{entry.get_absolute_url()}areas"
    asked = submit(owners_client.get(f"{areas}/{source.clue.target}/"), treasure="")
    assert f"The scroll from {source.id}" in asked.text
    assert (load_dungeon(entry), load_exploration(entry).handouts) == (dungeon, {source.id})
    go_on(asked)
    assert load_exploration(entry).handouts == set()
    assert owners_client.get(f"{areas}/{source.id}/").context["form"]["clue"].value() == ""


def test_new_text_in_an_emptied_room_starts_from_the_figures_shown(entry, room, open_editor):
    submit(open_editor(), monsters="", treasure="")
    submit(open_editor(), monsters="A moth", treasure="An empty jar")
    written = load_dungeon(entry).area(room.id).written
    assert written == Written(monsters="A moth", treasure="An empty jar")


def test_written_text_is_limited_and_a_larger_dungeon_can_shrink(api, entry, monkeypatch):
    def write(area_id, length):
        address = f"/api/v1/dungeons/{entry.code}/areas/{area_id}"
        return api.patch(address, {"private": "x" * length})

    write("1-1", 9000)
    monkeypatch.setattr("dungeons.editors.MOST_TEXT_BYTES", 5000)
    assert "One dungeon holds at most" in write("1-2", 1).json()["detail"]
    assert api.patch(f"/api/v1/dungeons/{entry.code}", {"hook": "x"}).status_code == 422
    steps = [("1-1", 9001), ("1-1", 8000), ("1-1", 4000), ("1-2", 1000), ("1-3", 1)]
    assert [write(*step).status_code for step in steps] == [422, 200, 200, 200, 422]


def test_one_click_adds_the_description_that_was_on_show(entry, room, open_editor, change_area):
    stale = open_editor()
    change_area(room.id, description="The idol is a mimic.")
    submit(stale, action="describe", read_aloud="You enter.")
    expected = f"You enter.\n\n{room.stock.dressing.text}"
    assert load_notes(entry, "").read_aloud == {room.id: expected}


def test_the_hook_and_the_wandering_table_are_edited(owners_client, entry, dungeon):
    address = entry.get_absolute_url()
    page = owners_client.get(f"{address}edit/")
    first = page.context["form"]["wandering_1"].value().splitlines()[0]
    key = submit(page, hook="The <b>well</b> sings.", wandering_1=f"{first}\n\nA <lost> goat").text
    assert ("The &lt;b&gt;well" in key, "<li>A &lt;lost&gt; goat</li>" in key) == (True, True)
    assert "Roll d2." in key
    assert load_dungeon(entry).wandering[1][0] == dungeon.wandering[1][0]
    submit(owners_client.get(f"{address}edit/"), wandering_1="A goat")
    assert "1. A goat Reaction" in owners_client.get(f"{address}wandering-1").text
    go_on(submit(owners_client.get(f"{address}edit/"), action="reset"))
    assert (load_dungeon(entry), AreaNote.objects.count()) == (dungeon, 0)


def test_typed_text_stays_text_in_markdown(api, entry, room):
    address, typed = f"/api/v1/dungeons/{entry.code}", "2*3 <rats> and 2*4 [[bats]]"
    api.patch(address, {"hook": typed, "wandering": {"1": typed}})
    texts = dict.fromkeys([*TEXTS, "story", "clue", "read_aloud", "private"], typed)
    assert api.patch(f"{address}/areas/{room.id}", texts).status_code == 200
    vault = zipfile.ZipFile(io.BytesIO(api.get(f"{address}/export?format=obsidian").content))
    notes = b"".join(vault.read(name) for name in vault.namelist() if name.endswith(".md"))
    for text in api.get(f"{address}/export?format=md").text, notes.decode():
        assert r"1. 2\*3 \<rats\> and 2\*4 \[\[bats\]\]" in text
        assert "<rats>" not in text


def test_the_api_edits_the_hook_and_a_wandering_table(api, entry, dungeon):
    address = f"/api/v1/dungeons/{entry.code}"
    answer = api.patch(address, {"hook": "It sings.", "wandering": {"2": "A goat"}}).json()
    assert (answer["title"], answer["hook"]) == ("Rat Hole", "It sings.")
    assert api.get(address).json()["wandering"]["2"] == "A goat"
    assert api.patch(address, {"title": "New", "wandering": {"9": "x"}}).status_code == 422
    answer = api.patch(address, {"hook": None, "wandering": {"2": None}}).json()
    assert (answer["title"], load_dungeon(entry)) == ("Rat Hole", dungeon)
