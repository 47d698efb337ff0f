from functools import cache

import pytest

from dungeons import Dungeon, export, generate
from dungeons.core import geometry
from dungeons.core.dice import Dice
from dungeons.core.furnishing import FOOTPRINT, furnish
from dungeons.core.maps.drawing import draw_map, wall_links
from dungeons.core.maps.furniture import FURNITURE
from dungeons.core.maps.marks import Hotspot
from dungeons.core.model import FeatureKind

each_seed = pytest.mark.parametrize("seed", range(4))


@cache
def furnished(seed):
    dungeon, dice = generate(seed=seed, rooms=24, levels=2, caves=2), Dice(seed)
    exits = dungeon.exits()
    for level in dungeon.levels:
        for room in level.rooms:
            furnish(room, exits[room.id], dice.shuffled(list(FURNITURE))[:3], dice)
    return dungeon


def furnishings(area):
    return [feature for feature in area.features if feature.kind is FeatureKind.FURNISHING]


def test_every_furnishing_has_a_symbol_within_its_footprint():
    for _name, shapes in FURNITURE.values():
        corners = [corner for shape in shapes for path in shape.paths for corner in path]
        assert geometry.bounds(geometry.rounded(corners + FOOTPRINT)) == geometry.bounds(FOOTPRINT)


@each_seed
def test_furnishings_stand_on_the_floor_clear_of_doors_and_features(seed):
    dungeon = furnished(seed)
    assert sum(len(furnishings(area)) for area in dungeon.areas()) > 24
    for area in dungeon.areas():
        doors = {way.here.cell for way in dungeon.exits()[area.id]}
        for thing in furnishings(area):
            others = [one for one in area.features if one is not thing]
            assert thing.cell not in doors | {c for one in others for c in (one.cell, *one.cells)}
            assert geometry.difference([thing.outline], area.outline) == []


@each_seed
@pytest.mark.parametrize("players", [False, True])
def test_no_number_covers_a_furnishing(seed, players):
    dungeon = furnished(seed).for_players() if players else furnished(seed)
    for level in dungeon.levels:
        things = [thing.outline for area in level.areas for thing in furnishings(area)]
        marks = draw_map(level, wall_links(dungeon, level.depth)).marks
        for spot in marks:
            if isinstance(spot, Hotspot) and spot.classes == "map-area":
                ((at, text, size, *_),) = spot.marks
                across, down = len(text) * size * 0.3, size * 0.35
                label = geometry.placed(geometry.box(-across, -down, across, down), at)
                assert geometry.intersection([label], things) == [], text


def test_a_room_of_four_squares_has_space_beside_its_number():
    dungeon = generate(seed=11, rooms=12, levels=1)
    room = dungeon.area("1-4")
    furnish(room, dungeon.exits()[room.id], ["tomb"], Dice(0))
    assert (len(room.cells), len(furnishings(room))) == (4, 1)


def test_players_see_furnishings_where_the_game_master_does():
    dungeon = furnished(0)
    seen = [room for room in dungeon.for_players().areas() if furnishings(room)]
    assert seen
    assert all(furnishings(room) == furnishings(dungeon.area(room.id)) for room in seen)


def test_furnishings_are_saved_and_named_in_the_legend():
    dungeon = furnished(0)
    assert Dungeon.from_dict(dungeon.to_dict()) == dungeon
    svg = export(dungeon, "svg", level=1).content.decode()
    present = {thing.variant for room in dungeon.level(1).rooms for thing in furnishings(room)}
    assert {key for key, (name, _) in FURNITURE.items() if f">{name}<" in svg} == present
