import pytest

from dungeons.core.key.occupants import encounter_paragraphs
from dungeons.core.key.text import counted, money
from dungeons.core.key.treasure import GUARDS, HIDING_PLACES, treasure_paragraphs
from dungeons.core.stocking.stock import Encounter, Group, MagicItem, Piece, Treasure, Valuables
from dungeons.core.stocking.tables.combat import COMBAT
from dungeons.core.stocking.tables.treasure import GUARD, HIDING


@pytest.mark.parametrize(
    ("number", "noun", "phrase"),
    [
        (1, "orc", "an orc"),
        (1, "8-headed hydra", "an 8-headed hydra"),
        (1, "one-way door", "a one-way door"),
        (1, "L-shaped room", "an L-shaped room"),
        (1, "T-shaped room", "a T-shaped room"),
        (1, "Orcus", "Orcus"),
        (2, "ochre jelly", "two ochre jellies"),
        (3, "patch of green slime", "three patches of green slime"),
        (7, "man-at-arms", "seven men-at-arms"),
        (14, "dwarf", "14 dwarves"),
    ],
)
def test_counting(number, noun, phrase):
    assert counted(number, noun) == phrase


@pytest.mark.parametrize(
    ("copper", "text"), [(250_000, "1,250 gp"), (2500, "12 gp 10 sp"), (14, "1 sp 4 cp")]
)
def test_money(copper, text):
    assert money(copper) == text


def test_monsters():
    ghouls = Group("ghoul", 2, "2", (7, 12), 168, combat=COMBAT["ghoul"])
    (paragraph,) = encounter_paragraphs(Encounter(3, (ghouls,), carried=Valuables({"sp": 9})))
    assert paragraph.runs == (
        "Two ghouls (AC 6; MV 9″; HD 2; hp 12, 7; THAC0 16; damage 1-3/1-3/1-6; paralysis; "
        "AL CE; 168 XP in all). Between them they carry 9 sp.",
    )


def test_treasure():
    gems = (Piece("agate", 2000), Piece("agate", 4000), Piece("agate", 2000))
    found = Valuables({"sp": 1000}, gems, magic=(MagicItem("sword", "a long sword +1"),))
    (paragraph,) = treasure_paragraphs(
        Treasure.total([found], container="sacks", hiding="rubbish heap")
    )
    assert paragraph.runs == (
        "Sacks hold 1,000 sp, three gems and a magic item. The value is 90 gp. "
        "It is all buried in a heap of rubbish.",
    )
    assert paragraph.items == ("Gems: three agates (20 gp, 2 at 10 gp).", "Magic: a long sword +1.")


def test_every_guard_and_hiding_place_has_its_sentence():
    assert {result for _, _, result in GUARD.rows} == set(GUARDS)
    assert {result for _, _, result in HIDING.rows} == set(HIDING_PLACES)


def test_a_long_list_of_hit_points_is_shortened():
    orcs = Group("orc", 9, "1", (1, 8, 4, 4, 5, 3, 2, 6, 4), 127)
    (paragraph,) = encounter_paragraphs(Encounter(1, (orcs,)))
    assert "; hp 1-8, average 4; " in paragraph.plain_text
    (paragraph,) = encounter_paragraphs(Encounter(1, (orcs,)), in_full=True)
    assert "; hp 8, 6, 5, 4, 4, 4, 3, 2, 1; " in paragraph.plain_text
