from copy import deepcopy

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dungeons import DungeonError, generate
from dungeons.core import generator
from dungeons.core.layout import placing
from dungeons.core.plan import Options, make_plan
from tests.dungeons.invariants import faults, rooms_of
from tests.dungeons.samples import sample, samples, vast


def maybe(strategy):
    return st.none() | strategy


@settings(max_examples=40)
@given(
    seed=st.integers(0, 2**63 - 1),
    checks=maybe(st.integers(1, 150)),
    rooms=maybe(st.integers(1, 50)),
    levels=maybe(st.integers(1, 5)),
    sheet=maybe(st.tuples(st.integers(20, 60), st.integers(20, 60))),
    caves=maybe(st.integers(0, 4)),
)
@pytest.mark.slow
def test_any_request_that_is_accepted_is_met_and_playable(seed, **options):
    try:
        make_plan(Options(**options))
    except DungeonError:
        assume(False)
    dungeon = generate(seed=seed, **options)
    data = dungeon.to_dict()
    assert faults(data) == []
    assert options["rooms"] in (None, len(rooms_of(data)))
    assert options["levels"] in (None, len(dungeon.levels))
    rooms = rooms_of(data)
    assert sum(room["size"] == room["rolled_size"] for room in rooms) >= 0.9 * len(rooms)
    assert options["sheet"] in (None, dungeon.sheet)
    assert dungeon.checks == sum(roll.table == "I. Periodic check" for roll in dungeon.log)
    if options["checks"]:
        assert dungeon.checks <= options["checks"]
        assert dungeon.checks == options["checks"] or options["rooms"]


@pytest.mark.slow
def test_a_vast_dungeon_is_playable():
    assert faults(vast().to_dict()) == []


@pytest.mark.slow
def test_nine_rooms_in_ten_have_the_size_that_was_rolled():
    for dungeon in samples():
        rooms = [area for area in dungeon.areas() if area.is_room]
        assert sum(room.size == room.rolled_size for room in rooms) >= 0.9 * len(rooms)


@pytest.mark.parametrize(
    "options",
    [
        {"seed": 61, "rooms": 1, "caves": 1},
        {"seed": 287, "rooms": 5, "levels": 3},
        {"seed": 353, "rooms": 5, "levels": 3, "sheet": (25, 25)},
        {"seed": 169, "rooms": 9, "sheet": (20, 20), "caves": 1},
        {"seed": 380, "sheet": (20, 60), "caves": 1},
    ],
)
def test_a_huge_roll_or_a_tight_sheet_does_not_shrink_a_room(options):
    rooms = rooms_of(generate(**options).to_dict())
    assert [room["size"] for room in rooms] == [room["rolled_size"] for room in rooms]


def test_a_room_shrinks_when_the_rerolls_run_out(monkeypatch):
    monkeypatch.setattr(placing, "_MOST_REROLLS", 1)
    monkeypatch.setattr(generator, "_ATTEMPTS", 1)
    data = generate(seed=61, rooms=1, caves=1).to_dict()
    (cave,) = rooms_of(data)
    assert cave["size"]["square_feet"] < cave["rolled_size"]["square_feet"] == 100_000
    assert faults(data) == []


def fill_a_doorway(data):
    link = next(link for link in data["links"] if link["kind"] == "door")
    link["to"][1] = 0


def wall_up_a_room(data):
    data["links"] = [x for x in data["links"] if "1-5" not in (x["from_area"], x["to_area"])]


def stack_two_rooms(data):
    first, second = data["levels"][0]["areas"][:2]
    second["cells"].append(first["cells"][0])
    second["outline"] = first["outline"]


def remove_the_stairs(data):
    for area in data["levels"][1]["areas"]:
        area["features"] = []


def make_stairs_one_way(data):
    for link in data["links"]:
        link["one_way"] = link["from"][0] != link["to"][0]
        if link["from"][0] > link["to"][0]:
            link["from_area"], link["to_area"] = link["to_area"], link["from_area"]


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        (fill_a_doorway, "does not join them"),
        (wall_up_a_room, "1-5 cannot be reached"),
        (stack_two_rooms, "shares a cell"),
        (stack_two_rooms, "floors overlap"),
        (remove_the_stairs, "not marked at both ends"),
        (make_stairs_one_way, "cannot be left"),
    ],
)
def test_the_checks_notice_damage(damage, complaint):
    data = deepcopy(sample(0).to_dict())
    damage(data)
    assert any(complaint in fault for fault in faults(data))
