"""Rolling an adventuring party: nine strong, with its followers and its magic."""

from itertools import cycle, islice

from dungeons.core.dice import Dice
from dungeons.core.stocking.creatures import experience
from dungeons.core.stocking.spells import name_spells, roll_prepared
from dungeons.core.stocking.statistics import allowed_alignments
from dungeons.core.stocking.stock import Character, Encounter, Group
from dungeons.core.stocking.tables import parties as tables
from dungeons.core.stocking.tables.classes import ALIGNMENTS, CLASS_RULES, ClassRules
from dungeons.core.stocking.tables.combat import COMBAT

PARTY_SIZE = 9
MAN_AT_ARMS = "man-at-arms"


def roll_party(dice: Dice, depth: int, monster_level: int) -> Encounter:
    classes: list[str] = []
    alignment = dice.choice(ALIGNMENTS)
    leaders = [
        _roll_character(dice, classes, alignment, _roll_level(dice, depth, monster_level))
        for _ in range(dice.d(4) + 1)
    ]
    followers = PARTY_SIZE - len(leaders)
    if depth <= 3:
        return Encounter(monster_level, (_roll_men_at_arms(dice, followers),), tuple(leaders))
    henchmen = [
        _roll_character(dice, classes, alignment, henchman_level(master.level), henchman=True)
        for master in islice(cycle(leaders), followers)
    ]
    return Encounter(monster_level, characters=(*leaders, *henchmen))


def henchman_level(master: int) -> int:
    return round(master / 3) + (master // 3 if master >= 9 else 0)


def _roll_level(dice: Dice, depth: int, monster_level: int) -> int:
    if depth <= 4:
        return max(depth, monster_level)
    level = dice.d(6) + 6
    level += (level < depth) - (level > depth)
    return level if depth >= 16 else min(level, 12)


def _roll_character(
    dice: Dice, taken: list[str], alignment: str, level: int, *, henchman: bool = False
) -> Character:
    """Roll one character, and add the class rolled to those `taken`.

    It has the party's `alignment` if its class allows.
    """
    class_name = dice.roll(tables.CLASS)
    while not _may_join(class_name, taken):
        class_name = dice.roll(tables.CLASS)
    taken.append(class_name)
    race, classes = _roll_race(dice, dice.choice(class_name.split(" or ")))
    rules = [CLASS_RULES[name] for name in classes]
    hit_points = max(sum(_hit_points(dice, one, level) for one in rules) // len(classes), level)
    spells = roll_prepared(dice, classes, level)
    xp = experience(level + 1, hit_points, exceptional=int(bool(spells)))
    if alignment not in (allowed := allowed_alignments(classes)):
        alignment = dice.choice(allowed)
    magic = _roll_magic(dice, level)
    return Character(race, classes, level, hit_points, xp, magic, henchman, alignment, spells)


def _may_join(class_name: str, taken: list[str]) -> bool:
    has_room = taken.count(class_name) < tables.MOST_IN_A_PARTY[class_name]
    return has_room and tables.ENEMIES.get(class_name) not in taken


def _roll_race(dice: Dice, class_name: str) -> tuple[str, tuple[str, ...]]:
    """Return a race and its classes. A race that cannot follow the class gives a human."""
    if not dice.chance(20, 100):
        return "human", (class_name,)
    race = dice.roll(tables.RACE)
    allowed = tables.CLASSES_BY_RACE[race]
    if class_name in allowed.combined and dice.chance(allowed.multi_class_chance, 100):
        others = dice.shuffled([name for name in allowed.combined if name != class_name])
        return race, (class_name, *others[: 2 if dice.chance(1, 4) else 1])
    return race if class_name in (*allowed.combined, *allowed.alone) else "human", (class_name,)


def _hit_points(dice: Dice, rules: ClassRules, level: int) -> int:
    rolled = dice.d(rules.die, min(level, rules.last_die_at) + rules.extra_dice)
    return rolled + rules.then_each_level * max(level - rules.last_die_at, 0)


def _roll_magic(dice: Dice, level: int) -> tuple[str, ...]:
    chances = tables.MAGIC_CHANCES[min(level, max(tables.MAGIC_CHANCES))]
    items: list[str] = []
    for table, (chance, rolls) in zip(tables.MAGIC_LISTS, chances, strict=False):
        if dice.chance(chance, 100):
            wanted = len(items) + rolls
            while len(items) < wanted:
                if (item := dice.roll(table)) not in items:
                    items.append(item)
    return tuple(name_spells(dice, item) for item in items)


def _roll_men_at_arms(dice: Dice, number: int) -> Group:
    hit_points = tuple(dice.d(6) for _ in range(number))
    xp = sum(experience(1, points) for points in hit_points)
    return Group(MAN_AT_ARMS, number, "1-6 hp", hit_points, xp, combat=COMBAT[MAN_AT_ARMS])
