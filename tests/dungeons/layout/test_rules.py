import math

import pytest

from dungeons import generate
from dungeons.core import geometry
from dungeons.core.dice import Dice
from dungeons.core.layout import shapes
from dungeons.core.layout.tables.rooms import UNUSUAL_SHAPE
from dungeons.core.model import SURFACE, TRAPS, Contents, FeatureKind, LinkKind
from tests.dungeons.samples import features, samples, vast
from tests.dungeons.sight import contains

SHAPES = ["circle", "oval", "triangle", "trapezoid", "hexagon", "octagon", *shapes.ODD_SHAPES]

pytestmark = pytest.mark.slow


def test_everything_in_the_tables_gets_built():
    dungeon = vast()
    unfinished = features(generate(seed=1, checks=30))
    kinds = {feature.kind for _, feature in features(dungeon) + unfinished}
    assert kinds | {FeatureKind.LAKE, FeatureKind.TRAP, FeatureKind.FURNISHING} == {*FeatureKind}
    assert {link.kind for link in dungeon.links} | {LinkKind.TRANSPORTER} == {*LinkKind}
    assert {area.shape for area in dungeon.areas()} >= {
        *(shape for shape in UNUSUAL_SHAPE.faces if shape != "odd"),
        *shapes.ODD_SHAPES,
        "double cave",
        "cavern",
    }
    assert {width for area in dungeon.areas() for width in area.widths} == {5, 10, 20, 30, 40, 50}


def test_caves_have_lakes_and_magic_pools():
    found = [
        feature
        for seed in range(6)
        for _, feature in features(
            generate(seed=seed, rooms=45, levels=2, caves=1, sheet=(150, 150))
        )
        if feature.kind in (FeatureKind.POOL, FeatureKind.LAKE)
    ]
    assert {"plain", "monster", "magic"} <= {feature.variant for feature in found}
    assert FeatureKind.LAKE in {feature.kind for feature in found}
    assert all(bool(feature.stock) == (feature.contents != Contents.EMPTY) for feature in found)


@pytest.mark.parametrize("shape", [*SHAPES, "cave"])
@pytest.mark.parametrize("area", [5, 9, 13, 20, 27, 34, 45, 74])
def test_an_unusual_room_has_its_area_and_can_be_entered(shape, area):
    footprints = (
        shapes.cave_of_area(Dice(1), area) if shape == "cave" else shapes.unusual(shape, area)
    )
    for footprint in footprints:
        assert geometry.signed_area(footprint.ring) == pytest.approx(area, rel=0.12)
        assert all(contains([footprint.ring], geometry.centre(cell)) for cell in footprint.cells)
        assert sum(bool(found) for found in footprint.doorways.values()) >= 2


def test_a_circle_is_round():
    (footprint,) = shapes.unusual("circle", 20)
    middle = geometry.middle(footprint.ring)
    radii = [math.dist(middle, point) for point in footprint.ring]
    assert radii == pytest.approx([math.sqrt(20 / math.pi)] * len(radii), abs=0.02)


def test_a_plain_room_is_exactly_its_size():
    for room in (area for area in vast().areas() if area.shape in ("square", "rectangle")):
        left, top, right, bottom = geometry.bounds(room.outline[0])
        sides = sorted([(right - left) * 10, (bottom - top) * 10])
        assert sides == [room.size.width, room.size.length]
        assert len(room.cells) * 100 == room.size.square_feet


def test_passages_have_true_diagonals_and_curves():
    angles = {
        round(math.degrees(math.atan2(by - ay, bx - ax))) % 90
        for area in vast().levels[0].areas + vast().levels[1].areas
        if not area.is_room
        for ring in area.outline
        for (ax, ay), (bx, by) in geometry.edges(ring)
    }
    assert {0, 45} < angles


def test_the_entrance_is_a_stair_in_the_first_room():
    for dungeon in samples():
        stair = dungeon.area("1-1").features[0]
        assert (stair.kind, stair.leads_to) == (FeatureKind.STAIRS_UP, SURFACE)
        assert dungeon.entrance == (1, *stair.cell)


def test_one_level_has_no_way_down():
    for seed in range(15):
        dungeon = generate(seed=seed, rooms=30, levels=1)
        assert {point.depth for link in dungeon.links for point in (link.start, link.end)} == {1}
        assert not features(dungeon, FeatureKind.CHUTE, FeatureKind.ELEVATOR, FeatureKind.TRAP_DOOR)


def test_drops_are_one_way_and_go_down():
    for link in vast().links:
        if link.kind in (LinkKind.CHUTE, LinkKind.ELEVATOR):
            assert link.one_way
            assert link.end.depth > link.start.depth


def test_every_trap_states_its_effect():
    for area, trap in features(vast(), *TRAPS):
        assert trap.text.endswith(".")
        assert area.is_room or trap.label.startswith(area.label)


def test_a_pit_tells_only_of_a_secret_door_that_is_there():
    exits = vast().exits()
    for area, pit in features(vast(), FeatureKind.SECRET_DOOR_PIT):
        doors = [way for way in exits[area.id] if way.link.kind is LinkKind.SECRET_DOOR]
        assert pit.cell in [way.here.cell for way in doors]


def test_places_are_stocked_as_their_contents_say():
    for area in vast().areas():
        for place in area, *area.features:
            assert bool(place.stock.encounter) == ("monster" in place.contents)
            assert bool(place.stock.treasure) == ("treasure" in place.contents)


def test_the_log_names_the_area_of_each_rooms_rolls():
    dungeon = samples()[0]
    contents = {roll.where: roll.result for roll in dungeon.log if roll.table == "V.F. Contents"}
    assert len(contents) > 40
    assert all(dungeon.area(where).contents == result for where, result in contents.items())
    assert {roll.where for roll in dungeon.log} <= {"", *(area.id for area in dungeon.areas())}
