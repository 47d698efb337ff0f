from collections import Counter

import pytest

from dungeons.core.dice import Dice, Roll, Table

SIDE = Table("Side", (1, 2, "left"), (3, 6, "right"))


@pytest.mark.parametrize(
    "rows",
    [
        [(1, 2, "a"), (4, 6, "gap")],
        [(1, 3, "a"), (3, 6, "overlap")],
        [(1, 5, "short")],
        [(1, 7, "long")],
    ],
)
def test_a_table_must_cover_its_die_once(rows):
    with pytest.raises(ValueError, match="must cover a die's faces once"):
        Table("Faulty", *rows)


@pytest.mark.parametrize("face", [0, 7, -1])
def test_a_die_has_only_its_faces(face):
    with pytest.raises(IndexError):
        SIDE[face]


def test_the_sequence_for_a_key_never_changes():
    dice = Dice(7, "layout", 0)
    assert [dice.d(20) for _ in range(8)] == [3, 20, 9, 3, 1, 1, 16, 17]


def test_rolls_on_tables_are_logged():
    dice = Dice(1)
    dice.where = "1-4"
    assert dice.roll(SIDE, bonus=10) == "right"
    assert dice.roll(SIDE, bonus=-10) == "left"
    assert dice.log == [Roll("1-4", "Side", 6, 6, "right"), Roll("1-4", "Side", 6, 1, "left")]


def test_ranges_include_both_ends():
    dice = Dice(1)
    assert {dice.between(3, 5) for _ in range(200)} == {3, 4, 5}
    assert {dice.d(3, 2) for _ in range(200)} == {2, 3, 4, 5, 6}
    assert 900 < Counter(dice.chance(1, 4) for _ in range(4000))[True] < 1100
