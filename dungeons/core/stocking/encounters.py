"""Rolling who is met on a dungeon level, and how many."""

from dataclasses import dataclass, replace

from dungeons.core.dice import Dice, roll_range
from dungeons.core.stocking.creatures import hydras, roll_dragons, roll_group
from dungeons.core.stocking.parties import PARTY_SIZE, roll_party
from dungeons.core.stocking.statistics import species
from dungeons.core.stocking.stock import Encounter, Group
from dungeons.core.stocking.tables import dragons, traits
from dungeons.core.stocking.tables import encounters as tables
from dungeons.core.stocking.tables.bestiary import BESTIARY, Creature
from dungeons.core.stocking.tables.encounters import MonsterRow
from dungeons.core.stocking.tables.monsters import MONSTERS
from dungeons.core.stocking.treasure import roll_carried, roll_hoard

# The book's numbers grow with depth and have no limit. This house rule supplies one.
MOST_IN_A_BAND = 60
FIRST_LEVEL_WITH_ATTENDANTS = 9
_SQUARE_FEET_A_SQUARE = 100


@dataclass(frozen=True, slots=True)
class _Setting:
    """Where a monster is met, which decides its number."""

    depth: int
    monster_level: int
    square_feet: int  # Of floor that is still free.

    @property
    def levels_too_shallow(self) -> int:
        return max(self.monster_level - self.depth, 0)

    @property
    def levels_too_deep(self) -> int:
        return max(self.depth - self.monster_level, 0)

    @property
    def has_attendants(self) -> bool:
        return self.monster_level >= FIRST_LEVEL_WITH_ATTENDANTS

    def most(self, name: str) -> int:
        """How many of a creature fit, which may be none."""
        return min(self.square_feet // floor_needed(name), MOST_IN_A_BAND)

    def beside(self, group: Group) -> "_Setting":
        return replace(self, square_feet=self.square_feet - floor_needed(group.name) * group.number)

    def roll_number(self, dice: Dice, number: str, name: str) -> int:
        first = max(roll_range(dice, number) - self.levels_too_shallow, 1)
        groups = 0 if self.has_attendants else self.levels_too_deep
        return min(first + sum(roll_range(dice, number) for _ in range(groups)), self.most(name))


def floor_needed(name: str) -> int:
    """Square feet for one creature."""
    if name.startswith(tuple(dragons.AGES[age] for age in range(1, dragons.ADULT))):
        return traits.LARGE
    return traits.FLOOR.get(species(name), traits.MAN_SIZED)


def roll_encounter(dice: Dice, depth: int, *, squares: int, hoards: bool) -> Encounter:
    """Roll monsters that fit in so many squares. Every table has some that fit in one."""
    first = max(first for first in tables.MONSTER_LEVEL if first <= depth)
    level = dice.roll(tables.MONSTER_LEVEL[first])
    setting = _Setting(depth, level, squares * _SQUARE_FEET_A_SQUARE)
    while True:
        row = _roll_row(dice, depth, level)
        if row is tables.PARTY:
            if setting.square_feet >= PARTY_SIZE * traits.MAN_SIZED:
                return roll_party(dice, depth, level)
        elif groups := _roll_groups(dice, setting, row):
            break

    creature = BESTIARY[species(groups[0].name)]
    number = sum(group.number for group in groups)
    if setting.has_attendants and setting.levels_too_deep and groups[0].hit_points:
        for group in groups:
            setting = setting.beside(group)
        groups += _roll_attendants(dice, setting)
    carried = roll_carried(dice, creature.carried, number)
    encounter = Encounter(level, tuple(groups), carried=carried)
    if hoards and dice.chance(creature.lair, 100):
        return replace(encounter, hoard=roll_hoard(dice, creature.hoard, number))
    return encounter


def _roll_row(dice: Dice, depth: int, level: int) -> MonsterRow:
    # The layout has already said that something is here, so "no encounter" is rolled again.
    while (row := dice.roll(MONSTERS[level])) is tables.NOTHING:
        pass
    if row is tables.HUMANS:
        return dice.roll(tables.HUMAN_KIND)
    if row.deeper and depth >= row.deeper[0]:
        return row.deeper[1]
    return row


def _roll_groups(dice: Dice, setting: _Setting, row: MonsterRow) -> list[Group]:
    """Empty if not even one of the creatures fits."""
    if row is tables.DRAGON:
        return _roll_dragon_groups(dice, setting)
    creature = BESTIARY[dice.choice(row.creatures.split("/"))]
    number = setting.roll_number(dice, row.number, creature.name)
    return [_roll_creatures(dice, setting, row, creature, number)] if number else []


def _roll_creatures(
    dice: Dice, setting: _Setting, row: MonsterRow, creature: Creature, number: int
) -> Group:
    if row.heads:
        return hydras(creature, number, roll_range(dice, row.heads) - setting.levels_too_shallow)
    group = roll_group(dice, creature, number, row.hit_dice)
    if row.also:
        class_name, levels = row.also
        return replace(group, note=f"also a level {roll_range(dice, levels)} {class_name}")
    return group


def _roll_dragon_groups(dice: Dice, setting: _Setting) -> list[Group]:
    dragon = dice.roll(dragons.DRAGONS[setting.monster_level])
    creature = BESTIARY[dragon.creature]
    if not dragon.ages:
        return [roll_group(dice, creature, 1)] if setting.most(creature.name) else []
    ages = [int(age) for age in dice.choice(dragon.ages.split("/")).split("+")]
    groups = []
    for age in ages[:1] if setting.levels_too_shallow else ages:
        if number := setting.roll_number(dice, "1", f"{dragons.AGES[age]} {creature.name}"):
            groups.append(roll_dragons(dice, creature, number, age))
            setting = setting.beside(groups[-1])
    return groups


def _roll_attendants(dice: Dice, setting: _Setting) -> list[Group]:
    creature = BESTIARY[dice.roll(tables.ATTENDANTS).creatures]
    number = min(setting.levels_too_deep, setting.most(creature.name))
    return [replace(roll_group(dice, creature, number), note="in attendance")] if number else []
