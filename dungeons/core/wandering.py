"""Each level's table of wandering monsters, and rolling on it at the table."""

from dataclasses import replace
from typing import NamedTuple

from dungeons.core.dice import Dice, Table
from dungeons.core.dungeon import Dungeon
from dungeons.core.stocking.encounters import roll_encounter
from dungeons.core.stocking.statistics import group_statistics, species
from dungeons.core.stocking.stock import Encounter

ROWS = 6
_SQUARES = 12  # A stretch of passage, which limits their numbers.

REACTION = Table(
    "Reaction",
    (1, 5, "attack at once"),
    (6, 25, "hostile"),
    (26, 45, "unsure, leaning to hostile"),
    (46, 55, "indifferent"),
    (56, 75, "unsure, leaning to friendly"),
    (76, 95, "friendly"),
    (96, 100, "very friendly"),
)


class WanderingRoll(NamedTuple):
    row: int | None  # None if the level has no table, and Appendix C was rolled on.
    encounter: Encounter
    reaction_roll: int
    reaction: str


def roll_table(dice: Dice, stocking_depth: int) -> tuple[Encounter, ...]:
    """Different kinds of monster from Appendix C."""
    rows: dict[str, Encounter] = {}
    while len(rows) < ROWS:
        encounter = roll_encounter(dice, stocking_depth, squares=_SQUARES, hoards=False)
        if _can_wander(encounter):
            rows.setdefault(species(encounter.groups[0].name), replace(encounter, wandering=True))
    return tuple(sorted(rows.values(), key=lambda encounter: encounter.xp))


def roll_wandering(dungeon: Dungeon, depth: int, dice: Dice) -> WanderingRoll:
    if table := dungeon.wandering.get(depth):
        row = dice.d(len(table))
        encounter = table[row - 1]
    else:
        row, encounter = None, roll_table(dice, dungeon.stocking_depth(depth))[dice.d(ROWS) - 1]
    face = dice.d(REACTION.die)
    return WanderingRoll(row, encounter, face, REACTION[face])


def _can_wander(encounter: Encounter) -> bool:
    """Molds and the like cannot, and a party of adventurers is too long for a row."""
    if encounter.characters:
        return False
    combat = group_statistics(encounter.groups[0]).combat
    return combat is not None and combat.move not in ("0", "1")
