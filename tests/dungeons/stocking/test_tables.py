from collections import Counter

import pytest

from dungeons.core.dice import Dice, Table, roll_range
from dungeons.core.stocking.tables import (
    dragons,
    encounters,
    hoards,
    magic,
    miscellany,
    monsters,
    parties,
    treasure,
    valuables,
)
from dungeons.core.stocking.tables.bestiary import BESTIARY
from dungeons.core.stocking.tables.combat import COMBAT


def tables_in(value):
    if isinstance(value, Table):
        return [value]
    members = value.values() if isinstance(value, dict) else value
    return [one for one in members if isinstance(one, Table)]


TABLES = {
    table.name: table
    for module in (dragons, encounters, magic, miscellany, monsters, parties, treasure, valuables)
    for name, value in vars(module).items()
    if name.isupper() and isinstance(value, Table | dict | tuple)
    for table in tables_in(value)
}


def test_every_table_is_found():
    assert len(TABLES) == 65


@pytest.mark.parametrize("name", TABLES)
def test_table_covers_its_die_once(name):
    table = TABLES[name]
    faces = Counter(face for low, high, _ in table.rows for face in range(low, high + 1))
    assert faces == Counter(range(1, table.die + 1))


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.slow
def test_rolls_follow_the_table(name):
    table, dice, rolls = TABLES[name], Dice(name), 3000
    seen = Counter(dice.roll(table) for _ in range(rolls))
    for low, high, result in table.rows:
        expected = rolls * (high - low + 1) / table.die
        assert abs(seen[result] - expected) < 5 * expected**0.5


def test_the_bestiary_holds_exactly_the_creatures_that_can_be_met():
    tables = [*monsters.MONSTERS.values(), encounters.HUMAN_KIND]
    meets = {meet for table in tables for _, _, meet in table.rows}
    meets -= {encounters.HUMANS, encounters.PARTY, encounters.DRAGON, encounters.NOTHING}
    names = {name for meet in meets for name in meet.creatures.split("/")}
    names |= {row.creature for table in dragons.DRAGONS.values() for _, _, row in table.rows}
    assert names == set(BESTIARY)


def test_every_creature_has_combat_figures():
    assert set(COMBAT) == {*BESTIARY, "man-at-arms"}


def test_every_treasure_type_of_a_creature_is_defined():
    defined = {*hoards.COINS, *hoards.PURSES, *hoards.GEMS, *hoards.JEWELLERY, *hoards.MAGIC}
    for creature in BESTIARY.values():
        letters = {
            word.partition("x")[0] for word in f"{creature.hoard} {creature.carried}".split()
        }
        assert letters <= defined, creature.name


@pytest.mark.parametrize(
    "text", ["1", "1-4", "2-5", "2-8", "3-9", "3-11", "3-13", "4-10", "4-14", "5-15", "7-12"]
)
def test_a_range_gives_every_number_in_it_and_no_other(text):
    dice = Dice(text)
    low, *_, high = map(int, text.split("-") * 2)
    assert {roll_range(dice, text) for _ in range(1000)} == set(range(low, high + 1))
