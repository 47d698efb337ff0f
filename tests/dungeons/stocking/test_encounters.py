from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from dungeons.core.dice import Dice
from dungeons.core.stocking.creatures import roll_group
from dungeons.core.stocking.encounters import floor_needed, roll_encounter
from dungeons.core.stocking.parties import henchman_level, roll_party
from dungeons.core.stocking.stock import Stock
from dungeons.core.stocking.tables.bestiary import BESTIARY
from dungeons.core.stocking.tables.parties import MOST_IN_A_PARTY
from dungeons.core.stocking.treasure import roll_treasure
from tests.dungeons.stocking.loaded import LoadedDice


def meet(depth, level_roll, monster_roll, *, seed=0, also=None, squares=60, hoards=False):
    faces = {"Monster level": [level_roll], "Monsters": [monster_roll], **(also or {})}
    return roll_encounter(LoadedDice(faces, seed), depth, squares=squares, hoards=hoards)


def numbers(*rolls, **options):
    seen = {meet(*rolls, seed=seed, **options).number for seed in range(400)}
    return min(seen), max(seen)


@pytest.mark.parametrize(("depth", "expected"), [(1, (1, 4)), (2, (2, 8)), (3, (3, 12))])
def test_giant_ants_gain_a_group_on_each_level(depth, expected):
    assert numbers(depth, 1, 1) == expected


def test_bugbears_two_levels_too_high_lose_two_but_leave_one():
    assert numbers(1, 20, 11) == (1, 5)


def test_a_horde_is_cut_to_what_the_room_holds():
    assert numbers(10, 1, 71, squares=3) == (30, 30)
    assert numbers(10, 1, 71) == (60, 60)
    assert numbers(1, 1, 55, squares=1) == (4, 4)


def test_a_monster_too_large_for_its_room_is_rolled_again():
    def name(squares):
        return meet(9, 18, 0, also={"Monsters": [16, 10]}, squares=squares).groups[0].name

    assert (name(4), name(3)) == ("storm giant", "pit fiend")


@given(st.integers(), st.integers(1, 30), st.integers(1, 12))
def test_monsters_fit_their_floor(seed, depth, squares):
    met = roll_encounter(Dice(seed), depth, squares=squares, hoards=False)
    groups = sum(group.number * floor_needed(group.name) for group in met.groups)
    assert 0 < groups + 25 * len(met.characters) <= squares * 100


@pytest.mark.parametrize(("depth", "name"), [(2, "badger"), (3, "hobgoblin")])
def test_badgers_do_not_live_deep(depth, name):
    assert meet(depth, 1, 3).groups[0].name == name


def test_a_hydra_too_high_loses_heads():
    (hydra,) = meet(2, 20, 25).groups
    assert (hydra.name, hydra.hit_points, hydra.xp) == ("4-headed hydra", (32,), 60 + 4 * 32 + 25)


def test_an_ancient_red_dragon_is_worth_8058():
    (dragon,) = meet(9, 18, 13, also={"Dragons": [63], "Dragon's size": [8]}).groups
    assert (dragon.name, dragon.hit_points, dragon.xp) == ("ancient red dragon", (88,), 8058)


def test_a_pair_of_dragons_is_one_when_met_too_high():
    def names(depth):
        return [group.name for group in meet(depth, 20, 31, also={"Dragons": [64]}).groups]

    assert names(10) == ["ancient red dragon", "old red dragon"]
    assert names(9) == ["ancient red dragon"]


def test_a_lich_below_level_ten_gains_attendants_not_liches():
    lich, attendants = meet(13, 20, 51).groups
    assert (lich.name, lich.number, attendants.number) == ("lich", 1, 3)


def test_no_encounter_is_rolled_again():
    assert meet(10, 20, 0, also={"Monsters": [100, 90, 41]}).groups[0].name == "iron golem"


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [("goblin", 1, 7), ("hobgoblin", 2, 9), ("kobold", 1, 4), ("iron golem", 80, 80)],
)
def test_hit_points_follow_the_hit_dice(name, least, most):
    group = roll_group(Dice(name), BESTIARY[name], 300)
    assert set(group.hit_points) == set(range(least, most + 1))


def test_experience_is_a_base_and_so_much_a_hit_point():
    ogres = roll_group(Dice(1), BESTIARY["ogre"], 3)
    assert ogres.xp == 3 * 90 + 5 * sum(ogres.hit_points)


@pytest.mark.parametrize("name", BESTIARY)
def test_every_creature_can_be_rolled(name):
    group = roll_group(Dice(name), BESTIARY[name], 2)
    assert len(group.hit_points) == (2 if BESTIARY[name].hit_dice else 0)


def test_each_orc_carries_electrum():
    orcs = meet(1, 1, 55)
    assert list(orcs.carried.coins) == ["ep"]
    assert 2 * orcs.number <= orcs.carried.coins["ep"] <= 12 * orcs.number


def test_hoards_lie_only_in_lairs_and_only_when_asked_for():
    def hoards(**options):
        return sum(bool(meet(1, 1, 16, seed=seed, **options).hoard) for seed in range(100))

    assert 35 < hoards(hoards=True) < 65  # Dwarves are at home half of the time.
    assert hoards() == 0


@pytest.mark.parametrize(("master", "henchman"), [(4, 1), (5, 2), (9, 6), (11, 7), (12, 8)])
def test_henchman_levels(master, henchman):
    assert henchman_level(master) == henchman


@given(st.integers(), st.integers(1, 30))
def test_a_party_keeps_the_rules(seed, depth):
    party = roll_party(Dice(seed), depth, 2)
    leaders = [one for one in party.characters if not one.henchman]
    classes = Counter(one.classes[0] for one in party.characters)
    assert party.number == 9
    assert 2 <= len(leaders) <= 5
    assert bool(party.groups) == (depth <= 3)
    assert not (classes["paladin"] and classes["assassin"])
    assert all(count <= MOST_IN_A_PARTY.get(name, 1) for name, count in classes.items())
    levels = [max(depth, 2)] if depth <= 4 else range(6, 14 if depth >= 16 else 13)
    assert all(one.level in levels for one in leaders)


@given(st.integers(), st.integers(1, 30), st.booleans(), st.booleans())
def test_stock_comes_back_from_json(seed, depth, monster, treasure):
    dice = Dice(seed)
    stock = Stock(
        roll_encounter(dice, depth, squares=60, hoards=True) if monster else None,
        roll_treasure(dice, depth, with_monster=monster) if treasure else None,
    )
    assert TypeAdapter(Stock).validate_json(TypeAdapter(Stock).dump_json(stock)) == stock
