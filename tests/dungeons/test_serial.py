import json
from pathlib import Path

import pytest

from dungeons import Dungeon, DungeonError
from dungeons.core.maps.text import render_text
from tests.dungeons.invariants import faults
from tests.dungeons.samples import sample, samples, svg_of

# Written by the first release. Never regenerate it: every later one must read it.
FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1.json"


def through_json(dungeon):
    return Dungeon.from_dict(json.loads(json.dumps(dungeon.to_dict())))


def test_a_dungeon_comes_back_whole():
    for dungeon in [*samples(3), sample(0).for_players()]:
        assert through_json(dungeon) == dungeon


def test_a_loaded_dungeon_draws_the_same():
    dungeon = sample(1)
    assert svg_of(through_json(dungeon), links=True) == svg_of(dungeon, links=True)
    assert render_text(through_json(dungeon)) == render_text(dungeon)


def test_the_dict_is_plain_json():
    data = sample(0).to_dict()
    assert json.loads(json.dumps(data)) == data


def test_format_1_still_opens():
    stored = json.loads(FORMAT_1.read_text(encoding="utf-8"))
    dungeon = Dungeon.from_dict(stored)
    assert dungeon.to_dict() == stored
    assert faults(stored) == []
    assert "Level 2" in svg_of(dungeon)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "not a dungeon"),
        ({}, "not a dungeon"),
        ({"format": 2}, "format 1 only"),
        ({"format": 1}, "'sheet' is missing"),
        ({"format": 1, "sheet": 7}, "damaged"),
    ],
)
def test_other_data_is_refused(data, message):
    with pytest.raises(DungeonError, match=message):
        Dungeon.from_dict(data)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data["levels"].clear(), "entrance is in no area"),
        (lambda data: data["levels"].reverse(), "entrance is in no area"),
        (lambda data: data["levels"].pop(), "a link does not join"),
        (lambda data: data["links"][0].update(to=[1, 0, 0]), "a link does not join 1-1"),
    ],
)
def test_a_dungeon_that_does_not_hang_together_is_refused(damage, message):
    data = sample(0).to_dict()
    damage(data)
    with pytest.raises(DungeonError, match=message):
        Dungeon.from_dict(data)
