"""A game master's changes to rolled areas.

Edits are kept apart from the dungeon and applied when it is loaded, so each can be taken back.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from dungeons.core.clues import drop_false_clues, middle
from dungeons.core.contents import restock
from dungeons.core.dice import Dice
from dungeons.core.dungeon import Dungeon
from dungeons.core.key.entries import rolled_text
from dungeons.core.model import TRAPS, Area, Contents, Feature, FeatureKind, LinkKind
from dungeons.core.stocking.stock import Dressing, Stock, Valuables, Written
from dungeons.core.stocking.tables.valuables import GP

# The fields of one area that differ from `rolled_fields`. An empty text removes that part.
Edits = dict[str, Any]

# Text cannot be added up, so rewritten monsters and treasure bring their figures for the totals.
FIGURES = {
    "monsters": ("monster_count", "monster_xp", "carried_gp", "carried_magic_items"),
    "treasure": ("treasure_gp", "magic_items"),
}
_RESTOCKED = {*FIGURES, *FIGURES["monsters"], *FIGURES["treasure"]}
_DROPS = (LinkKind.CHUTE, LinkKind.ELEVATOR)
# By whether there are monsters and whether there is treasure.
_CONTENTS = {
    (False, False): Contents.EMPTY,
    (True, False): Contents.MONSTER,
    (False, True): Contents.TREASURE,
    (True, True): Contents.MONSTER_AND_TREASURE,
}


@dataclass(frozen=True)
class Stocking:
    """What a restock replaces in a room and its features, kept so that it can be undone."""

    places: list[tuple[Contents, Stock]]
    edits: Edits


def rolled_fields(area: Area) -> dict[str, Any]:
    """Every field that can be edited, as it was rolled."""
    dressing = area.stock.dressing or Dressing("", "")
    encounters = [Stock(place.stock.encounter) for place in area.places()]
    carried = Valuables.total(stock.valuables for stock in encounters)
    treasure = Valuables.total(filter(None, (place.stock.treasure for place in area.places())))
    return {
        "name": dressing.name,
        "description": dressing.text,
        "monsters": rolled_text(area, "monsters"),
        "treasure": rolled_text(area, "treasure"),
        "traps": rolled_text(area, "traps"),
        "monster_count": sum(stock.encounter.number for stock in encounters if stock.encounter),
        "monster_xp": sum(stock.xp for stock in encounters),
        "carried_gp": carried.copper // GP,
        "carried_magic_items": len(carried.magic),
        "treasure_gp": treasure.copper // GP,
        "magic_items": len(treasure.magic),
    }


def edited_fields(area: Area, edits: Edits) -> dict[str, Any]:
    """Every field of a rolled area, as it stands after its edits."""
    fields = rolled_fields(area) | edits
    for part, figures in FIGURES.items():
        if not fields[part]:
            fields |= dict.fromkeys(figures, 0)
    return fields


def with_changes(area: Area, edits: Edits, changes: Mapping[str, Any]) -> Edits:
    """A rolled area's edits after some changes. None puts a field back as it was rolled."""
    rolled, edits = rolled_fields(area), {**edits, **changes}
    for part, figures in FIGURES.items():
        if part in changes and not changes[part]:
            edits |= {name: changes.get(name) for name in figures}
    return {name: value for name, value in edits.items() if value not in (None, rolled[name])}


def apply_edits(dungeon: Dungeon, edits: Mapping[str, Edits]) -> None:
    """Change a dungeon as it was rolled into the one that its key, maps and exports show."""
    for area in dungeon.areas():
        if edits.get(area.id):
            _apply(dungeon, area, edits[area.id])
    drop_false_clues(dungeon)


def restock_edited(
    dungeon: Dungeon, room: Area, edits: Edits, dice: Dice, contents: Contents | None
) -> tuple[Edits, Stocking]:
    """Restock a rolled room. Return the edits that still apply, and what was replaced."""
    before = Stocking(
        [(place.contents, place.stock) for place in room.places()],
        {name: value for name, value in edits.items() if name in _RESTOCKED},
    )
    # A clue to treasure that has been removed is not in the key, so the restock ignores it.
    has_treasure = bool(edited_fields(room, edits)["treasure"])
    restock(dungeon, room.id, dice, contents, heed_clues=has_treasure)
    return _without_restocked(edits), before


