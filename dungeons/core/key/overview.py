"""What stands at the head and the foot of a key: the introduction and the totals."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Self

from dungeons.core.dungeon import Dungeon
from dungeons.core.key.text import MONTHS, Reference, Run, capital, counted, link_to, series
from dungeons.core.model import Area, Level
from dungeons.core.players import entrance_area
from dungeons.core.stocking.stock import Stock, Valuables
from dungeons.core.stocking.tables.valuables import GP

TOTALS_HEADINGS = ("Level", "Rooms", "Monsters", "Monster XP", "Treasure (gp)", "Magic items")
DOOR_RULE = (
    "Doors, by a house rule: a stuck one takes an Open Doors roll (2 in 6), and a locked one a "
    "thief, a spell or a turn of loud work."
)


def stocks_in(area: Area) -> Iterator[Stock]:
    """The area's own stock, then that of its pools and wandering monsters."""
    return filter(None, (place.stock for place in area.places()))


@dataclass(frozen=True, slots=True)
class Totals:
    rooms: int
    monsters: int
    xp: int  # For the monsters alone.
    valuables: Valuables
    magic_items: int

    @classmethod
    def of_areas(cls, areas: Iterable[Area]) -> Self:
        areas = list(areas)
        stocks = [stock for area in areas for stock in stocks_in(area)]
        written = [area.written for area in areas]
        by_value = [own.valuables or Valuables({"gp": own.gp}) for own in written]
        valuables = Valuables.total([*(stock.valuables for stock in stocks), *by_value])
        rolled_monsters = sum(stock.encounter.number for stock in stocks if stock.encounter)
        return cls(
            rooms=sum(area.is_room for area in areas),
            monsters=rolled_monsters + sum(own.number for own in written),
            xp=sum(stock.xp for stock in stocks) + sum(own.xp for own in written),
            valuables=valuables,
            magic_items=len(valuables.magic) + sum(own.magic for own in written),
        )

    @property
    def gp(self) -> int:
        """The treasure's value in whole gold pieces, which is also its experience."""
        return self.valuables.copper // GP


def hook(dungeon: Dungeon) -> str:
    return dungeon.adventure.hook if dungeon.adventure else dungeon.hook


def introduction(dungeon: Dungeon) -> tuple[Run, ...]:
    rooms, levels = dungeon.count_rooms(), len(dungeon.levels)
    extent = f"{rooms:,} room{'s' * (rooms != 1)} on {levels} level{'s' * (levels != 1)}"
    start = entrance_area(dungeon)
    link = Reference(f"room {start.label} on level {start.depth}", start.id)
    first = dungeon.stocking_depth(1)
    stocking = f" Level 1 is stocked as dungeon level {first}." if first > 1 else ""
    story: tuple[Run, ...] = ()
    if dungeon.adventure:
        stocking = f" For a level {first} party of {dungeon.options['party']}."
        story = _story_rooms(dungeon, start, dungeon.adventure.finale)
    doors = f" {DOOR_RULE}" if any(link.state for link in dungeon.links) else ""
    head = f"{extent}, from seed {dungeon.seed}.{stocking} The way in is at "
    return (head, link, *story, f". THAC0 is the roll to hit AC 0.{doors}")


def _story_rooms(dungeon: Dungeon, start: Area, finale: str) -> tuple[Run, ...]:
    clues = [link_to(area.id, seen_from=start) for area in dungeon.areas() if area.clue]
    runs: list[Run] = [", and the finale in ", link_to(finale, seen_from=start)]
    for number, clue in enumerate(clues):
        runs += [", " if number else ". Clues: ", clue]
    return tuple(runs)


def level_summary(level: Level) -> str:
    totals = Totals.of_areas(level.areas)
    phrases = ["one room" if totals.rooms == 1 else counted(totals.rooms, "room")]
    if totals.monsters:
        phrases.append(f"{counted(totals.monsters, 'monster')} worth {totals.xp:,} XP")
    if totals.gp:
        phrases.append(f"{totals.gp:,} gp of treasure")
    if totals.magic_items:
        phrases.append(counted(totals.magic_items, "magic item"))
    month = f"{MONTHS[level.depth - 1]}. " if level.areas[0].date else ""
    return f"{month}{capital(series(phrases))}."


def totals_rows(levels: list[Level]) -> list[tuple[str, ...]]:
    """Return a row under `TOTALS_HEADINGS` for each level, and a last one for them all."""
    totals = {str(level.depth): Totals.of_areas(level.areas) for level in levels}
    rows: dict[str, tuple[int, ...]]
    rows = {name: (t.rooms, t.monsters, t.xp, t.gp, t.magic_items) for name, t in totals.items()}
    # Added from the rows, which drop part gold pieces, so that the table adds up as printed.
    rows["All"] = tuple(map(sum, zip(*rows.values(), strict=True)))
    return [(name, *(f"{figure:,}" for figure in row)) for name, row in rows.items()]
