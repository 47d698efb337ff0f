"""Naming the spells on scrolls, and those that adventurers have prepared."""

import re
from collections.abc import Iterable, Iterator
from itertools import cycle, islice

from dungeons.core.dice import Dice, bounds
from dungeons.core.stocking.tables import spells as tables
from dungeons.core.stocking.tables.classes import SPELLS_GAINED

_SPELL_SCROLL = re.compile(r"a scroll of (\w+) spells? of level (\d-\d)")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven")


def name_spells(dice: Dice, item: str) -> str:
    """Turn "a scroll of two spells of level 1-4" into one that names them. Other items stay."""
    scroll = _SPELL_SCROLL.match(item)
    if scroll is None:
        return item
    caster = dice.roll(tables.SCROLL_SUBLIST[dice.roll(tables.SCROLL_LIST)])
    span = scroll[2] if caster == "magic-user" else tables.LOWER_RANGE.get(scroll[2], scroll[2])
    levels = sorted(dice.between(*bounds(span)) for _ in range(_NUMBERS.index(scroll[1])))
    names = ", ".join(dice.choice(tables.SPELLS[caster][level]) for level in levels)
    return f"a scroll of {caster} spells ({names})"


def spells_a_day(classes: Iterable[str], level: int) -> Iterator[tuple[str, int, int]]:
    """Yield each spell list and spell level that a character casts from, with how many."""
    for name in classes:
        for spell_list, gains in SPELLS_GAINED.get(name, {}).items():
            for spell_level, gained_at in enumerate(gains, start=1):
                if count := sum(level >= at for at in gained_at):
                    yield spell_list, spell_level, count


def roll_prepared(dice: Dice, classes: Iterable[str], level: int) -> tuple[str, ...]:
    prepared: list[str] = []
    for spell_list, spell_level, count in spells_a_day(classes, level):
        known = [name for name in tables.SPELLS[spell_list][spell_level] if name in tables.PREPARED]
        prepared += sorted(islice(cycle(dice.shuffled(known)), count))
    return tuple(prepared)
