"""Players must receive the same from two dungeons that differ only in what is hidden."""

import random
from dataclasses import replace
from uuid import uuid4

import pytest

from dungeons import Dungeon, generate
from dungeons.core import geometry
from dungeons.core.exploring import Exploration, secrets_in, stretch_numbers
from dungeons.core.exports import FORMATS
from dungeons.core.layout.footprints import Footprint
from dungeons.core.model import Contents, Feature, FeatureKind, Level, Link, LinkKind, Point
from dungeons.core.players import VISIBLE_FEATURES, door_id, feature_id
from dungeons.core.stocking.stock import Stock
from dungeons.core.stretches import cut_to, stretches
from dungeons.models import SavedDungeon
from dungeons.services import mark_area, save_dungeon
from history.links.services import create_link
from tests.dungeons.samples import sample


def random_marks(dungeon, dice):
    exits = dungeon.exits()
    return {
        area.id: {
            "stretches": {
                n: area.id == "1-1" or dice.random() < 0.6 for n in stretch_numbers(area)
            },
            "found": {one.id: dice.random() < 0.4 for one in secrets_in(area, exits[area.id])},
        }
        for area in dungeon.areas()
    }


def explored(dungeon, marks):
    exploration = Exploration()
    for area in dungeon.areas():
        exploration.mark(dungeon, area, **marks[area.id])
    return exploration


def twin(dungeon, shown, found, dice):
    """A dungeon that is the same only in the areas shown and the secrets found."""
    copy = Dungeon.from_dict(dungeon.to_dict())
    links = [
        other_link(link, dice)
        for link in copy.links
        if not shown.isdisjoint((link.start_area, link.end_area))
        and (door_id(link) in found if link.secret and link.in_wall else True)
    ]
    for area in copy.areas():
        area.contents, area.stock, area.clue = Contents.EMPTY, Stock(), None
        if area.id not in shown:
            area.outline, area.features = [geometry.box(0, 0, 200, 200)], []
            continue
        area.features = [Feature(FeatureKind.TRAP, area.cells[0])] + [
            replace(feature, text="Other", label="Z9", stock=Stock())
            for feature in area.features
            if feature.kind in VISIBLE_FEATURES or feature_id(area, feature) in found
        ]
        if area.is_room:
            links += other_secret_doors(area, links, found, dice)
    dice.shuffle(links)
    levels = [*copy.levels, Level(9, [])]
    return Dungeon((300, 300), copy.entrance, levels, links, seed=0)


def other_link(link, dice):
    """Only a secret door's id and a one-way link depend on which end was dug first."""
    if link.secret or link.one_way or dice.random() < 0.5:
        return replace(link, state="locked")
    ends = link.end, link.start, link.end_area, link.start_area
    return Link(link.kind, *ends, span=link.span[::-1], recess=link.recess[::-1])


def other_secret_doors(room, links, found, dice):
    """Give a room its cells as the layout does: its floor, and one for each doorway."""
    footprint, doors = Footprint(room.outline[0]), []
    for heading, doorways in footprint.doorways.items():
        for cell, recess in doorways:
            ends = (Point(room.depth, *at) for at in (cell, geometry.moved(cell, heading)))
            span = geometry.placed([(-0.5, -0.5), (0.5, -0.5)], geometry.centre(cell), heading)
            doors.append(Link(LinkKind.SECRET_DOOR, *ends, room.id, "", False, span, (recess, 0)))
    doors = [door for door in doors if door_id(door) not in found and dice.random() < 0.5]
    ends = [(link.start_area, link.start) for link in links + doors]
    ends += [(link.end_area, link.end) for link in links]
    room.cells = sorted({*footprint.cells, *(at.cell for owner, at in ends if owner == room.id)})
    return doors


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_the_view_depends_on_nothing_hidden(seed):
    dungeon, dice = sample(seed), random.Random(seed)
    for exploration in Exploration(), explored(dungeon, random_marks(dungeon, dice)):
        view = exploration.view(dungeon)
        other = twin(dungeon, {area.id for area in view.areas()}, exploration.found, dice)
        assert exploration.view(other) == view
    view = dungeon.for_players()
    other = twin(dungeon, {area.id for area in view.areas()}, set(), dice)
    assert replace(other.for_players(), sheet=view.sheet) == view


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_no_page_or_download_depends_on_anything_hidden(client, owner, seed):
    dungeon, dice = generate(seed=seed, rooms=10, levels=2, caves=2), random.Random(seed)
    entry, marks = save_dungeon(owner, dungeon), random_marks(dungeon, dice)
    for area_id, of_area in marks.items():
        mark_area(entry, area_id, **of_area)
    url = create_link(entry, "explore").get_absolute_url()
    parts = ["", "map", "download", "download?format=png&bare=on", "download?format=svg&level=9"]
    parts += [f"download?format={name}" for name in FORMATS]

    def received():
        responses = (client.get(url + part) for part in parts)
        return [(one.status_code, one.get("ETag"), one.content) for one in responses]

    before, exploration = received(), explored(dungeon, marks)
    shown = {area.id for area in exploration.view(dungeon).areas()}
    saved = SavedDungeon.objects.get()
    saved.pack(twin(dungeon, shown, exploration.found, dice))
    saved.version = uuid4()
    saved.save()
    assert received() == before
    assert [status for status, _etag, _content in before].count(200) == 10


def test_a_found_pit_does_not_tell_of_the_secret_door_beside_it():
    dungeon, exploration = generate(seed=1, rooms=1), Exploration()
    room = dungeon.area("1-1")
    room.features.append(pit := Feature(FeatureKind.SECRET_DOOR_PIT, room.cells[0]))
    exploration.mark(dungeon, room, found={feature_id(room, pit): True})
    assert exploration.view(dungeon).area("1-1").features[-1].kind is FeatureKind.PIT


@pytest.mark.parametrize("seed", range(3))
def test_a_stretch_shows_no_scrap_of_another(seed):
    for area in sample(seed).areas():
        for squares in stretches(area):
            part, _openings = cut_to(area, squares)
            own = [geometry.box_around([cell]) for cell in part.cells]
            floors = [ring for ring in part.outline if geometry.signed_area(ring) > 0]
            assert all(geometry.intersection([ring], own) for ring in floors)
