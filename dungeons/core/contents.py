"""What each area holds: monsters and treasure, at first or afresh, and a name and description."""

from dataclasses import replace

from basednd_common.core.translation import gettext as _
from dungeons.core.adventure.stocking import Stocker, is_in_story
from dungeons.core.adventure.theme import load_theme
from dungeons.core.clues import TREASURE
from dungeons.core.dice import Dice
from dungeons.core.dungeon import Dungeon
from dungeons.core.model import FEET_PER_SQUARE, Area, AreaKind, Contents, DungeonError, FeatureKind
from dungeons.core.stocking.encounters import roll_encounter
from dungeons.core.stocking.stock import Dressing, Stock, Written
from dungeons.core.stocking.tables import dressing as tables
from dungeons.core.stocking.treasure import roll_treasure

# Table V.F's odds, less the results that would leave nothing new or would change the map.
_ODDS = (*[Contents.MONSTER] * 2, *[Contents.MONSTER_AND_TREASURE] * 3, Contents.TREASURE)


def stock_area(dungeon: Dungeon, area: Area, dice: Dice) -> None:
    """Roll what the area and each of its features should hold. Their monsters share the floor."""
    squares = len(area.cells)
    if area.size:
        squares = min(squares, area.size.square_feet // FEET_PER_SQUARE**2)
    encounters = sum(place.contents.has_monster for place in area.places())
    share = max(squares // max(encounters, 1), 1)
    depth = dungeon.stocking_depth(area.depth)
    for place in area.places():
        encounter, treasure = None, None
        if place.contents.has_monster:
            wandering = place.kind is FeatureKind.WANDERING_MONSTER
            hoards = bool(dungeon.options.get("hoards")) and not wandering
            encounter = roll_encounter(dice, depth, squares=share, hoards=hoards)
            encounter = replace(encounter, wandering=wandering)
        if place.contents.has_treasure:
            treasure = roll_treasure(dice, depth, with_monster=place.contents.has_monster)
        place.stock = Stock(encounter, treasure, place.stock.dressing)


def restock(
    dungeon: Dungeon,
    area_id: str,
    dice: Dice,
    contents: Contents | None = None,
    *,
    heed_clues: bool = True,
) -> None:
    """Replace all of a room's monsters and treasure, a pool's too. By default clues stay true."""
    room = dungeon.area(area_id)
    if not room.is_room:
        raise DungeonError(_("Only a room can be restocked, not a passage."))
    told = {a.clue.target: a for a in dungeon.areas() if a.clue and a.clue.subject == TREASURE}
    clue_room = told.get(room.id) if heed_clues else None
    if dungeon.adventure and is_in_story(room):
        if contents not in (None, room.contents):
            raise DungeonError(
                _("The story needs what is in this room. Leave it to the dice, or edit the room.")
            )
        contents = room.contents
    elif contents is None:
        contents = dice.choice([one for one in _ODDS if one.has_treasure or not clue_room])
    elif clue_room and not contents.has_treasure:
        message = _(
            "The clue scroll in room %(room)s tells of treasure here, so this room must keep some."
        )
        raise DungeonError(message % {"room": clue_room.label})
    room.contents, room.written = contents, Written(traps=room.written.traps)
    for feature in room.features:
        feature.contents = Contents.EMPTY
    if dungeon.adventure:
        Stocker(dungeon, dice).stock(room)
    else:
        stock_area(dungeon, room, dice)


def dress_rooms(dungeon: Dungeon, dice: Dice) -> None:
    small, large, caves = (
        dice.cycle(rooms.items())
        for rooms in (tables.SMALL_ROOMS, tables.LARGE_ROOMS, tables.CAVES)
    )
    details = dice.cycle(tables.DETAILS)
    for level in dungeon.levels:
        for room in level.rooms:
            if room.kind is AreaKind.CAVE:
                name, text = next(caves)
            else:
                name, text = next(small if len(room.cells) <= tables.LARGEST_SMALL_ROOM else large)
            if not room.stock and not room.features:
                text += f" {next(details)}"
            room.stock = replace(room.stock, dressing=Dressing(name, text))


def title_for(dungeon: Dungeon) -> str:
    """A name for a dungeon that has been given none."""
    if dungeon.seed is None:
        return "Dungeon"
    dice = Dice(dungeon.seed, "title")
    if adventure := dungeon.adventure:
        theme = load_theme(adventure.theme)
        place = f"{dice.choice(theme.adjectives)} {dice.choice(theme.places)}"
        return f"The {place} of {adventure.villain}"
    parts = (tables.TITLE_ADJECTIVES, tables.TITLE_PLACES, tables.TITLE_OWNERS)
    return "The {} {} of {}".format(*(dice.choice(words) for words in parts))


def players_title(dungeon: Dungeon, title: str) -> str:
    """The title without the name of an adventure's villain, which players have yet to learn."""
    return title.replace(f" of {dungeon.adventure.villain}", "") if dungeon.adventure else title
