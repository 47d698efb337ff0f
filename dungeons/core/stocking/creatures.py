"""Giving a group of creatures its hit points and experience."""

import re
from typing import NamedTuple

from dungeons.core.dice import Dice, roll_range
from dungeons.core.stocking.stock import Group
from dungeons.core.stocking.tables import dragons
from dungeons.core.stocking.tables.bestiary import Creature
from dungeons.core.stocking.tables.combat import COMBAT

HIT_POINTS_A_HEAD = 8
_DICE_AND_BONUS = re.compile(r"(?P<dice>\d+)(?:\+\(?(?P<bonus>[\d-]+)\)?|-(?P<penalty>\d))?")


class Award(NamedTuple):
    base: int
    per_hit_point: int
    special: int
    exceptional: int


# By the most hit dice that a row serves. Nothing valued here has less than one whole die.
AWARDS = {
    1: Award(10, 1, 4, 35),
    2: Award(20, 2, 8, 45),
    3: Award(35, 3, 15, 55),
    4: Award(60, 4, 25, 65),
    5: Award(90, 5, 40, 75),
    6: Award(150, 6, 75, 125),
    7: Award(225, 8, 125, 175),
    8: Award(375, 10, 175, 275),
    9: Award(600, 12, 300, 400),
    10: Award(900, 14, 450, 600),
    12: Award(1300, 16, 700, 850),
    14: Award(1800, 18, 950, 1200),
    16: Award(2400, 20, 1250, 1600),
    18: Award(3000, 25, 1550, 2000),
    20: Award(4000, 30, 2100, 2500),
}
TOP_AWARD = Award(5000, 35, 2600, 3000)


def experience(hit_dice: int, hit_points: int, *, special: int = 0, exceptional: int = 0) -> int:
    """Return the award for one creature with so many special and exceptional abilities."""
    award = next((award for most, award in AWARDS.items() if hit_dice <= most), TOP_AWARD)
    return (
        award.base
        + award.per_hit_point * hit_points
        + award.special * special
        + award.exceptional * exceptional
    )


def roll_group(dice: Dice, creature: Creature, number: int, hit_dice: str = "") -> Group:
    hit_dice = _choose_hit_dice(dice, hit_dice or creature.hit_dice)
    hit_points = tuple(_hit_points(dice, hit_dice) for _ in range(number if hit_dice else 0))
    if creature.xp is None:
        xp = sum(experience(int(hit_dice), points) for points in hit_points)
    else:
        base, per_hit_point = creature.xp
        xp = base * number + per_hit_point * sum(hit_points)
    combat = COMBAT.get(creature.name)
    return Group(creature.name, number, hit_dice, hit_points, xp, creature.title, combat)


def hydras(creature: Creature, number: int, heads: int) -> Group:
    hit_points = heads * HIT_POINTS_A_HEAD
    xp = experience(heads, hit_points, special=1, exceptional=int(creature.name == "pyrohydra"))
    return _alike(creature, f"{heads}-headed", number, heads, hit_points, xp)


def roll_dragons(dice: Dice, creature: Creature, number: int, age: int) -> Group:
    fewest = int(creature.hit_dice.split()[0])
    hit_dice = fewest + dragons.EXTRA_HIT_DICE[dice.roll(dragons.SIZE)]
    special, exceptional = (4, 3) if age >= dragons.ADULT else (2, 1)
    xp = experience(hit_dice, hit_dice * age, special=special, exceptional=exceptional)
    return _alike(creature, dragons.AGES[age], number, hit_dice, hit_dice * age, xp)


def _alike(
    creature: Creature, variety: str, number: int, hit_dice: int, hit_points: int, xp: int
) -> Group:
    return Group(
        f"{variety} {creature.name}",
        number,
        str(hit_dice),
        (hit_points,) * number,
        xp * number,
        combat=COMBAT[creature.name],
    )


def _choose_hit_dice(dice: Dice, text: str) -> str:
    """Settle "4 to 7" or "8, 12 or 16", once for the whole group."""
    if " to " in text:
        return str(dice.between(*map(int, text.split(" to "))))
    if " or " in text:
        return dice.choice(re.split(", | or ", text))
    return text


def _hit_points(dice: Dice, hit_dice: str) -> int:
    parts = _DICE_AND_BONUS.fullmatch(hit_dice)
    if parts is None:
        return roll_range(dice, hit_dice.removesuffix(" hp"))
    rolled = dice.d(8, int(parts["dice"])) + roll_range(dice, parts["bonus"] or "0")
    return max(rolled - int(parts["penalty"] or 0), 1)
