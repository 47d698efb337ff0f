import csv
from copy import deepcopy
from decimal import Decimal

import pytest

from dungeons import Dungeon
from dungeons.core.contents import restock
from dungeons.core.dice import Dice
from dungeons.core.edits import (
    apply_edits,
    rolled_fields,
    stocking_of,
    undo_restock,
    with_changes,
    without_restocked,
)
from dungeons.core.exports import export
from dungeons.core.exports.accounting import COLUMNS
from dungeons.core.key.overview import Totals
from dungeons.core.model import TRAPS, Contents, FeatureKind, LinkKind
from dungeons.core.stocking.tables.valuables import COPPER_VALUE, GP
from tests.dungeons.samples import sample


@pytest.fixture
def dungeon():
    return deepcopy(sample(0))


def totals(dungeon):
    added = Totals.of_areas(dungeon.areas())
    return added.monsters, added.xp, added.gp, added.magic_items


def everywhere(dungeon, **edits):
    apply_edits(dungeon, {area.id: edits for area in dungeon.areas()})
    assert Dungeon.from_dict(dungeon.to_dict()) == dungeon


def kinds(dungeon):
    return {feature.kind for area in dungeon.areas() for feature in area.features}


def test_rewording_keeps_the_totals_the_clues_and_the_marks(dungeon):
    edits = {
        area.id: {p: "Mine" for p in ("monsters", "treasure", "traps") if rolled_fields(area)[p]}
        for area in dungeon.areas()
    }
    apply_edits(dungeon, edits)
    # Each area's figure is in whole gold pieces.
    assert totals(dungeon) == pytest.approx(totals(sample(0)), rel=0.002)
    assert [a.clue for a in dungeon.areas()] == [a.clue for a in sample(0).areas()]
    assert export(dungeon, "svg").content == export(sample(0), "svg").content


def test_removing_everything_empties_the_totals_and_the_map(dungeon):
    assert any(area.clue and area.clue.subject == "treasure" for area in dungeon.areas())
    everywhere(dungeon, monsters="", treasure="", traps="")
    assert totals(dungeon) == (0, 0, 0, 0)
    assert kinds(dungeon).isdisjoint({*TRAPS, FeatureKind.WANDERING_MONSTER})
    assert {area.clue.subject for area in dungeon.areas() if area.clue} <= {"secret door"}
    assert {area.contents for area in dungeon.areas()} <= {Contents.EMPTY, Contents.STAIRS}


def test_a_removed_chute_takes_its_far_end_with_it():
    drops = (LinkKind.CHUTE, LinkKind.ELEVATOR)
    dungeon = deepcopy(next(d for d in map(sample, range(12)) for x in d.links if x.kind in drops))
    everywhere(dungeon, traps="")
    assert not [link for link in dungeon.links if link.kind in drops]
    assert not [f for area in dungeon.areas() for f in area.features if f.variant in drops]


def test_a_new_trap_gets_a_mark_that_players_do_not_see(dungeon):
    everywhere(dungeon, traps="A tripwire.")
    assert all(any(f.kind in TRAPS for f in area.features) for area in dungeon.areas())
    assert dungeon.for_players() == sample(0).for_players()


def test_figures_change_the_totals(dungeon):
    room = next(area for area in dungeon.areas() if not area.stock and not area.features)
    edits = {"monsters": "Two ogres", "monster_count": 2, "monster_xp": 300, "carried_gp": 5}
    apply_edits(dungeon, {room.id: edits | {"treasure": "A harp", "magic_items": 1}})
    assert [a - b for a, b in zip(totals(dungeon), totals(sample(0)), strict=True)] == [
        2,
        300,
        5,
        1,
    ]
    assert room.contents is Contents.MONSTER_AND_TREASURE


def test_only_what_differs_from_the_roll_is_kept(dungeon):
    room = next(area for area in dungeon.areas() if area.stock.encounter)
    edits = with_changes(room, {}, rolled_fields(room) | {"monsters": "Rats", "monster_xp": 1})
    assert edits == {"monsters": "Rats", "monster_xp": 1}
    assert with_changes(room, edits, {"monsters": None}) == {}


def test_a_restock_is_undone_with_the_edits_that_it_replaced(dungeon):
    room = dungeon.area("1-2")
    edits = {"name": "Den", "monsters": "Rats"}
    kept, before = without_restocked(edits), stocking_of(room, edits)
    restock(dungeon, room.id, Dice(1), Contents.MONSTER_AND_TREASURE)
    assert (kept, dungeon != sample(0)) == ({"name": "Den"}, True)
    assert (undo_restock(room, kept, before), dungeon) == (edits, sample(0))


def csv_figures(dungeon):
    rows = csv.DictReader(export(dungeon, "csv").content.decode().splitlines())
    return [{name: Decimal(row[name]) for name in COLUMNS[4:]} for row in rows]


def test_rewording_keeps_the_coins_in_the_csv(dungeon):
    parts = ("monsters", "treasure")
    edits = {a.id: {p: "Mine" for p in parts if rolled_fields(a)[p]} for a in dungeon.areas()}
    apply_edits(dungeon, edits)
    assert csv_figures(dungeon) == csv_figures(sample(0))


def test_a_csv_row_with_a_new_figure_adds_up(dungeon):
    everywhere(dungeon, monsters="Mine", treasure="A harp", treasure_gp=77)
    for row in csv_figures(dungeon):
        coins = sum(row[coin] * value for coin, value in COPPER_VALUE.items()) / GP
        assert coins + row["gems_gp"] + row["jewellery_gp"] == row["treasure_gp"] >= 77
