"""Clue scrolls: true hints about a level, written in spell names."""

from typing import Any, NamedTuple

import codec
from dungeons.core.dice import Dice
from dungeons.core.dungeon import Dungeon
from dungeons.core.model import FEET_PER_SQUARE, Area, Cell, DungeonMap, Exit, Level, LinkKind
from dungeons.core.stocking.stock import Clue

TREASURE, SECRET_DOOR = "treasure", "secret door"
WEAKNESS, PASSWORD = "weakness", "password"  # Of an adventure's villain and its guardian.
ROOMS_FOR_EACH_CLUE = 12
# Two spells a character, and the alphabet may add a space: 60 spells at most.
LONGEST_HINT = 29
# One name for each spell level, from the Player's Handbook: ten look-ups at most.
_WRITING: dict[str, Any] = {"alphabet": "letters", "vocabulary": 1, "books": ["phb"]}


class _Secret(NamedTuple):
    subject: str
    area: Area
    cell: Cell
    beyond: str = ""  # The id of the area behind a door.


def hide_clues(dungeon: Dungeon, dice: Dice) -> None:
    """Leave scrolls on each level that has something to tell of, in empty rooms if it can."""
    exits = dungeon.exits()
    in_the_open = {area.id for area in dungeon.for_players().areas()}
    for level in dungeon.levels:
        secrets = _secrets(level, exits)
        rooms = sorted(dice.shuffled(level.rooms), key=lambda room: bool(room.stock))
        wanted = max(round(len(rooms) / ROOMS_FOR_EACH_CLUE), 1)
        for room in rooms:
            if wanted and (
                secret := _choose(dice, room, secrets, hidden=room.id not in in_the_open)
            ):
                secrets.remove(secret)
                hint = _hint(middle(room), secret)
                scroll = codec.encode(hint.encode(), seed=dice.between(0, 2**32 - 1), **_WRITING)
                room.clue = Clue(secret.subject, secret.area.id, hint, scroll, _WRITING["alphabet"])
                wanted -= 1


def drop_false_clues(dungeon: DungeonMap) -> None:
    """Remove each clue to treasure, a villain or a guardian that an edit has taken away."""
    areas = {area.id: area for area in dungeon.areas()}
    for area in areas.values():
        if area.clue and (target := areas.get(area.clue.target)):
            has_monster = bool(target.stock.encounter or target.written.monsters)
            holds = {TREASURE: target.has_treasure, WEAKNESS: has_monster, PASSWORD: has_monster}
            if not holds.get(area.clue.subject, True):
                area.clue = None


def middle(area: Area) -> Cell:
    """The square from which a hint measures, or to which it points."""
    x, y = (sum(values) / len(area.cells) for values in zip(*area.cells, strict=True))
    return min(area.cells, key=lambda cell: (abs(cell[0] - x) + abs(cell[1] - y), cell))


def _secrets(level: Level, exits: dict[str, list[Exit]]) -> list[_Secret]:
    treasures = [
        _Secret(TREASURE, room, middle(room)) for room in level.rooms if room.stock.treasure
    ]
    # A door is told of from the side on which explorers come to it.
    doors = [
        _Secret(SECRET_DOOR, area, way.here.cell, way.to)
        for area in level.areas
        for way in exits[area.id]
        if way.link.kind is LinkKind.SECRET_DOOR and way.here == way.link.start
    ]
    return treasures + doors


def _choose(dice: Dice, room: Area, secrets: list[_Secret], *, hidden: bool) -> _Secret | None:
    """Pick a subject at even odds, and the nearest secret of that kind that is not in `room`.

    A `hidden` room tells of no door, since the party may have come by any of them.
    """
    x, y = start = middle(room)
    candidates = [
        secret
        for secret in secrets
        if room.id not in (secret.area.id, secret.beyond)
        and not (hidden and secret.subject == SECRET_DOOR)
        and len(_hint(start, secret)) <= LONGEST_HINT
    ]
    wanted = dice.choice((TREASURE, SECRET_DOOR))
    return min(
        candidates,
        key=lambda one: (one.subject != wanted, abs(one.cell[0] - x) + abs(one.cell[1] - y)),
        default=None,
    )


def _hint(start: Cell, secret: _Secret) -> str:
    """Such as "TREASURE 50 FT NORTH", or "SECRET DOOR 50 FT N 70 FT W" if words would not fit."""
    (x, y), (to_x, to_y) = start, secret.cell
    steps = {"north": y - to_y, "south": to_y - y, "east": to_x - x, "west": x - to_x}
    legs = {heading: count * FEET_PER_SQUARE for heading, count in steps.items() if count > 0}
    in_words = " ".join(f"{feet} ft {heading}" for heading, feet in legs.items())
    in_letters = " ".join(f"{feet} ft {heading[0]}" for heading, feet in legs.items())
    fits = len(f"{secret.subject} {in_words}") <= LONGEST_HINT
    return f"{secret.subject} {in_words if fits else in_letters}".upper()
