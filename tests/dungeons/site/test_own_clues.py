import pytest
from django.test import Client

from codec import decode
from dungeons.core.key.entries import is_keyed
from dungeons.core.model import Contents
from dungeons.editors import editing_area
from dungeons.services import load_dungeon, save_dungeon
from history.links.services import create_link
from tests.dungeons.samples import sample


@pytest.mark.parametrize(
    ("message", "alphabet", "reads"),
    [
        ("Knock twice!", "letters", "KNOCK TWICE"),
        ("Dig 3.5 ft", "bytes", "Dig 3.5 ft"),
        ("宝在井里", "bytes", "宝在井里"),
        ("???", "bytes", "???"),
    ],
)
def test_a_typed_clue_reads_as_its_message(entry, change_area, message, alphabet, reads):
    assert change_area("1-2", clue=message)["clue"] == message
    clue = load_dungeon(entry).area("1-2").clue
    assert (clue.alphabet, clue.hint) == (alphabet, reads)
    assert decode(clue.scroll, alphabet=alphabet).decode().strip() == reads
    assert len(set(clue.scroll.split("  "))) <= 20


def test_a_scroll_stays_as_made(entry, change_area):
    change_area("1-2", clue="Knock twice")
    made = load_dungeon(entry).area("1-2").clue
    change_area("1-2", clue="Knock twice", name="Den")
    with editing_area(entry, "1-2") as editor:
        editor.restock(None)
    assert load_dungeon(entry).area("1-2").clue == made


def test_a_clue_in_a_bare_passage_is_keyed_and_printed(owners_client, entry, dungeon, change_area):
    passage = next(area for area in dungeon.areas() if not is_keyed(area))
    change_area(passage.id, clue="Knock twice")
    address, scroll = entry.get_absolute_url(), load_dungeon(entry).area(passage.id).clue.scroll
    assert "KNOCK TWICE" in owners_client.get(address).text
    assert owners_client.get(f"{address}handout-{passage.id}").status_code == 200
    assert scroll in owners_client.get(f"{address}download?format=md").text
    assert f'id="handout-{passage.id}"' in owners_client.get(f"{address}download?format=html").text


def test_players_get_a_clue_only_while_that_scroll_is_handed_out(entry, change_area):
    handout = f"{create_link(entry, 'explore').get_absolute_url()}handout-1-2"
    steps = [{"clue": "One", "revealed": True}, {"handout": True}, {"name": "Den"}, {"clue": "Two"}]
    statuses = [change_area("1-2", **step) and Client().get(handout).status_code for step in steps]
    assert statuses == [404, 200, 200, 404]


@pytest.mark.parametrize("message", ["", "Look elsewhere"])
def test_a_changed_clue_binds_no_restock_and_can_be_put_back(api, owner, message):
    source = next(a for a in sample(0).areas() if a.clue and a.clue.subject == "treasure")
    entry = save_dungeon(owner, sample(0))
    areas = f"/api/v1/dungeons/{entry.code}/areas"
    restock = f"{areas}/{source.clue.target}/restock"
    assert api.post(restock, {"contents": "empty"}).status_code == 422
    api.patch(f"{areas}/{source.id}", {"clue": message})
    assert api.post(restock, {"contents": "empty"}).status_code == 200
    assert bool(load_dungeon(entry).area(source.id).clue) == bool(message)
    api.delete(restock)
    api.patch(f"{areas}/{source.id}", {"clue": None})
    assert load_dungeon(entry) == sample(0)


def test_a_clue_to_removed_treasure_does_not_bind_a_restock(owner):
    source = next(a for a in sample(0).areas() if a.clue and a.clue.subject == "treasure")
    entry = save_dungeon(owner, sample(0))
    with editing_area(entry, source.clue.target) as editor:
        editor.change({"treasure": ""})
        editor.restock(Contents.EMPTY)
    assert load_dungeon(entry).area(source.id).clue is None
