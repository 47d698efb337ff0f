"""Rolling treasure: a room's (Tables V.G to V.J), the lettered types, and each gem and item."""

import re
from dataclasses import replace

from dungeons.core.dice import Dice, Table, bounds, roll_range
from dungeons.core.stocking.spells import name_spells
from dungeons.core.stocking.stock import MagicItem, Piece, Treasure, Valuables
from dungeons.core.stocking.tables import hoards, magic, treasure, valuables
from dungeons.core.stocking.tables.miscellany import MISCELLANY
from dungeons.core.stocking.tables.valuables import GEM_STEPS, GP, MAGIC, MAP, Material

BONUS_WITH_MONSTER = 10
_NEVER = (0, "0")
_MATERIALS = [material for _, _, material in valuables.MATERIAL.rows]

_MAGIC_TABLES = {
    valuables.POTION: magic.POTIONS,
    valuables.SCROLL: magic.SCROLLS,
    valuables.RING: magic.RINGS,
    valuables.ROD: magic.RODS,
    valuables.ARMOUR: magic.ARMOUR,
    valuables.SWORD: magic.SWORDS,
    valuables.WEAPON: magic.WEAPONS,
    **dict(zip(valuables.MISCELLANEOUS, MISCELLANY, strict=True)),
}


def roll_treasure(dice: Dice, depth: int, *, with_monster: bool) -> Treasure:
    bonuses = [BONUS_WITH_MONSTER] * 2 if with_monster else [0]
    found = Treasure.total(
        [_roll_find(dice, depth, bonus) for bonus in bonuses],
        container=dice.roll(treasure.CONTAINER),
    )
    if dice.roll(treasure.PROTECTION) == "guarded":
        return replace(found, guard=_protect(dice, treasure.GUARD, found.container))
    return replace(found, hiding=_protect(dice, treasure.HIDING, found.container))


def _roll_find(dice: Dice, depth: int, bonus: int) -> Valuables:
    find = dice.roll(treasure.TREASURE, bonus)
    if find.kind == "magic":
        return Valuables(magic=(roll_magic_item(dice, dice.roll(MAGIC)),))
    number = sum(roll_range(dice, find.each_level) for _ in range(depth))
    if find.kind == "gems":
        return Valuables(gems=roll_gems(dice, number))
    if find.kind == "jewellery":
        return Valuables(jewellery=roll_jewellery(dice, number))
    return Valuables({find.kind: number})


def _protect(dice: Dice, table: Table[str], container: str) -> str:
    while True:
        protection = dice.roll(table)
        if container in treasure.NEEDS_CONTAINER.get(protection, {container}):
            return protection


def roll_carried(dice: Dice, types: str, individuals: int) -> Valuables:
    """Roll every one of `types`, such as "J Mx3", for each individual."""
    return Valuables.total(_roll_type(dice, letter) for letter in _letters(types) * individuals)


def roll_hoard(dice: Dice, types: str, individuals: int) -> Valuables:
    """Roll each of `types` once, but J to N, which are always for each individual."""
    return Valuables.total(
        _roll_type(dice, letter)
        for letter in _letters(types)
        for _ in range(individuals if letter in hoards.PURSES else 1)
    )


def _letters(types: str) -> list[str]:
    parts = (word.partition("x") for word in types.split())
    return [letter for letter, _, times in parts for _ in range(int(times or 1))]


def _roll_type(dice: Dice, letter: str) -> Valuables:
    coins = {
        coin: _roll_cell(dice, cell) * hoards.COINS_IN[coin]
        for coin, cell in hoards.COINS.get(letter, {}).items()
    }
    if letter in hoards.PURSES:
        coin, amount = hoards.PURSES[letter]
        coins[coin] = roll_range(dice, amount)
    return Valuables(
        coins,
        roll_gems(dice, _roll_cell(dice, hoards.GEMS.get(letter, _NEVER))),
        roll_jewellery(dice, _roll_cell(dice, hoards.JEWELLERY.get(letter, _NEVER))),
        _roll_magic(dice, letter),
    )


