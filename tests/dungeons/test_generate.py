import hashlib
import json
import os
import subprocess
import sys
from datetime import date, timedelta

import pytest

from dungeons import DungeonError, generate
from dungeons.core import generator
from dungeons.core.contents import restock
from dungeons.core.dice import Dice
from dungeons.core.exports import export
from dungeons.core.model import Contents
from dungeons.core.plan import PAGE
from tests.conftest import ROOT


def room_counts(dungeon):
    return [len(level.rooms) for level in dungeon.levels]


def test_the_default_is_two_levels_of_twenty_rooms():
    assert room_counts(generate(seed=1)) == [20, 20]


@pytest.mark.slow
def test_365_rooms_fit_on_pages():
    dungeon = generate(seed=1, rooms=365)
    assert sum(room_counts(dungeon)) == 365
    assert dungeon.sheet == PAGE


@pytest.mark.slow
def test_a_room_a_day_has_a_month_on_each_level_and_a_date_for_each_room():
    dungeon = generate(seed=1, room_a_day=True)
    year = [date(2023, 1, 1) + timedelta(days) for days in range(365)]
    rooms = [room for level in dungeon.levels for room in level.rooms]
    assert [(room.id, room.date) for room in rooms] == [
        (f"{day.month}-{day.day}", f"{day:%m-%d}") for day in year
    ]
    assert dungeon.sheet == PAGE
    assert b"(28 February)" in export(dungeon, "md", level=2).content


def test_first_level_stocks_the_same_map_as_a_deeper_one():
    plain, deep = (generate(seed=3, rooms=30, first_level=first) for first in (None, 9))
    assert [area.cells for area in deep.areas()] == [area.cells for area in plain.areas()]
    assert [level.depth for level in deep.levels] == [1, 2]
    tables = {roll.table for roll in deep.log if roll.table.startswith("Monster level")}
    assert {table.split()[-1] for table in tables} == {"9", "10-11"}
    dice = Dice(1)
    restock(deep, "1-1", dice, Contents.MONSTER_AND_TREASURE)
    assert dice.log[0].table.endswith("level 9")


def test_the_sheet_grows_if_the_rooms_need_it():
    dungeon = generate(seed=1, rooms=120, levels=1)
    assert room_counts(dungeon) == [120]
    assert dungeon.sheet > PAGE


@pytest.mark.parametrize(
    ("options", "natural"),
    [
        ({"levels": 2}, []),
        ({"levels": 3}, [3]),
        ({"levels": 3, "caves": 0}, []),
        ({"levels": 3, "caves": 2}, [2, 3]),
        ({"caves": 4}, [4]),
        ({"caves": 32, "rooms": 32}, [32]),
    ],
)
def test_which_levels_are_caves(options, natural):
    levels = generate(seed=2, **options).levels
    assert [
        lv.depth for lv in levels if sum(r.kind == "cave" for r in lv.rooms) > len(lv.rooms) / 2
    ] == natural


def test_an_unseeded_dungeon_can_be_made_again():
    dungeon = generate(checks=10)
    assert generate(seed=dungeon.seed, **dungeon.options) == dungeon
    assert generate(seed=dungeon.seed + 1, checks=10).levels != dungeon.levels


@pytest.mark.slow
def test_another_process_makes_the_same_dungeon_without_django_or_pillow():
    script = (
        "import dungeons, json, sys; from dungeons.core.maps import pictures, svg, text, uvtt\n"
        "print(json.dumps(dungeons.generate(seed=5, rooms=60).to_dict()))\n"
        "assert not {'django', 'PIL'} & set(sys.modules)"
    )
    here = json.dumps(generate(seed=5, rooms=60).to_dict()).encode()
    for hash_seed in "1", "2":
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        there = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=ROOT)
        assert hashlib.sha256(there.strip()).digest() == hashlib.sha256(here).digest()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rooms": 0}, "rooms must be a whole number from 1 to 20,000"),
        ({"rooms": 10**5000}, "rooms must be"),
        ({"rooms": 2.5}, "rooms must be"),
        ({"checks": -1}, "checks must be"),
        ({"checks": True}, "checks must be"),
        ({"levels": 101}, "levels must be"),
        ({"seed": -1}, "seed must be"),
        ({"seed": "7"}, "seed must be"),
        ({"caves": -1}, "caves must be"),
        ({"caves": 3, "levels": 2}, "cannot start on level 3 of 2"),
        ({"caves": 5, "rooms": 2}, "cannot start on level 5 with fewer than 5 rooms"),
        ({"first_level": 0}, "first level must be"),
        ({"room_a_day": 1}, "True or False"),
        ({"room_a_day": True, "levels": 3}, "365 rooms on 12 levels"),
        ({"room_a_day": True, "sheet": (30, 30)}, "do not fit .* Ask for a larger sheet"),
        ({"hoards": "no"}, "True or False"),
        ({"sheet": (19, 40)}, "from 20 to 300"),
        ({"sheet": (40,)}, "a width and a height"),
        ({"sheet": "A4"}, "a width and a height"),
        ({"rooms": 3, "levels": 4}, "Every level needs a room"),
        (
            {"rooms": 365, "levels": 1, "sheet": (20, 20)},
            "365 rooms do not fit .* space for 7 at most",
        ),
        ({"checks": 5000, "sheet": (20, 20)}, "5,000 checks do not fit on 30 levels"),
        ({"rooms": 20_000, "levels": 1}, "300 x 300"),
    ],
)
def test_an_impossible_request_is_refused_before_any_digging(options, message, monkeypatch):
    monkeypatch.setattr(generator, "lay_out", lambda *_: pytest.fail("It began to dig."))
    with pytest.raises(DungeonError, match=message):
        generate(**options)
