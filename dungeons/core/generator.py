"""From a request to a finished dungeon: plan it, lay it out, stock it."""

import secrets

from dungeons.core.adventure.story import Story
from dungeons.core.clues import hide_clues
from dungeons.core.contents import dress_rooms, stock_area
from dungeons.core.dice import Dice, Table
from dungeons.core.dungeon import Dungeon
from dungeons.core.layout import lay_out
from dungeons.core.model import LinkKind
from dungeons.core.plan import DEFAULT_PARTY, Options, Plan, does_not_fit, make_plan
from dungeons.core.wandering import roll_table

_ATTEMPTS = 4
_LEAST_SHARE_AT_ROLLED_SIZE = 0.9
_MOST_ROOMS_REDONE = 100  # More take seconds to dig again, and seldom need it.

# A house rule.
DOOR = Table("Door", (1, 2, "stuck"), (3, 3, "locked"), (4, 10, "opens"))


def generate(
    *,
    seed: int | None = None,
    checks: int | None = None,
    rooms: int | None = None,
    levels: int | None = None,
    sheet: tuple[int, int] | None = None,
    caves: int | None = None,
    hoards: bool = False,
    first_level: int | None = None,
    room_a_day: bool = False,
    theme: str | None = None,
    party: int | None = None,
) -> Dungeon:
    """Roll a dungeon. The same seed and options always give the same one.

    `Options` describes the arguments. Raises DungeonError if one is out of range, or if the
    request cannot fit on the sheets.
    """
    # Pydantic's checks are skipped, since `make_plan` makes them with plainer messages.
    return roll(Options.model_construct(**locals()))


def roll(options: Options) -> Dungeon:
    plan = make_plan(options)
    seed = random_seed() if options.seed is None else options.seed
    dungeon = _lay_out(seed, plan, may_enlarge=options.sheet is None)
    dungeon.seed = seed
    names = Options.model_fields.keys() - {"seed", "theme", "party"}
    dungeon.options = {
        **{name: getattr(options, name) for name in Options.model_fields if name in names},
        "sheet": options.sheet and list(options.sheet),
        "first_level": options.first_level or 1,
    }
    if options.theme:
        dungeon.options |= {"theme": options.theme, "party": options.party or DEFAULT_PARTY}
        Story(dungeon, seed).tell()
    else:
        _stock(dungeon, seed)
        dress_rooms(dungeon, Dice(seed, "dressing"))
        hide_clues(dungeon, Dice(seed, "clues"))
    _roll_doors(dungeon, Dice(seed, "doors", log=dungeon.log))
    if options.room_a_day:
        _date_rooms(dungeon)
    return dungeon


def random_seed() -> int:
    """Short enough to write down."""
    return secrets.randbelow(10**9)


def _lay_out(seed: int, plan: Plan, *, may_enlarge: bool) -> Dungeon:
    """Start over if large rooms fill the sheet, or force too many others to shrink."""
    squeezed = []
    for attempt in range(_ATTEMPTS):
        if dungeon := lay_out(Dice(seed, "layout", attempt), plan):
            large = dungeon.count_rooms() > _MOST_ROOMS_REDONE
            if large or _share_at_rolled_size(dungeon) >= _LEAST_SHARE_AT_ROLLED_SIZE:
                return dungeon
            squeezed.append(dungeon)
        if may_enlarge and attempt:
            plan = plan.enlarged(1.5)
    if not squeezed:
        raise does_not_fit(plan)
    return max(squeezed, key=_share_at_rolled_size)


def _share_at_rolled_size(dungeon: Dungeon) -> float:
    rooms = [area for area in dungeon.areas() if area.is_room]
    return sum(room.size == room.rolled_size for room in rooms) / len(rooms)


def _stock(dungeon: Dungeon, seed: int) -> None:
    dice = Dice(seed, "stocking", log=dungeon.log)
    for level in dungeon.levels:
        for area in level.areas:
            dice.where = area.id
            stock_area(dungeon, area, dice)
        depth = dungeon.stocking_depth(level.depth)
        dungeon.wandering[level.depth] = roll_table(Dice(seed, "wandering", level.depth), depth)


def _roll_doors(dungeon: Dungeon, dice: Dice) -> None:
    """Only the doors of rooms, since a door between two passages may be in no key entry."""
    rooms = {area.id for area in dungeon.areas() if area.is_room}
    for link in dungeon.links:
        if link.kind is LinkKind.DOOR and not rooms.isdisjoint((link.start_area, link.end_area)):
            dice.where = link.start_area
            state = dice.roll(DOOR)
            link.state = "" if state == "opens" else state


def _date_rooms(dungeon: Dungeon) -> None:
    for level in dungeon.levels:
        for day, room in enumerate(level.rooms, start=1):
            room.date = f"{level.depth:02}-{day:02}"
