import re

import pytest

import codec
from dungeons import DungeonError, generate
from dungeons.core.clues import drop_false_clues, middle
from dungeons.core.contents import restock
from dungeons.core.dice import Dice
from dungeons.core.model import Contents
from dungeons.core.stocking.stock import Stock, Written
from tests.dungeons.key.samples import SEEDS, copy_of, sample

STEPS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}


def assert_true(dungeon, room):
    """Follow the decoded hint as the players would."""
    hint = codec.decode(room.clue.scroll, alphabet="letters").decode()
    assert hint == room.clue.hint
    assert re.fullmatch(r"(TREASURE|SECRET DOOR)( \d+ FT [A-Z]+){1,2}", hint)
    x, y = middle(room)
    for feet, heading in re.findall(r"(\d+) FT (\w)", hint):
        x, y = x + STEPS[heading][0] * int(feet) // 10, y + STEPS[heading][1] * int(feet) // 10
    (there,) = [area for area in dungeon.level(room.depth).areas if (x, y) in area.cells]
    assert there.id == room.clue.target
    if hint.startswith("TREASURE"):
        assert there.stock.treasure
    else:
        doors = [way for way in dungeon.exits()[there.id] if way.link.kind == "secret door"]
        assert any(way.here.cell == (x, y) and way.to != room.id for way in doors)
        assert room.id in {area.id for area in dungeon.for_players().areas()}


@pytest.mark.parametrize("seed", SEEDS)
def test_every_clue_decodes_to_a_short_true_hint(seed):
    rooms = [area for area in sample(seed).areas() if area.clue]
    assert rooms
    for room in rooms:
        spells = room.clue.scroll.split("  ")
        assert len(spells) <= 60
        assert len(set(spells)) <= 10
        assert_true(sample(seed), room)


def test_a_clue_goes_with_its_treasure_but_stays_if_that_is_rewritten():
    dungeon = copy_of(1)
    room = next(area for area in dungeon.areas() if area.clue and area.clue.subject == "treasure")
    target = dungeon.area(room.clue.target)
    for place in target.places():
        place.stock = Stock()
    target.written = Written(treasure="A crown")
    drop_false_clues(dungeon)
    assert room.clue
    target.written = Written()
    drop_false_clues(dungeon)
    assert not room.clue


def test_clues_tell_of_both_treasure_and_doors():
    subjects = {area.clue.subject for seed in SEEDS for area in sample(seed).areas() if area.clue}
    assert subjects == {"treasure", "secret door"}


def test_restocking_changes_one_room_and_nothing_else():
    dungeon, before = copy_of(0), sample(0).to_dict()
    restock(dungeon, "2-3", Dice(1))
    after = dungeon.to_dict()
    old, new = (data["levels"][1]["areas"][2] for data in (before, after))
    assert new["stock"] != old["stock"]
    assert new["stock"]["dressing"] == old["stock"]["dressing"]
    new.update(stock=old["stock"], contents=old["contents"])
    assert after == before


@pytest.mark.parametrize(
    ("contents", "monster", "treasure"),
    [
        ("monster", True, False),
        ("monster and treasure", True, True),
        ("treasure", False, True),
        ("empty", False, False),
    ],
)
def test_a_room_is_restocked_with_what_was_asked_for(contents, monster, treasure):
    dungeon = copy_of(0)
    room = next(area for area in dungeon.areas() if not area.stock)
    restock(dungeon, room.id, Dice(1), Contents(contents))
    assert (bool(room.stock.encounter), bool(room.stock.treasure)) == (monster, treasure)


def test_restocking_never_makes_a_clue_false():
    dungeon = copy_of(1)
    room = next(area for area in dungeon.areas() if area.clue and area.clue.subject == "treasure")
    for attempt in range(20):
        restock(dungeon, room.clue.target, Dice(attempt))
        assert_true(dungeon, room)
    with pytest.raises(DungeonError, match=f"clue scroll in room {room.label}"):
        restock(dungeon, room.clue.target, Dice(1), Contents.EMPTY)


def test_restocking_also_replaces_what_is_in_a_pool():
    dungeon = generate(seed=8, rooms=20, levels=2)
    room = dungeon.area("2-8")
    assert any(feature.stock for feature in room.features)
    restock(dungeon, room.id, Dice(1), Contents.EMPTY)
    assert not any(place.stock.encounter for place in room.places())
    assert not room.has_treasure


def test_a_passage_cannot_be_restocked():
    with pytest.raises(DungeonError, match="not a passage"):
        restock(copy_of(0), "1-A", Dice(1))
