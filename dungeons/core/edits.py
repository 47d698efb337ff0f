"""A game master's changes to a rolled dungeon.

Edits are kept apart from the dungeon and applied when it is loaded, so each can be taken back.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from dungeons.core.clues import drop_false_clues, middle
from dungeons.core.dungeon import Dungeon
from dungeons.core.key.entries import rolled_text
from dungeons.core.key.occupants import monsters_text
from dungeons.core.key.overview import hook
from dungeons.core.model import TRAPS, Area, Contents, Feature, FeatureKind, LinkKind
from dungeons.core.stocking.stock import (
    Clue,
    Detail,
    Dressing,
    Encounter,
    Stock,
    Valuables,
    Written,
)
from dungeons.core.stocking.tables.valuables import GP

# The fields of one area that differ from `rolled_fields`. An empty text removes that part. A
# typed clue is a dict of its `message` and of the `hint`, `scroll` and `alphabet` written for it.
Edits = dict[str, Any]
# In place of an area's id, for the edits of `dungeon_fields`.
WHOLE_DUNGEON = ""

# Text cannot be added up, so rewritten monsters and treasure bring their figures for the totals.
FIGURES = {
    "monsters": ("monster_count", "monster_xp", "carried_gp", "carried_magic_items"),
    "treasure": ("treasure_gp", "magic_items"),
}
_RESTOCKED = {*FIGURES, *FIGURES["monsters"], *FIGURES["treasure"]}
_DROPS = (LinkKind.CHUTE, LinkKind.ELEVATOR)
_STOCKED = (Contents.EMPTY, Contents.MONSTER, Contents.TREASURE, Contents.MONSTER_AND_TREASURE)
_CONTENTS = {(one.has_monster, one.has_treasure): one for one in _STOCKED}


@dataclass(frozen=True)
class Stocking:
    """What a restock replaces in a room and its features, kept so that it can be undone."""

    places: list[tuple[Contents, Stock]]
    edits: Edits


def wandering_field(depth: int) -> str:
    return f"wandering_{depth}"


def dungeon_fields(dungeon: Dungeon) -> dict[str, str]:
    """The hook and each level's wandering table, whose rows are lines. Blank lines don't count."""
    tables = {level.depth: dungeon.wandering.get(level.depth, ()) for level in dungeon.levels}
    return {"hook": hook(dungeon)} | {
        wandering_field(depth): "\n\n".join(map(monsters_text, rows))
        for depth, rows in tables.items()
    }


def rolled_fields(area: Area) -> dict[str, Any]:
    """Every field of an area that can be edited, as it was rolled."""
    dressing = area.stock.dressing or Dressing("", "")
    encounters = [Stock(place.stock.encounter) for place in area.places()]
    carried, treasure = _carried_and_treasure(area)
    return {
        "name": dressing.name,
        "description": dressing.text,
        "monsters": rolled_text(area, "monsters"),
        "treasure": rolled_text(area, "treasure"),
        "traps": rolled_text(area, "traps"),
        "story": "\n".join(f"{detail.lead}. {detail.text}" for detail in area.story),
        "clue": area.clue.hint if area.clue else "",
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
    before, edits = edited_fields(area, edits), {**edits, **changes}
    for part, figures in FIGURES.items():
        if part in changes and not changes[part]:
            edits |= {name: changes.get(name) for name in figures}
        elif part in changes and not before[part]:
            # An empty part shows figures of 0, and new text starts from those.
            edits |= {name: changes.get(name, 0) for name in figures}
    return differences(rolled_fields(area), edits)


def differences(rolled: Mapping[str, Any], edits: Edits) -> Edits:
    return {name: value for name, value in edits.items() if value not in (None, rolled[name])}


def apply_edits(dungeon: Dungeon, edits: Mapping[str, Edits]) -> None:
    """Change a dungeon as it was rolled into the one that its key, maps and exports show."""
    for area in dungeon.areas():
        if edits.get(area.id):
            _apply(dungeon, area, edits[area.id])
    drop_false_clues(dungeon)
    _apply_to_whole(dungeon, edits.get(WHOLE_DUNGEON, {}))


def stocking_of(room: Area, edits: Edits) -> Stocking:
    return Stocking(
        [(place.contents, place.stock) for place in room.places()],
        {name: value for name, value in edits.items() if name in _RESTOCKED},
    )


def undo_restock(room: Area, edits: Edits, before: Stocking) -> Edits:
    """Undo a restock, and return the room's edits."""
    for place, (contents, stock) in zip(room.places(), before.places, strict=True):
        place.contents, place.stock = contents, stock
    return without_restocked(edits) | before.edits


