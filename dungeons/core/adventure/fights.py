"""Fights that suit a party. These are house rules, and docs/adventures.md states them."""

import math
import re
from bisect import bisect_left
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from dungeons.core.adventure.theme import Monster
from dungeons.core.dice import Dice, bounds
from dungeons.core.stocking.creatures import experience, roll_group
from dungeons.core.stocking.encounters import floor_needed
from dungeons.core.stocking.statistics import group_statistics
from dungeons.core.stocking.stock import Group
from dungeons.core.stocking.tables.attacks import HIT_POINTS_A_DIE
from dungeons.core.stocking.tables.bestiary import BESTIARY
from dungeons.core.stocking.tables.combat import COMBAT, Combat

MOST_FOR_EACH_CHARACTER = 2
# The most XP that a monster of level I, II and so on is worth.
_MONSTER_LEVELS = (20, 50, 150, 250, 500, 1000, 3000, 5500, 10_000)
# Of a villain or guardian, by the least hit dice.
_DAMAGE = {1: "1-6", 4: "1-10", 6: "2-12", 8: "1-10/1-10", 11: "2-12/2-12", 15: "3-18/3-18"}
_LEADERS_HIT_POINTS_A_DIE = 5


class Party(NamedTuple):
    size: int
    level: int

    @property
    def strength(self) -> int:
        return self.size * self.level

    @property
    def damage_dice(self) -> int:
        """The d6s of harm that a trap or a mishap does."""
        return (self.level + 1) // 2


class Rating(NamedTuple):
    hit_dice: str  # The fewest that the bestiary allows.
    monster_level: int
    strength: int


@cache
def rate(name: str) -> Rating:
    """A creature's strength is its hit dice, and one more for each monster level past the first."""
    creature = BESTIARY[name]
    text = re.split(" to |, ", creature.hit_dice)[0]
    if text.endswith(" hp"):
        dice = sum(bounds(text.removesuffix(" hp"))) / 2 / HIT_POINTS_A_DIE
    else:
        dice = int(re.split(r"\D", text)[0])
    base, per_hit_point = creature.xp or (0, 0)
    level = monster_level(base + per_hit_point * dice * HIT_POINTS_A_DIE)
    return Rating(text, level, max(round(dice), 1) + level - 1)


def monster_level(xp: float) -> int:
    return bisect_left(_MONSTER_LEVELS, xp) + 1


def suitable(
    monsters: list[Monster], party: Party, strength: int, square_feet: int
) -> dict[Monster, int]:
    """The monsters that make a fight of up to `strength`, with the most of each."""
    most, strengths = {}, {}
    for monster in monsters:
        rating = rate(monster.creature)
        number = min(
            strength // rating.strength,
            party.size * MOST_FOR_EACH_CHARACTER,
            square_feet // floor_needed(monster.creature),
        )
        if number and rating.monster_level <= party.level + 1:
            most[monster], strengths[monster] = number, number * rating.strength
    # Those that fall well short of the best would be no fight at all.
    best = max(strengths.values(), default=0)
    return {
        monster: number for monster, number in most.items() if strengths[monster] > best * 2 / 3
    }


def roll_monsters(dice: Dice, monster: Monster, most: int, note: str) -> Group:
    number = dice.between(math.ceil(most * 2 / 3), most)
    group = roll_group(dice, BESTIARY[monster.creature], number, rate(monster.creature).hit_dice)
    combat = COMBAT[monster.creature]
    return replace(
        group,
        name=monster.name or group.name,
        note=note,
        combat=replace(combat, damage=monster.damage or combat.damage),
        alignment=group_statistics(group).alignment,
    )


def leader(name: str, hit_dice: int, *, note: str = "", alignment: str = "N", powers: str) -> Group:
    """A villain or a guardian, whose figures all follow from its hit dice."""
    hit_points = hit_dice * _LEADERS_HIT_POINTS_A_DIE
    damage = _DAMAGE[max(least for least in _DAMAGE if least <= hit_dice)]
    combat = Combat(str(max(7 - hit_dice // 2, -2)), "12", damage, powers)
    xp = experience(hit_dice, hit_points, special=1, exceptional=1)
    return Group(name, 1, str(hit_dice), (hit_points,), xp, note, combat, alignment)
