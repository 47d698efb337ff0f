"""Appendix C: the classes, races and magic of adventuring parties."""

from typing import NamedTuple

from dungeons.core.dice import Table

CLASS = Table(
    "Character class",
    (1, 17, "cleric"),
    (18, 20, "druid"),
    (21, 60, "fighter"),
    (61, 62, "paladin"),
    (63, 65, "ranger"),
    (66, 86, "magic-user"),
    (87, 88, "illusionist"),
    (89, 98, "thief"),
    (99, 99, "assassin"),
    (100, 100, "monk or bard"),
)
MOST_IN_A_PARTY = {
    "cleric": 3,
    "druid": 2,
    "fighter": 5,
    "paladin": 2,
    "ranger": 2,
    "magic-user": 3,
    "illusionist": 1,
    "thief": 4,
    "assassin": 2,
    "monk or bard": 1,
}
ENEMIES = {"paladin": "assassin", "assassin": "paladin"}

RACE = Table(
    "Character race",
    (1, 25, "dwarf"),
    (26, 50, "elf"),
    (51, 60, "gnome"),
    (61, 85, "half-elf"),
    (86, 95, "halfling"),
    (96, 100, "half-orc"),
)


class RaceClasses(NamedTuple):
    """The classes open to a race."""

    multi_class_chance: int
    combined: tuple[str, ...]
    alone: tuple[str, ...]


CLASSES_BY_RACE = {
    "dwarf": RaceClasses(15, ("fighter", "thief"), ("cleric", "assassin")),
    "elf": RaceClasses(85, ("fighter", "magic-user", "thief"), ("cleric", "assassin")),
    "gnome": RaceClasses(25, ("fighter", "illusionist", "thief"), ("cleric", "assassin")),
    "half-elf": RaceClasses(
        85, ("cleric", "fighter", "magic-user", "thief"), ("druid", "ranger", "assassin", "bard")
    ),
    "halfling": RaceClasses(10, ("fighter", "thief"), ("druid",)),
    "half-orc": RaceClasses(50, ("cleric", "fighter", "thief"), ("assassin",)),
}

# By character level: for lists I, II... the chance in 100, and how many rolls it brings.
MAGIC_CHANCES = {
    1: ((10, 1),),
    2: ((20, 2),),
    3: ((30, 2), (10, 1)),
    4: ((40, 2), (20, 1)),
    5: ((50, 2), (30, 1)),
    6: ((60, 3), (40, 2)),
    7: ((70, 3), (50, 2), (10, 1)),
    8: ((80, 3), (60, 2), (20, 1)),
    9: ((90, 3), (70, 2), (30, 1)),
    10: ((100, 3), (80, 2), (40, 1)),
    11: ((100, 3), (90, 2), (50, 1), (10, 1)),
    12: ((100, 3), (100, 2), (60, 1), (20, 1)),
    13: ((100, 3), (100, 2), (100, 1), (60, 1)),
}


def _magic_list(numeral: str, *items: str) -> Table[str]:
    rows = ((face, face, item) for face, item in enumerate(items, start=1))
    return Table(f"Party magic {numeral}", *rows)


MAGIC_LISTS = (
    _magic_list(
        "I",
        "potions of climbing and flying",
        "potions of extra-healing and polymorph self",
        "potions of fire resistance and speed",
        "potions of healing and giant strength",
        "potions of heroism and invulnerability",
        "potions of human control and levitation",
        "potions of super-heroism and animal control",
        "a scroll of one spell of level 1-6",
        "a scroll of two spells of level 1-4",
        "a scroll of protection from magic",
        "a ring of mammal control",
        "a ring of protection +1",
        "leather armour +1",
        "a shield +1",
        "a sword +1",
        "ten arrows +1",
        "four bolts +2",
        "a dagger +1 or +2",
        "a javelin +2",
        "a mace +1",
    ),
    _magic_list(
        "II",
        "a scroll of three spells of level 2-9 or 2-7",
        "rings of fire resistance and invisibility",
        "a ring of protection +3",
        "a staff of striking",
        "a wand of illusion",
        "a wand of negation",
        "bracers of defence AC 4",
        "a brooch of shielding",
        "a cloak of elvenkind",
        "dust of appearance",
        "a serpentine owl figurine",
        "three javelins of lightning",
        "chain mail +1 and shield +2",
        "splint mail +4",
        "a sword +3",
        "a crossbow of speed and hammer +2",
    ),
    _magic_list(
        "III",
        "a ring of spell storing",
        "a rod of cancellation",
        "a staff of the serpent",
        "a bag of tricks",
        "boots of speed",
        "boots of striding and springing",
        "a cloak of displacement",
        "gauntlets of ogre power",
        "pipes of the sewers",
        "a robe of blending",
        "ropes of climbing and entanglement",
        "plate mail +3 and shield +2",
        "a shield +5",
        "a sword +4 defender",
        "a mace +3",
        "a spear +3",
    ),
    _magic_list(
        "IV",
        "a ring of djinni summoning",
        "a ring of spell turning",
        "a rod of smiting",
        "a wand of fire",
        "a cube of force",
        "eyes of charming",
        "a horn of Valhalla",
        "a robe of scintillating colours",
        "a talisman of ultimate evil or of pure good",
        "plate mail +4 and shield +3",
        "a sword of wounding",
        "an arrow of slaying",
    ),
)