def without_restocked(edits: Edits) -> Edits:
    return {name: value for name, value in edits.items() if name not in _RESTOCKED}


def _carried_and_treasure(area: Area) -> tuple[Valuables, Valuables]:
    stocks = [place.stock for place in area.places()]
    carried = Valuables.total(Stock(stock.encounter).valuables for stock in stocks)
    return carried, Valuables.total(stock.treasure for stock in stocks if stock.treasure)


def _worth(rolled: Valuables, gp: int) -> Valuables:
    """The rolled coins, gems and jewellery while the figure is theirs, and else that much gold."""
    return replace(rolled, magic=()) if gp and gp == rolled.copper // GP else Valuables({"gp": gp})


def _apply_to_whole(dungeon: Dungeon, edits: Edits) -> None:
    if "hook" in edits and dungeon.adventure:
        dungeon.adventure = replace(dungeon.adventure, hook=edits["hook"])
    elif "hook" in edits:
        dungeon.hook = edits["hook"]
    for depth in (level.depth for level in dungeon.levels):
        if (text := edits.get(wandering_field(depth))) is not None:
            rolled = {monsters_text(row): row for row in dungeon.wandering.get(depth, ())}
            lines = filter(None, map(str.strip, text.splitlines()))
            rows = (rolled.get(line) or Encounter(0, wandering=True, sign=line) for line in lines)
            dungeon.wandering[depth] = tuple(rows)


def _apply_story_and_clue(area: Area, edits: Edits) -> None:
    if "story" in edits:
        leads, lines = {detail.lead for detail in area.story}, edits["story"].splitlines()
        parts = ((line, *line.partition(". ")) for line in lines if line.strip())
        area.story = tuple(
            Detail(lead, text) if lead in leads else Detail("Story", line)
            for line, lead, _stop, text in parts
        )
    if typed := edits.get("clue"):
        place = area.clue.place if area.clue else ""
        area.clue = Clue("", "", typed["hint"], typed["scroll"], typed["alphabet"], place)
    elif "clue" in edits:
        area.clue = None


def _apply(dungeon: Dungeon, area: Area, edits: Edits) -> None:
    fields, written = edited_fields(area, edits), Written()
    carried, treasure = _carried_and_treasure(area)
    _apply_story_and_clue(area, edits)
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
            valuables=_worth(carried, fields["carried_gp"]),
        )
    if edits.keys() & {"treasure", *FIGURES["treasure"]}:
        for place in area.places():
            place.stock = replace(place.stock, treasure=None)
        gp, magic = written.gp + fields["treasure_gp"], written.magic + fields["magic_items"]
        found = Valuables.total([written.valuables, _worth(treasure, fields["treasure_gp"])])
        written = replace(written, treasure=fields["treasure"], gp=gp, magic=magic, valuables=found)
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
        if any(has) or place.contents in _STOCKED:
            place.contents = _CONTENTS[has]
    if area.contents in (Contents.TRAP, Contents.EMPTY) and area.is_room:
        trapped = any(feature.kind in TRAPS for feature in area.features)
        area.contents = Contents.TRAP if trapped else Contents.EMPTY