def _roll_cell(dice: Dice, cell: tuple[int, str]) -> int:
    chance, amount = cell
    return roll_range(dice, amount) if dice.chance(chance, 100) else 0


def _roll_magic(dice: Dice, letter: str) -> tuple[MagicItem, ...]:
    chance, items = hoards.MAGIC.get(letter, (0, []))
    if not dice.chance(chance, 100):
        return ()
    return tuple(
        roll_magic_item(dice, _roll_kind(dice, kinds))
        for number, kinds in items
        for _ in range(roll_range(dice, number))
    )


def _roll_kind(dice: Dice, kinds: hoards.Kinds) -> str:
    if len(kinds) == 1:
        return kinds[0]
    if MAP in kinds and dice.chance(10, 100):
        return MAP
    while (kind := dice.roll(MAGIC)) not in kinds:
        pass
    return kind


def roll_gems(dice: Dice, number: int) -> tuple[Piece, ...]:
    """Roll a batch of gems. Those of one class are of one stone, so that they read briefly."""
    stones: dict[str, str] = {}
    gems = []
    for _ in range(number):
        kind = dice.roll(valuables.GEM_CLASS)
        if kind.name not in stones:
            stones[kind.name] = dice.choice(valuables.STONES[kind.name])
        gems.append(Piece(stones[kind.name], gem_value(dice, kind.gp * GP)))
    return tuple(gems)


def gem_value(dice: Dice, base: int) -> int:
    """Return a stone's value in copper, once its quality is rolled."""
    first = step = GEM_STEPS.index(base)
    highest = min(first + valuables.MOST_STEPS_UP, len(GEM_STEPS) - 1)
    lowest = max(first - valuables.MOST_STEPS_DOWN, 0)
    ignored: set[str] = set()
    while True:
        quality = dice.roll(valuables.GEM_QUALITY)
        if quality in ignored:
            continue
        match quality:
            case "a step up":
                step, ignored = min(step + 1, highest), {"10-40% less", "a step down"}
            case "a step down":
                step, ignored = max(step - 1, lowest), {"a step up"}
            case "double":
                return GEM_STEPS[step] * 2
            case "10-60% more":
                return GEM_STEPS[step] * (10 + dice.d(6)) // 10
            case "10-40% less":
                return GEM_STEPS[step] * (10 - dice.d(4)) // 10
            case _:
                return GEM_STEPS[step]


def roll_jewellery(dice: Dice, number: int) -> tuple[Piece, ...]:
    return tuple(_roll_piece(dice) for _ in range(number))


def _roll_piece(dice: Dice) -> Piece:
    material, gp = _workmanship(dice, dice.roll(valuables.MATERIAL))
    name = f"{dice.choice(material.choices)} {dice.roll(valuables.FORM)}"
    if not material.set_with_gems:
        return Piece(name, gp * GP)
    if not dice.chance(1, 8):
        return Piece(f"{name} set with gems", gp * GP)
    bonus = valuables.EXCEPTIONAL_STONE_GP
    while bonus < valuables.MOST_EXCEPTIONAL_STONE_GP and dice.chance(1, 6):
        bonus *= 2
    return Piece(f"{name} set with an exceptional stone", (gp + bonus) * GP)


def _workmanship(dice: Dice, material: Material) -> tuple[Material, int]:
    """Fine work lifts a piece to the top of its row, and from there to the next row."""
    value = roll_range(dice, material.value)
    while dice.chance(1, 10):
        _, top = bounds(material.value)
        if value < top:
            value = top
        elif material is not _MATERIALS[-1]:
            material = _MATERIALS[_MATERIALS.index(material) + 1]
            value = roll_range(dice, material.value)
    return material, value * material.times


def roll_magic_item(dice: Dice, kind: str) -> MagicItem:
    def roll_detail(blank: re.Match[str]) -> str:
        table = magic.DETAILS.get(blank[1])
        return dice.roll(table) if table else str(roll_range(dice, blank[1]))

    if kind == valuables.MAP:
        return MagicItem(kind, "a treasure map")
    name = re.sub(r"\{(.+?)\}", roll_detail, dice.roll(_MAGIC_TABLES[kind]))
    return MagicItem(kind, name_spells(dice, name))