def undo_restock(room: Area, edits: Edits, before: Stocking) -> Edits:
    """Undo a restock, and return the room's edits."""
    for place, (contents, stock) in zip(room.places(), before.places, strict=True):
        place.contents, place.stock = contents, stock
    return _without_restocked(edits) | before.edits


def _without_restocked(edits: Edits) -> Edits:
    return {name: value for name, value in edits.items() if name not in _RESTOCKED}


def _apply(dungeon: Dungeon, area: Area, edits: Edits) -> None:
    fields, written = edited_fields(area, edits), Written()
    if edits.keys() & {"name", "description"}:
        area.stock = replace(area.stock, dressing=Dressing(fields["name"], fields["description"]))
    if edits.keys() & {"monsters", *FIGURES["monsters"]}:
        _drop_monsters(area, keep_marks=bool(fields["monsters"]))
        written = Written(
            monsters=fields["monsters"],
            number=fields["monster_count"],
            xp=fields["monster_xp"],
            gp=fields["carried_gp"],
            magic=fields["carried_magic_items"],
        )
    if edits.keys() & {"treasure", *FIGURES["treasure"]}:
        for place in area.places():
            place.stock = replace(place.stock, treasure=None)
        gp, magic = written.gp + fields["treasure_gp"], written.magic + fields["magic_items"]
        written = replace(written, treasure=fields["treasure"], gp=gp, magic=magic)
    if "traps" in edits:
        if edits["traps"]:
            _keep_trap_marks(area)
        else:
            _remove_traps(dungeon, area)
        written = replace(written, traps=edits["traps"])
    area.written = written
    _update_contents(area)


def _drop_monsters(area: Area, *, keep_marks: bool) -> None:
    for place in area.places():
        place.stock = replace(place.stock, encounter=None)
    if not keep_marks:
        area.features = [f for f in area.features if f.kind is not FeatureKind.WANDERING_MONSTER]


def _keep_trap_marks(area: Area) -> None:
    """Rewritten traps stay on the map, and a first trap gets a mark."""
    traps = [feature for feature in area.features if feature.kind in TRAPS]
    for trap in traps:
        trap.text = ""
    if not traps:
        taken = {cell for feature in area.features for cell in (feature.cell, *feature.cells)}
        # The middle is where the map writes the area's label.
        clear = sorted(set(area.cells) - taken - {middle(area)}) or area.cells
        area.features.append(Feature(FeatureKind.TRAP, middle(replace(area, cells=clear))))


def _remove_traps(dungeon: Dungeon, area: Area) -> None:
    """A chute or an elevator takes with it the way that it made, and the far end."""
    starts = {(area.depth, *f.cell) for f in area.features if f.kind in TRAPS and f.leads_to}
    area.features = [feature for feature in area.features if feature.kind not in TRAPS]
    for link in [link for link in dungeon.links if link.kind in _DROPS and link.start in starts]:
        dungeon.links.remove(link)
        far, end = dungeon.area(link.end_area), (FeatureKind.ARRIVAL, link.end.cell, area.id)
        far.features = [f for f in far.features if (f.kind, f.cell, f.leads_to) != end]


def _update_contents(area: Area) -> None:
    for place in area.places():
        own = area.written if place is area else Written()
        has = (
            bool(place.stock.encounter or own.monsters),
            bool(place.stock.treasure or own.treasure),
        )
        if any(has) or place.contents in _CONTENTS.values():
            place.contents = _CONTENTS[has]
    if area.contents in (Contents.TRAP, Contents.EMPTY) and area.is_room:
        trapped = any(feature.kind in TRAPS for feature in area.features)
        area.contents = Contents.TRAP if trapped else Contents.EMPTY
