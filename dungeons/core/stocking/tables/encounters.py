"""Appendix C: which monster is met on which dungeon level, and how many."""

from dataclasses import dataclass

from dungeons.core.dice import Table


@dataclass(frozen=True, slots=True)
class MonsterRow:
    """A row's result. `creatures` are names in the bestiary, at even odds if split by "/"."""

    creatures: str
    number: str = "1"
    heads: str = ""
    hit_dice: str = ""  # In place of the bestiary's.
    deeper: tuple[int, "MonsterRow"] | None = (
        None  # What is met instead, from this dungeon level down.
    )
    also: tuple[str, str] | None = None  # A class, and the range of its level.

    def __str__(self) -> str:
        return self.creatures.replace("/", " or ")


HUMANS = MonsterRow("humans")
PARTY = MonsterRow("character party")
DRAGON = MonsterRow("dragon")
NOTHING = MonsterRow("no encounter")


def _monster_levels(dungeon_levels: str, *highest_faces: int) -> Table[int]:
    lows = (1, *(face + 1 for face in highest_faces))
    rows = zip(lows, highest_faces, range(1, 11), strict=False)
    return Table(f"Monster level on dungeon level {dungeon_levels}", *rows)


# By the first dungeon level that a row serves: the highest d20 roll for monster level I, II...
MONSTER_LEVEL = {
    1: _monster_levels("1", 16, 19, 20),
    2: _monster_levels("2-3", 12, 16, 18, 19, 20),
    4: _monster_levels("4", 5, 10, 16, 18, 19, 20),
    5: _monster_levels("5", 3, 6, 12, 16, 18, 19, 20),
    6: _monster_levels("6", 2, 4, 6, 12, 16, 18, 19, 20),
    7: _monster_levels("7", 1, 3, 5, 10, 14, 16, 18, 19, 20),
    8: _monster_levels("8", 1, 2, 4, 7, 10, 14, 16, 18, 19, 20),
    9: _monster_levels("9", 1, 2, 3, 5, 8, 12, 15, 17, 19, 20),
    10: _monster_levels("10-11", 1, 2, 3, 4, 6, 9, 12, 16, 19, 20),
    12: _monster_levels("12-13", 1, 2, 3, 4, 5, 7, 9, 12, 18, 20),
    14: _monster_levels("14-15", 1, 2, 3, 4, 5, 6, 8, 11, 17, 20),
    16: _monster_levels("16+", 1, 2, 3, 4, 5, 6, 7, 10, 16, 20),
}

HUMAN_KIND = Table(
    "Humans",
    (1, 25, MonsterRow("bandit", "5-15")),
    (26, 30, MonsterRow("berserker", "3-9")),
    (31, 45, MonsterRow("brigand", "5-15")),
    (46, 100, PARTY),
)

# A house rule: the book leaves the attendants of level IX and X monsters to the referee.
ATTENDANTS = Table(
    "Attendants",
    (1, 1, MonsterRow("minotaur")),
    (2, 2, MonsterRow("troll")),
    (3, 3, MonsterRow("wraith")),
    (4, 4, MonsterRow("salamander")),
    (5, 5, MonsterRow("manticore")),
    (6, 6, MonsterRow("ogre mage")),
)
