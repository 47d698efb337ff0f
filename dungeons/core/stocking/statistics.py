"""The figures of a stat line that need no roll.

They are looked up and not stored, so every saved dungeon has them.
"""

import math
import re
from typing import NamedTuple

from dungeons.core.dice import bounds
from dungeons.core.stocking.stock import Character, Group
from dungeons.core.stocking.tables import attacks, classes, traits
from dungeons.core.stocking.tables.combat import COMBAT, Combat

_DICE_AND_BONUS = re.compile(r"(\d+)(?:\+\(?([\d-]+)\)?)?")


class Statistics(NamedTuple):
    combat: Combat | None
    hit_dice: str  # Empty for molds, which have none and make no attack roll.
    thac0: int | None
    alignment: str


def species(name: str) -> str:
    """The bestiary's name for a group, such as "red dragon" for "very old red dragon"."""
    words = name.split()
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next((ending for ending in endings if ending in COMBAT), name)


def group_statistics(group: Group) -> Statistics:
    name, hit_dice = species(group.name), _hit_dice(group)
    thac0 = _monster_thac0(attacks.ATTACKS_AS_HIT_DICE.get(name, hit_dice)) if hit_dice else None
    combat = group.combat or COMBAT.get(name)
    return Statistics(combat, hit_dice, thac0, group.alignment or traits.ALIGNMENT.get(name, "N"))


def _hit_dice(group: Group) -> str:
    if not group.hit_dice.endswith("hp"):
        return group.hit_dice
    listed = attacks.SMALL_HIT_DICE.get(group.hit_dice) or attacks.HIT_DICE.get(group.name)
    return listed or str(math.ceil(max(group.hit_points) / attacks.HIT_POINTS_A_DIE))


def _monster_thac0(hit_dice: str) -> int:
    parts = _DICE_AND_BONUS.fullmatch(hit_dice)
    if parts is None:  # A fraction, or "1-1".
        return attacks.MONSTER[0]
    bonus = sum(bounds(parts[2] or "0")) / 2
    dice = int(parts[1]) + (bonus > 3)
    return attacks.ONE_DIE_WITH_A_BONUS if dice == 1 and bonus else _column(attacks.MONSTER, dice)


def _column(matrix: dict[int, int], level: int) -> int:
    return matrix[max(least for least in matrix if least <= level)]


def character_statistics(character: Character) -> Statistics:
    """One with several classes has the best of each, but a thief keeps to leather."""
    level, items = character.level, " ".join(character.magic)
    rules = [classes.CLASS_RULES[name] for name in character.classes]
    fighting = min(rules, key=lambda one: (_column(one.attacks, level), -one.die))
    armoured = max(rules, key=lambda one: one.die)
    if "thief" in character.classes:
        armoured = classes.CLASS_RULES["thief"]
    armour, armour_class = _armour(armoured, level, items)
    move = classes.MOVE.get(armour.partition(" +")[0], 12)
    if "monk" in character.classes:
        armour_class, move = min(armour_class, 11 - level + level // 5), 14 + level
    worn = [armour] if armour else []
    if armoured.shield:
        bonus = _bonus("shield", items)
        worn.append(_with_bonus("shield", bonus))
        armour_class -= 1 + bonus
    weapon = _with_bonus(fighting.weapon, _bonus(fighting.weapon.split()[-1], items))
    damage = f"{classes.DAMAGE[fighting.weapon]} by {weapon}"
    return Statistics(
        Combat(str(armour_class), str(move), damage, " and ".join(worn)),
        str(max(min(level, one.last_die_at) + one.extra_dice for one in rules)),
        _column(fighting.attacks, level),
        character.alignment or _any_of(allowed_alignments(character.classes)),
    )


def allowed_alignments(class_names: tuple[str, ...]) -> list[str]:
    limits = [classes.ALLOWED_ALIGNMENTS.get(name, classes.ALIGNMENTS) for name in class_names]
    return [code for code in classes.ALIGNMENTS if all(code in limit for limit in limits)]


def _any_of(alignments: list[str]) -> str:
    return "any" if len(alignments) == len(classes.ALIGNMENTS) else "/".join(alignments)


def _armour(rules: classes.ClassRules, level: int, items: str) -> tuple[str, int]:
    """The best protection among a class's own armour and the magic that it may use."""
    own = "chain mail" if rules.armour == "plate mail" and level == 1 else rules.armour
    ring = _bonus("ring of protection", items)
    options = {own: classes.ARMOUR_CLASS[own] - ring}
    if bracers := re.search(r"bracers of defence AC (\d)", items):
        options["bracers"] = int(bracers[1]) - ring
    for name, armour_class in classes.ARMOUR_CLASS.items():
        allowed = name and armour_class >= classes.ARMOUR_CLASS[rules.armour]
        # A ring adds nothing to magic armour.
        if allowed and (bonus := _bonus(name, items)):
            options[_with_bonus(name, bonus)] = armour_class - bonus
    return min(options.items(), key=lambda option: option[1])


def _bonus(name: str, items: str) -> int:
    return max(map(int, re.findall(rf"{name} \+(\d)", items)), default=0)


def _with_bonus(name: str, bonus: int) -> str:
    return f"{name} +{bonus}" if bonus else name
