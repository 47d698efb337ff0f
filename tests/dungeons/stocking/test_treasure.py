from statistics import mean

import pytest

from dungeons.core.dice import Dice
from dungeons.core.stocking.stock import MagicItem, Piece, Valuables
from dungeons.core.stocking.tables.valuables import GP
from dungeons.core.stocking.treasure import (
    gem_value,
    roll_hoard,
    roll_jewellery,
    roll_magic_item,
    roll_treasure,
)
from tests.dungeons.stocking.loaded import LoadedDice


def find(*faces, depth=3):
    return roll_treasure(LoadedDice({"V.G": faces}), depth, with_monster=len(faces) == 2)


@pytest.mark.parametrize(
    ("face", "coins"),
    [
        (1, {"cp": 3000}),
        (26, {"sp": 3000}),
        (51, {"ep": 2250}),
        (66, {"gp": 750}),
        (81, {"pp": 300}),
    ],
)
def test_coins_grow_with_depth(face, coins):
    assert find(face).coins == coins


def test_gems_and_jewellery_grow_with_depth_but_magic_does_not():
    assert 20 <= len(find(91, depth=20).gems) <= 80
    assert len(find(95, depth=20).jewellery) == 20
    assert len(find(98, depth=20).magic) == 1


def test_with_a_monster_there_are_two_rolls_at_plus_ten():
    treasure = find(16, 88)
    assert (treasure.coins, len(treasure.magic)) == ({"sp": 3000}, 1)


def test_loose_coins_have_no_lock_for_a_needle():
    dice = LoadedDice({"V.H Container": [20], "V.H Protection": [1], "V.I": [5, 8, 17]})
    treasure = roll_treasure(dice, 1, with_monster=False)
    assert (treasure.container, treasure.guard, treasure.hiding) == ("loose", "falling block", "")


def test_value_counts_coins_gems_and_jewellery():
    coins = {"cp": 200, "sp": 20, "ep": 2, "gp": 1, "pp": 1}
    valuables = Valuables(coins, (Piece("jet", 100 * GP),), (Piece("pin", 300 * GP),), ("ring",))
    assert valuables.copper == 409 * GP


@pytest.mark.parametrize(
    ("faces", "gp"),
    [
        ([4], 100),
        ([2], 200),
        ([1, 4], 500),
        ([1, 9, 10, 2], 1000),
        ([10, 1, 4], 50),
        ([1] * 9 + [4], 100_000),
        ([10] * 9 + [4], 0.5),
    ],
)
def test_quality_of_a_100_gp_gem(faces, gp):
    assert gem_value(LoadedDice({"Gem quality": faces}), 100 * GP) == gp * GP


def test_jewellery_stays_within_the_table_but_for_exceptional_stones():
    pieces = roll_jewellery(Dice(1), 3000)
    ordinary = [piece.copper / GP for piece in pieces if "exceptional" not in piece.name]
    assert (min(ordinary), max(ordinary)) == (100, 12_000)
    assert len(pieces) - len(ordinary) == pytest.approx(3000 / 2 / 8, rel=0.2)


def test_type_a_averages_what_its_cells_imply():
    dice = Dice(1)
    hoards = [roll_hoard(dice, "A", 1) for _ in range(500)]
    assert mean(one.coins.get("gp", 0) for one in hoards) == pytest.approx(0.4 * 5500, rel=0.2)
    assert mean(one.coins.get("pp", 0) for one in hoards) == pytest.approx(0.25 * 250, rel=0.2)
    assert mean(len(one.gems) for one in hoards) == pytest.approx(0.6 * 22, rel=0.2)
    assert {len(one.magic) for one in hoards} == {0, 3}


def test_type_f_holds_no_weapon():
    dice = Dice(1)
    kinds = {item.kind for _ in range(200) for item in roll_hoard(dice, "F", 1).magic}
    assert {"map", "potion", "armour or shield"} <= kinds
    assert not kinds & {"sword", "weapon"}


@pytest.mark.parametrize(
    ("kind", "faces", "name"),
    [
        ("potion", {"III.A": [42]}, "a potion of healing"),
        ("sword", {"III.G": [80], "Kind of sword": [71]}, "a broad sword +5 (holy avenger)"),
        ("miscellaneous 1", {"III.E.1": [60], "Bracers": [100]}, "bracers of defence AC 2"),
        ("map", {}, "a treasure map"),
    ],
)
def test_magic_items_are_named(kind, faces, name):
    assert roll_magic_item(LoadedDice(faces), kind) == MagicItem(kind, name)


def test_arrows_are_counted():
    number, rest = roll_magic_item(LoadedDice({"III.H": [1]}), "weapon").name.split(" ", 1)
    assert (2 <= int(number) <= 24, rest) == (True, "arrows +1")
